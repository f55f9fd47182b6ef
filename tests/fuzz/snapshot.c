// Fuzzes the reader of snapshots. Each input is given a right length and checksum, so that the
// fuzzer gets at the contents, and a world that is accepted is then used.
#include "base/bytes.h"
#include "base/hash.h"
#include "fuzz.h"
#include "world/saga.h"

static props stock;
static snapshot start;

static bool saves_as(const test_world *w, snapshot expected)
{
    snapshot s = save(w);
    bool is_same = s.size == expected.size && memcmp(s.bytes, expected.bytes, s.size) == 0;
    free(s.bytes);
    return is_same;
}

static void use(test_world *w)
{
    carom_world_def def = carom_world_def_default();
    require(NAME(world_get_def)(w, &def) == CAROM_OK);
    // Larger settings are allowed, and would take up the fuzzer's time.
    for (int step = 0; step < 2 && def.substeps <= 4 && def.impact_budget <= 4096; step++) {
        carom_status status = NAME(world_step)(w, 1.0f / 32);
        require(status == CAROM_OK || status == CAROM_ERROR_TOO_LARGE);
    }
    snapshot s = save(w);
    require(restore(w, s, &stock) == CAROM_OK && saves_as(w, s));
    free(s.bytes);
    carom_body id;
    size_t count;
    while (NAME(world_list_bodies)(w, &id, 1, &count) == CAROM_OK && count > 0)
        require(NAME(world_remove_body)(w, id) == CAROM_OK);
    require(NAME(world_get_stats)(w)->sleeping_bodies == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (start.bytes == NULL) {
        stock = props_create();
        test_world *first = saga_begin(&stock, 2);
        start = save(first);
        NAME(world_destroy)(first);
    }
    test_world *w = empty_world(NULL, stock.room.level);
    require(restore(w, start, &stock) == CAROM_OK);
    snapshot s = {memcpy(malloc(size + !size), bytes, size), size};
    if (size >= 32) {
        store_u64(s.bytes + 16, size);
        store_u64(s.bytes + size - 8, checksum(s.bytes, size - 8));
    }
    carom_status status = restore(w, s, &stock);
    if (status == CAROM_OK)
        use(w);
    else
        require(status >= CAROM_ERROR_NOT_SNAPSHOT && status <= CAROM_ERROR_MISSING_REGION &&
                saves_as(w, start));
    free(s.bytes);
    NAME(world_destroy)(w);
    return 0;
}
