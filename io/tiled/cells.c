// Decodes a chunk's cells: CSV, or base64 of little-endian words that may be compressed.
#include "../base64.h"
#include "map.h"

#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef struct {
    job *job;
    const layer *layer;
    const chunk *chunk;
    size_t count;
    uint32_t *gids;
} decoder;

static bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

static const char *skip_blanks(const char *at)
{
    while (is_blank(*at))
        at++;
    return at;
}

static void refuse_gid(const decoder *d, const char *at)
{
    place where = d->chunk->source->where;
    for (const char *c = d->chunk->source->text; c < at && where.line > 0; c++)
        where.line += *c == '\n';
    span found = {at, 1 + strcspn(at + 1, ", \t\r\n")};
    fault(d->job, where,
          "the layer \"%.100s\" has \"%.*s\" where a gid from 0 to 4294967295 should be",
          d->layer->name, QUOTED(found));
}

static void check_size(const decoder *d, size_t found, size_t needed)
{
    if (found != needed)
        fault(d->job, d->chunk->source->where,
              "the layer \"%.100s\" has data for %s than %u by %u cells", d->layer->name,
              found < needed ? "fewer" : "more", d->chunk->width, d->chunk->height);
}

static void decode_csv(const decoder *d)
{
    size_t found = 0;
    for (const char *at = skip_blanks(d->chunk->source->text); *at && found <= d->count; found++) {
        const char *start = at;
        uint64_t gid = 0;
        for (; *at >= '0' && *at <= '9' && gid <= UINT32_MAX; at++)
            gid = 10 * gid + (uint64_t)(*at - '0');
        if (at == start || gid > UINT32_MAX || (*at && *at != ',' && !is_blank(*at))) {
            refuse_gid(d, start);
            return;
        }
        if (found < d->count)
            d->gids[found] = (uint32_t)gid;
        at = skip_blanks(at);
        at = skip_blanks(at + (*at == ','));
    }
    check_size(d, found, d->count);
}

static void refuse_damage(const decoder *d, const char *cause)
{
    fault(d->job, d->chunk->source->where, "the layer \"%.100s\" cannot be decompressed: %s",
          d->layer->name, cause);
}

// Both decompressors are given one word more than the cells need, and stop when that is full.

static size_t expand_deflate(const decoder *d, span packed)
{
    enum { ZLIB_OR_GZIP = 32 + MAX_WBITS };
    z_stream stream = {.next_in = (Bytef *)packed.start,
                       .avail_in = (uInt)packed.length,
                       .next_out = (Bytef *)d->gids,
                       .avail_out = (uInt)(4 * d->count + 4)};
    if (!had_memory(d->job, inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK))
        return 0;
    int result = inflate(&stream, Z_FINISH);
    if (had_memory(d->job, result != Z_MEM_ERROR) && result != Z_STREAM_END && stream.avail_out > 0)
        refuse_damage(d, stream.msg ? stream.msg : "the data is cut short");
    inflateEnd(&stream);
    return stream.total_out;
}

static size_t expand_zstd(const decoder *d, span packed)
{
    size_t result = ZSTD_decompress(d->gids, 4 * d->count + 4, packed.start, packed.length);
    ZSTD_ErrorCode error = ZSTD_getErrorCode(result);
    had_memory(d->job, error != ZSTD_error_memory_allocation);
    if (error != ZSTD_error_no_error && error != ZSTD_error_dstSize_tooSmall)
        refuse_damage(d, ZSTD_getErrorName(result));
    return error == ZSTD_error_no_error ? result : SIZE_MAX;
}

static void decode_binary(const decoder *d)
{
    enum { NONE, ZLIB, GZIP, ZSTD };
    static const char *const methods[] = {"none", "zlib", "gzip", "zstd", NULL};
    int method = word_of(d->job, d->layer->data, "compression", methods);
    span text = span_of(d->chunk->source->text);
    char *bytes = borrow(d->job, text.length, 1);
    if (!bytes)
        return;
    span packed = {bytes, 0};
    if (!decode_base64(text, bytes, &packed.length))
        fault(d->job, d->chunk->source->where, "the layer \"%.100s\" has data that is not base64",
              d->layer->name);
    size_t size = method == NONE   ? packed.length
                  : method == ZSTD ? expand_zstd(d, packed)
                                   : expand_deflate(d, packed);
    check_size(d, size, 4 * d->count);
    const char *words = method == NONE ? packed.start : (const char *)d->gids;
    for (size_t i = 0; i < d->count && going(d->job); i++)
        d->gids[i] = read_u32(words + 4 * i);
    free(bytes);
}

uint32_t *decode_cells(job *j, const layer *l, const chunk *c)
{
    static const char *const encodings[] = {"csv", "base64", NULL};
    decoder d = {j, l, c, (size_t)c->width * c->height, NULL};
    d.gids = borrow(j, d.count + 1, sizeof *d.gids);
    if (!d.gids)
        return NULL;
    if (word_of(j, l->data, "encoding", encodings) == 0)
        decode_csv(&d);
    else
        decode_binary(&d);
    if (going(j))
        return d.gids;
    free(d.gids);
    return NULL;
}
