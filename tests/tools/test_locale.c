// Turkish has a decimal comma, and its "I" is not the capital of "i".
#include "seeds.h"
#include "tiled_maps.h"

#include <locale.h>

static void compare_locales(const char *path)
{
    carom_level_file *plain = NULL, *turkish = NULL;
    assert_ok(carom_level_file_load(NULL, path, &plain, NULL));
    assert_non_null(setlocale(LC_ALL, "tr_TR"));
    assert_ok(carom_level_file_load(NULL, path, &turkish, NULL));
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");

    size_t count = plain->vertex_count;
    assert_int_equal(turkish->vertex_count, count);
    if (plain->dimensions == 2)
        assert_memory_equal(turkish->vertices2, plain->vertices2, count * sizeof(carom2_vec));
    else
        assert_memory_equal(turkish->vertices3, plain->vertices3, count * sizeof(carom3_vec));
    carom_level_file_destroy(plain);
    carom_level_file_destroy(turkish);
}

static void need_turkish(void)
{
    setenv("LOCPATH", LOCALES_PATH, true);
    if (!setlocale(LC_ALL, "tr_TR"))
        skip();
}

TEST(the_hosts_locale_changes_no_level)
{
    need_turkish();
    setlocale(LC_ALL, "C");
    for_each_seed(compare_locales);
}

TEST(the_hosts_locale_changes_no_table)
{
    static const char text[] = "MIN_X\n1200.5\n";
    static const carom_column column = {"min_x", 0, 0};
    need_turkish();
    carom_table *table = NULL;
    assert_ok(carom_table_parse("t", text, strlen(text), &column, 1, &table, NULL));
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
    assert_true(table->values[0] == 1200.5f);
    carom_table_destroy(table);
}

TEST(the_hosts_locale_changes_no_tiled_map)
{
    need_turkish();
    expect_box(MAP(OBJECTS("<object WIDTH='1.5' height='2'/>")), 0, 0, 1.5, 2);
    expect_box(JSON_MAP("", JSON_OBJECTS("{'WIDTH':1.5,'height':2}")), 0, 0, 1.5, 2);
    setlocale(LC_ALL, "C");
    unload();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_locale_changes_no_level),
        cmocka_unit_test(the_hosts_locale_changes_no_table),
        cmocka_unit_test(the_hosts_locale_changes_no_tiled_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
