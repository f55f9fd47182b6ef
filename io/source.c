#include "source.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

size_t measure_text(const char *bytes, size_t size)
{
    iconv_t decoder = iconv_open("UTF-8", "UTF-8");
    if ((intptr_t)decoder == -1)
        return SIZE_MAX;
    char *at = (char *)bytes, discarded[1 << 14];
    size_t left = strnlen(bytes, size);
    for (bool is_full = true; is_full;) {
        char *out = discarded;
        size_t room = sizeof discarded;
        is_full = iconv(decoder, &at, &left, &out, &room) == (size_t)-1 && errno == E2BIG;
    }
    iconv_close(decoder);
    return (size_t)(at - bytes);
}

void describe_fault(const source *input, size_t line, const char *format, ...)
{
    carom_io_error *error = input->error;
    if (!error)
        return;
    snprintf(error->file, sizeof error->file, "%s", input->name ? input->name : "");
    error->line = line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    // A cause quotes the file, whose control characters must not reach a terminal.
    for (char *c = error->cause; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7F)
            *c = '?';
    // Nor may a character that was cut in two.
    for (size_t at, length = strlen(error->cause);
         (at = measure_text(error->cause, length)) < length;)
        error->cause[at] = '?';
}

static carom_status too_long(const source *input)
{
    return past_limit(input, 0, "the file is larger than the limit of %zu MiB",
                      CAROM_MAX_FILE_BYTES >> 20);
}

static carom_status unreadable(const source *input)
{
    describe_fault(input, 0, "cannot read: %s", strerror(errno));
    return CAROM_ERROR_FILE;
}

carom_status check_source(const source *input)
{
    if (!input->name || (!input->bytes && input->size > 0))
        return refuse(input, CAROM_ERROR_NULL);
    return input->size > CAROM_MAX_FILE_BYTES ? too_long(input) : CAROM_OK;
}

static carom_status read_stream(source *input, FILE *stream)
{
    struct stat facts;
    if (fstat(fileno(stream), &facts) != 0)
        return unreadable(input);
    if ((uint64_t)facts.st_size > CAROM_MAX_FILE_BYTES)
        return too_long(input);
    // A pipe has no size, so the buffer grows until a read falls short of filling it.
    for (size_t capacity = (size_t)facts.st_size + 4096;; capacity *= 2) {
        if (capacity > CAROM_MAX_FILE_BYTES)
            capacity = CAROM_MAX_FILE_BYTES + 1;
        char *bytes = realloc((void *)input->bytes, capacity);
        if (!bytes)
            return refuse(input, CAROM_ERROR_OUT_OF_MEMORY);
        input->bytes = bytes;
        input->size += fread(bytes + input->size, 1, capacity - input->size, stream);
        if (input->size > CAROM_MAX_FILE_BYTES)
            return too_long(input);
        if (input->size < capacity)
            return ferror(stream) ? unreadable(input) : CAROM_OK;
    }
}

carom_status read_source(source *input)
{
    if (!input->name)
        return refuse(input, CAROM_ERROR_NULL);
    if (strcmp(input->name, "-") == 0)
        return read_stream(input, stdin);
    FILE *stream = fopen(input->name, "rb");
    if (!stream)
        return unreadable(input);
    carom_status status = read_stream(input, stream);
    fclose(stream);
    return status;
}

void release_source(source *input) { free((void *)input->bytes); }

static carom_status check_companion(const source *parent, const char *path, const char *found)
{
    struct stat facts;
    bool exists = stat(found, &facts) == 0;
    if (exists && S_ISREG(facts.st_mode))
        return CAROM_OK;
    describe_fault(parent, 0, "cannot read \"%.400s\", which it needs: %s", path,
                   exists ? "not a regular file" : strerror(errno));
    return CAROM_ERROR_FILE;
}

carom_status read_companion(const source *parent, const carom_load_def *def, const char *path,
                            source *file)
{
    if (def->self_contained)
        return malformed(parent, 0, "not self-contained: it needs the file \"%.400s\"", path);
    const char *slash = strrchr(parent->name, '/');
    int folder_length = slash && *path != '/' ? (int)(slash + 1 - parent->name) : 0;
    size_t size = (size_t)folder_length + strlen(path) + sizeof "./";
    char *found = calloc(size, 1);
    if (!found)
        return refuse(parent, CAROM_ERROR_OUT_OF_MEMORY);
    // A file named "-" must not be taken for standard input.
    snprintf(found, size, "%.*s%s", folder_length, parent->name, strcmp(path, "-") ? path : "./-");
    *file = (source){found, NULL, 0, parent->error};
    carom_status status = check_companion(parent, path, found);
    if (status == CAROM_OK)
        status = read_source(file);
    if (status != CAROM_OK)
        release_companion(file);
    return status;
}

void release_companion(source *file)
{
    release_source(file);
    free((void *)file->name);
    *file = (source){0};
}
