// Writes the record of a kept snapshot afresh, for when the step is changed on purpose. The
// snapshot itself is written only if it is not there.
#include "kept_snapshot.h"

int main(void)
{
    props p = props_create();
    snapshot kept = read_kept(KEPT_PATH(".snapshot"));
    if (kept.bytes == NULL) {
        test_world *w = saga_ripen(&p, 30);
        kept = save(w);
        NAME(world_destroy)(w);
        FILE *file = fopen(KEPT_PATH(".snapshot"), "wb");
        assert_true(file && fwrite(kept.bytes, kept.size, 1, file) == 1 && fclose(file) == 0);
    }
    FILE *record = fopen(KEPT_PATH(".json"), "w");
    assert_non_null(record);
    print_record(record, kept, &p);
    free(kept.bytes);
    props_destroy(&p);
    return fclose(record) != 0;
}
