// The linker sends the readers' calls of calloc and realloc here.
#include "carom/io.h"
#include "seeds.h"
#include "tiled_maps.h"

static int allocations_until_failure = -1;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

void *__wrap_calloc(size_t count, size_t size)
{
    return allocations_until_failure-- == 0 ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return allocations_until_failure-- == 0 ? NULL : __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static void fail_each_allocation(const char *path)
{
    carom_level_file *file = NULL;
    int failures = 0;
    for (;; failures++) {
        carom_io_error error;
        allocations_until_failure = failures;
        carom_status status = carom_level_file_load(NULL, path, &file, &error);
        if (allocations_until_failure >= 0)
            break;
        assert_int_equal(status, CAROM_ERROR_OUT_OF_MEMORY);
        assert_string_equal(error.cause, "out of memory");
        assert_null(file);
    }
    allocations_until_failure = -1;
    assert_true(file && failures > 0);
    carom_level_file_destroy(file);
}

TEST(every_failed_allocation_is_reported)
{
    for_each_seed(fail_each_allocation);
    write_text("a.csv", "x0,y0,x1,y1\n0,0,1,1\n");
    fail_each_allocation("a.csv");
}

TEST(every_failed_allocation_in_a_tiled_map_is_reported)
{
    write_part("set.tsj",
               "{'tilewidth':10,'tileheight':10,'tiles':[{'id':1,'objectgroup':{'objects':"
               "[{'width':15,'height':5},{'width':200,'height':200},{'width':5}]}}]}");
    write_part("ledge.tx", IN_A_ROW("<template><object width='9' height='9'>",
                                    PROPERTY("one_way", "true"), "</object></template>"));
    write_part("a.tmx",
               MAP("<tileset firstgid='1' source='set.tsj'/>", LAYER("a", 2, 1, "", "2,2"),
                   "<layer name='walls' offsety='-20'><data encoding='base64' compression='zlib'>"
                   "eJxjZIAARgaGBigNxgAGzACF</data></layer>",
                   OBJECTS("<object template='ledge.tx'/><object name='start'/><object name='bow' "
                           "y='-5'><polygon points='0,0 9,9 9,0 0,9'/></object>")));
    fail_each_allocation("a.tmx");
}

TEST(every_failed_allocation_in_a_table_is_reported)
{
    FILE *file = fopen("long.csv", "w");
    for (int row = 0; row < 1000; row++)
        fputs(row == 0 ? "x\n" : "1\n", file);
    fclose(file);
    carom_table *table = NULL;
    int failures = 0;
    for (; table == NULL; failures++) {
        allocations_until_failure = failures;
        carom_status status =
            carom_table_load("long.csv", &(carom_column){"x", 0, 0}, 1, &table, NULL);
        assert_int_equal(status,
                         allocations_until_failure < 0 ? CAROM_ERROR_OUT_OF_MEMORY : CAROM_OK);
    }
    allocations_until_failure = -1;
    assert_true(table->row_count == 999 && failures > 5);
    carom_table_destroy(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_failed_allocation_is_reported),
        cmocka_unit_test(every_failed_allocation_in_a_tiled_map_is_reported),
        cmocka_unit_test(every_failed_allocation_in_a_table_is_reported),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
