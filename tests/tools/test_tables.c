#include "carom/io.h"
#include "files.h"

static const carom_column columns[] = {
    {"min_x", 0, 0}, {"y", CAROM_COLUMN_UNBOUNDED, 0}, {"mass", CAROM_COLUMN_OPTIONAL, 7}};

static carom_table *parse(const char *text)
{
    carom_table *table = NULL;
    carom_io_error error;
    if (carom_table_parse("t.csv", text, strlen(text), columns, 3, &table, &error) != CAROM_OK)
        fail_msg("%s\nline %zu: %s", text, error.line, error.cause);
    return table;
}

static void expect_the_two_rows(const char *text)
{
    static const float expected[] = {1200.5f, -2, 7, 0.25f, 4, 7};
    carom_table *table = parse(text);
    assert_int_equal(table->row_count, 2);
    assert_memory_equal(table->values, expected, sizeof expected);
    carom_table_destroy(table);
}

TEST(every_way_of_saving_reads_like_the_clean_file)
{
    static const char *const texts[] = {
        "min_x,y\n1200.5,-2\n0.25,4\n",
        "\xEF\xBB\xBFmin_x,y\r\n1200.5,-2\r\n0.25,4",
        "min_x,y\r1200.5,-2\r0.25,4\r",
        "min_x;y\n1200.5;-2\n0.25;4\n",
        "sep=;\nmin_x;y\n1200,5;-2\n0,25;4\n",
        "min_x\ty\n1200.5\t-2\n.25\t+4\n",
        "min_x:y\n1200.5:-2\n0.25:4\n",
        "min_x,y,max,class,id,dy\n1200.5,-2,1,1,1,1\n0.25,4,1,1,1,1\n",
        "min_x|y\n1200.5|-2\n0.25|4\n",
        "# min_x   y\n  1200.5  -2\n# note\n  0.25    4 \n",
        " Min X (m) , \"Y\"\n 1200.5 , \"-2\"\n2.5e-1,4\xC2\xA0\n",
        "Table of min_x and y,,\n\nmin_x,y,\n\n1200.5,-2,\n,,\n  \n0.25,4,\n\n",
        "note;y;id;min_x\n\"a;\"\"b\"\"\nc\";-2;1;1200.5\nd,e;4;2;0.25\n",
        "min_x,y,mass\n\"1,200.5\",\xE2\x88\x92\x32,\n0.25,4,7\n",
        "min_x;y\n1.200,5;-2\n0,25;4\n",
        "min_x;y\n1 200,5;-2\n0,25;4\n",
        "\"Min\nX\n(m)\",y,\"my\r\nnote\"\r\n1200.5,-2,a\r\n0.25,4,b\r\n",
        "\"An unclosed title\nmin_x,y,5\" pipe\n1200.5,-2,a\n0.25,4,\"b\"\n",
        "```csv\nmin_x,y\n1200.5,-2\n0.25,4\n```\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_the_two_rows(texts[i]);
}

TEST(a_fault_is_named_with_its_line)
{
    static const struct {
        const char *text;
        size_t line;
        const char *cause;
    } faults[] = {
        {"", 0, "empty"},
        {"1,2\n", 0, "no header: a line must name the columns min_x, y"},
        {"Title\nmin_x,z\n1,2\n", 2, "lacks the column y"},
        {"min_x,y,Y\n1,2,3\n", 1, "two columns are named y"},
        {"Title\r\n\r\nmin_x,y\r\n\r\n1,nan\r\n", 5, "y is \"nan\", which is not a number"},
        {"min_x,y,note\n1,2,\"a\nb\"\n1,2 m,c\n", 4, "not a number"},
        {"min_x,y,note\n1,2,a\n1,2,caf\xE9\n", 3, "not text in UTF-8"},
        {"min_x,y,msas\n1,2,3\n", 1, "\"msas\" looks like mass"},
        {"Title\nmin_x,y,Mas\n1,2,3\n", 2, "\"Mas\" looks like mass"},
        {"min_x,y,nass\n1,2,3\n", 1, "looks like mass"},
        {"min_x,y,mass_kg\n1,2,3\n", 1, "looks like mass"},
        {"min_x,y,mass_in_grams\n1,2,3\n", 1, "looks like mass"},
        {"min_x,y,Body mass\n1,2,3\n", 1, "looks like mass"},
        {"min_x,\"y\n(m)\"\n1,2\n1,a\n", 4, "not a number"},
        {"min_x,y,\"note\n1,2,a\n", 1, "quotation mark"},
        {"min_x,y,\"note\n1,2,\"a\"\n3,4,b\n", 1, "quotation mark"},
        {"min_x,y\n#N/A,1\n", 2, "not a number"},
        {"min_x,y\n0x10,1\n", 2, "not a number"},
        {"min_x,y\n1 2,1\n", 2, "not a number"},
        {"min_x,y\n\033[2J,1\n", 2, "\"?[2J\""},
        {"min_x,y\n1,\n", 2, "y is empty"},
        {"min_x,y,mass\n1,2\n", 2, "2 cells, but the header has 3"},
        {"min_x,y\n1,5,2,5\n", 2, "4 cells, but the header has 2"},
        {"min_x,y\ninf,1\n", 2, "must be finite"},
        {"min_x,y\n2e15,1\n", 2, "1e15"},
        {"min_x,y\n1,1e39\n", 2, "too large for a float"},
        {"min_x,y,note\n1,2,\"open\n3,4,x\n", 2, "quotation mark"},
        {"min_x;y\n1;2\n1,200;3\n", 3, "\"1,200\" is ambiguous"},
        {"min_x;y\n1.200;3\n", 2, "\"1.200\" is ambiguous"},
        {"min_x;y\n1.200;3\n1,5;2\n", 3, "on line 2 has a point"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        carom_table *table = NULL;
        carom_io_error error;
        const char *text = faults[i].text;
        assert_int_equal(carom_table_parse("t.csv", text, strlen(text), columns, 3, &table, &error),
                         CAROM_ERROR_FORMAT);
        assert_contains(error.cause, faults[i].cause);
        assert_int_equal(error.line, faults[i].line);
        assert_string_equal(error.file, "t.csv");
        assert_null(table);
    }
}

TEST(the_rest_of_the_table_settles_an_ambiguous_mark)
{
    carom_table *table = parse("min_x;y\n1,125;0,5\n1.000.000;-inf\n");
    assert_true(table->values[0] == 1.125f && table->values[3] == 1e6f);
    assert_true(table->values[4] == -INFINITY);
    carom_table_destroy(table);
}

TEST(rows_know_their_lines_and_columns_their_presence)
{
    carom_table *table = parse("Title\ny,min_x,note\n\n1,2,\"a\r\nb\"\n3,4\n");
    assert_int_equal(table->header_line, 2);
    assert_int_equal(table->lines[0], 4);
    assert_int_equal(table->lines[1], 6);
    assert_true(table->present[0] && table->present[1] && !table->present[2]);
    carom_table_destroy(table);
}

TEST(a_near_miss_is_only_an_extra_column_beside_the_real_one)
{
    expect_the_two_rows("min_x,y,mask,mass\n1200.5,-2,1,7\n0.25,4,1,7\n");
}

TEST(a_header_alone_is_a_table_with_no_rows)
{
    carom_table *table = parse("min_x,\"y\"");
    assert_int_equal(table->row_count, 0);
    carom_table_destroy(table);
}

TEST(utf16_is_refused_by_name)
{
    carom_table *table = NULL;
    carom_io_error error;
    assert_int_equal(carom_table_parse("t", "\xFF\xFEy\0,\0", 6, columns, 3, &table, &error),
                     CAROM_ERROR_FORMAT);
    assert_contains(error.cause, "UTF-8");
}

TEST(mangled_text_is_read_or_refused_with_a_cause)
{
    static const char clean[] = "a;min_x;y\r\n\"b\";1.200,5;-2\n# c\n;1 000;4e1\n";
    static const char symbols[] = "\",;.\r\n -#0e\xC2\xE2";
    rng random = {1};
    for (int round = 0; round < 20000; round++) {
        char text[sizeof clean];
        memcpy(text, clean, sizeof clean);
        for (int edit = 0; edit < 3; edit++)
            text[random_below(&random, sizeof text)] =
                symbols[random_below(&random, sizeof symbols - 1)];
        carom_table *table = NULL;
        carom_io_error error = {.line = 0};
        size_t size = random_below(&random, sizeof text);
        carom_status status = carom_table_parse("t", text, size, columns, 3, &table, &error);
        assert_true(status == CAROM_OK ? table != NULL : error.cause[0] != '\0');
        carom_table_destroy(table);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_reads_like_the_clean_file),
        cmocka_unit_test(a_fault_is_named_with_its_line),
        cmocka_unit_test(the_rest_of_the_table_settles_an_ambiguous_mark),
        cmocka_unit_test(rows_know_their_lines_and_columns_their_presence),
        cmocka_unit_test(a_near_miss_is_only_an_extra_column_beside_the_real_one),
        cmocka_unit_test(a_header_alone_is_a_table_with_no_rows),
        cmocka_unit_test(utf16_is_refused_by_name),
        cmocka_unit_test(mangled_text_is_read_or_refused_with_a_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
