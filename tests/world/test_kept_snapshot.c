// Snapshots that were saved by version 1.0.0.
#include "kept_snapshot.h"

TEST(a_version_1_file_is_read_without_loss)
{
    props p = props_create();
    snapshot kept = read_kept(KEPT_PATH(".snapshot"));
    test_world *w = empty_world(NULL, p.room.level);
    assert_ok(restore(w, kept, &p));
    assert_saves_as(w, kept);

    // As `saga_ripen` left it: a crate in the first stack, and one in the second.
    carom_body ids[SAGA_FIXTURES];
    size_t count;
    bool is_asleep;
    body_def def = NAME(body_def_default)();
    assert_ok(NAME(world_list_bodies)(w, ids, SAGA_FIXTURES, &count));
    assert_ok(NAME(world_get_body)(w, ids[2], &def));
    assert_true(def.shape.kind == CAROM_SHAPE_BOX && def.friction == 0.5f && def.reports_contacts);
    assert_vec_near(def.position, xy(8.5 - 0.1, -6.5 + 0.3), 0.1);
    assert_ok(NAME(world_is_asleep)(w, ids[2], &is_asleep));
    assert_false(is_asleep);
    assert_ok(NAME(world_is_asleep)(w, ids[5], &is_asleep));
    assert_true(is_asleep);
    NAME(world_destroy)(w);
    free(kept.bytes);
    props_destroy(&p);
}

TEST(a_version_1_file_runs_on_to_its_recorded_hash)
{
    props p = props_create();
    snapshot kept = read_kept(KEPT_PATH(".snapshot")), recorded = read_kept(KEPT_PATH(".json"));
    char text[1 << 13];
    FILE *out = fmemopen(text, sizeof text, "w");
    print_record(out, kept, &p);
    fclose(out);
    if (recorded.bytes == NULL || strcmp(text, (const char *)recorded.bytes) != 0)
        fail_msg("%s differs. If the step was meant to change, build the target record_snapshots.",
                 KEPT_PATH(".json"));
    free(kept.bytes);
    free(recorded.bytes);
    props_destroy(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_file_is_read_without_loss),
        cmocka_unit_test(a_version_1_file_runs_on_to_its_recorded_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
