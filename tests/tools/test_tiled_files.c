// The ways to save a Tiled map, the files that it includes, its choice of layers, and its limits.
#include "tiled_maps.h"

#include <sys/stat.h>

// The cells 1, 0, 1 mirrored; 0, 1, 1.
#define PLAIN "AQAAAAAAAAABAACAAAAAAAEAAAABAAAA"
#define ZLIB "eJxjZIAARgaGBigNxgAGzACF"
#define GZIP "H4sIAAAAAAACA2NkgABGBoYGKA3GAHp88FgYAAAA"
#define ZSTD "KLUv/QRYwQAAAQAAAAAAAAABAACAAAAAAAEAAAABAAAAsL54jg=="

#define DATA(attributes, cells)                                                                    \
    MAP(TILES(""), "<layer name='solid' width='3' height='2'><data ", attributes, ">", cells,      \
        "</data></layer>")
#define PACKED(method, cells) DATA("encoding='base64' compression='" method "'", "\n  " cells "\n")
#define JSON_DATA(members)                                                                         \
    JSON_MAP(JSON_TILES, "{'type':'tilelayer','name':'solid','width':3,'height':2," members "}")
#define JSON_PACKED(method, cells)                                                                 \
    JSON_DATA("'encoding':'base64','compression':'" method "','data':'" cells "'")
#define BOX "<object width='4' height='2'/>"

TEST(every_encoding_and_compression_gives_the_same_cells)
{
    const char *maps[] = {
        DATA("encoding='csv'", "\r\n1,0,2147483649,\r\n0, 1,\t1\r\n"),
        DATA("encoding='csv'", "1,0,<!-- a note -->1,<![CDATA[0,1,1,]]>"),
        DATA("", "<tile gid='1'/><tile/>\n<tile gid='2147483649'/><tile gid='0'/><tile gid='1'/>"
                 "<tile gid='1'></tile>"),
        DATA("encoding='base64'", PLAIN),
        PACKED("zlib", ZLIB),
        PACKED("gzip", GZIP),
        PACKED("zstd", ZSTD),
        JSON_DATA("'data':[1,0,2147483649,0,1.0,1]"),
        JSON_PACKED("", PLAIN),
        JSON_PACKED("zlib", ZLIB),
        JSON_PACKED("gzip", GZIP),
        JSON_PACKED("zstd", ZSTD),
        "\xEF\xBB\xBF" PACKED("zlib", ZLIB),
        "\xEF\xBB\xBF" JSON_PACKED("zlib", ZLIB),
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        load_map(maps[i]);
        assert_true(loaded->solid_area == 400 && loaded->surface_count == 10);
        assert_true(find_wall(30, 0, 30, 20) != SIZE_MAX && find_wall(0, 0, 10, 0) != SIZE_MAX);
    }
}

TEST(cells_that_do_not_fit_their_layer_are_refused)
{
    expect_fault(DATA("encoding='csv'", "1,1,1,1,1"), "fewer than 3 by 2 cells");
    expect_fault(DATA("encoding='csv'", ""), "fewer than 3 by 2 cells");
    expect_fault(JSON_DATA("'data':[1,1,1,1,1,1,1]"), "more than 3 by 2 cells");
    expect_fault(DATA("encoding='csv'", "\n1,1,1,\n1,4294967296,1"), "\"4294967296\"");
    assert_int_equal(load_error.line, 4);
    expect_fault(DATA("encoding='csv'", "1,1,,1,1,1,1"), "where a gid");
    expect_fault(JSON_DATA("'data':[1,1,1,1,-1,1]"), "\"-1\"");
    expect_fault(JSON_DATA("'data':[1,1,1,1,1.5,1]"), "\"1.5\"");
    expect_fault(DATA("encoding='csv'", "1,1,1,1,1,9"), "gid 9 is tile 8");
    expect_fault(MAP(CELLS(1, 1, "1")), "no tileset");
    expect_fault(DATA("encoding='base64'", "AQAA*AAA"), "base64");
    expect_fault(DATA("encoding='base64'", "AQAAAA=="), "fewer");
    expect_fault(PACKED("zlib", "eJxjZIAARgaGBigN"), "cut short");
    expect_fault(PACKED("zlib", "eJxjZIAARgaGBigNxgAGzACG"), "cannot be decompressed");
    expect_fault(PACKED("zstd", ZLIB), "cannot be decompressed");
}

TEST(decompression_stops_at_the_size_of_the_layer)
{
    // 40 kB and 1 MB of zeros.
    expect_fault(
        PACKED(
            "zlib",
            "eNrtwTEBAAAAwqD1T+1lC6AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIAbnEAAAQ=="),
        "more than 3 by 2");
    expect_fault(
        PACKED("zstd", "KLUv/QRYVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMAEADxPhbh"),
        "more than 3 by 2");
}

TEST(chunks_lie_anywhere_and_join_up)
{
    expect_box(MAP_WITH(GRID " infinite='1'", TILES(""),
                        CELLS(3, 2,
                              "<chunk x='-2' y='-900' width='2' height='1'>0,1</chunk>"
                              "<chunk x='0' y='-900' width='2' height='1'>1,1</chunk>"),
                        CELLS(3, 2, "")),
               -10, -9000, 20, -8990);
    expect_box(JSON_DATA("'startx':-16,'starty':0,'encoding':'base64','chunks':[{'x':-16,'y':5,"
                         "'width':1,'height':1,'data':'AQAAAA=='}]"),
               -160, 50, -150, 60);
    expect_fault(MAP(TILES(""), CELLS(3, 2,
                                      "<chunk x='0' y='0' width='2' height='1'>1,1</chunk>"
                                      "<chunk x='0' y='0' width='2' height='1'>0,1</chunk>")),
                 "two chunks at 0, 0");
}

TEST(json_from_before_tiled_1_2_is_read)
{
    load_map("{'width':2,'height':1,'tilewidth':10,'tileheight':10,'tilesets':[{'firstgid':1,"
             "'tilewidth':10,'tileheight':10,'tileproperties':{'0':{'one_way':true},'1':{'one_way':"
             "'true'}},'tiles':{'1':{'objectgroup':{'objects':[{'width':5,'height':5}]}}}}],"
             "'layers':[{'type':'tilelayer','name':'a','width':2,'height':1,'data':[1,2]}]}");
    assert_true(loaded->surface_count == 1 && find_wall(15, 0, 0, 0) == 0);
}

TEST(xml_is_read_in_the_encoding_that_it_declares)
{
    load_map(
        "<?xml version='1.0' encoding='ISO-8859-1'?>" MAP(OBJECTS("<object name='caf\xE9'/>")));
    assert_string_equal(loaded->spawns[0].name, "caf\xC3\xA9");
    expect_fault(MAP(OBJECTS("<object name='caf\xE9'/>")), "UTF-8");
    expect_fault(JSON_MAP("", JSON_OBJECTS("{'name':'caf\xE9'}")), "UTF-8");
}

TEST(names_are_read_in_any_letter_case)
{
    expect_box(MAP("<ObjectGroup Name='solid'><OBJECT X='1' Width='2' Height='3'/></ObjectGroup>"),
               1, 0, 3, 3);
    expect_box(MAP(TILES(""),
                   "<Layer name='solid' width='1' height='1'><Data><Tile GID='1'/></Data></Layer>"),
               0, 0, 10, 10);
    expect_outline(
        JSON_MAP("", JSON_OBJECTS("{'X':1,'Polygon':[{'X':0,'Y':0},{'X':2,'Y':0},{'X':0,'Y':3}]}")),
        1, 0, 3, 0, 1, 3);
    expect_box(
        JSON_MAP(JSON_TILES, "{'Type':'TileLayer','Name':'solid','Width':1,'Height':1,'Data':[1]}"),
        0, 0, 10, 10);
}

TEST(a_fault_in_json_names_the_nearest_id)
{
    expect_fault(JSON_MAP("", JSON_OBJECTS("{'id':6},{'x':'far','id':7}")),
                 "in the object with id 7, the object's x");
    expect_fault(JSON_MAP("", "{'type':'objectgroup','id':2,'objects':[{'id':6},{'x':'far'}]}"),
                 "in the objectgroup with id 2, ");
}

TEST(what_cannot_be_read_is_refused_by_name)
{
    expect_fault(MAP_WITH("orientation='oblique' " GRID, ""), "\"oblique\" is not supported");
    expect_fault(PACKED("lzma", ZLIB), "\"lzma\" is not supported");
    expect_fault(DATA("encoding='hex'", "01"), "\"hex\" is not supported");
    expect_fault(MAP(OBJECTS("\n<object><star/></object>")), "\"star\" is not supported");
    assert_int_equal(load_error.line, 3);
    expect_fault(MAP(OBJECTS("<object x='1,5'/>")), "decimal point");
    expect_fault(MAP(OBJECTS("<object x='nan'/>")), "\"nan\"");
    expect_fault(MAP(OBJECTS("<object x='0x10'/>")), "\"0x10\"");
    expect_fault(MAP(OBJECTS("<object><polygon points='0,0 1,5,2,5 3,3'/></object>")), "points");
    expect_fault(MAP("<object width='1' height='1'/>"), "outside any objectgroup");
    expect_fault(MAP_WITH("tileheight='8'", ""), "no tilewidth");
    expect_fault(MAP(TILES("<tile id='1'/><tile id='1'/>")), "tile 1 twice");
    expect_fault(MAP("\n\n<layer>"), "bad XML");
    assert_int_equal(load_error.line, 4);
    expect_fault(TILES(""), "not a Tiled map");
    expect_fault("{'type':'tileset'}", "not a Tiled map");
    expect_fault("{'levels':[]}", "not a Tiled map");
    expect_fault("{\n'a':1,\n'a':2}", "bad JSON");
    assert_int_equal(load_error.line, 3);
    expect_fault(JSON_MAP("", "{'type':'voxels'}"), "\"voxels\"");
    expect_fault(JSON_MAP("", JSON_OBJECTS("{'x':[1]}")), "x is");
    expect_fault(JSON_MAP("", JSON_OBJECTS("{'polygon':[{'x':1}]}")), "points");
    expect_fault("", "empty");
}

TEST(neither_a_dtd_nor_an_entity_is_loaded)
{
    write_text("box.xml", BOX);
    expect_fault("<!DOCTYPE map [<!ENTITY box SYSTEM 'box.xml'>]>" MAP(OBJECTS("&box;")),
                 "entities are not supported");
    expect_fault("<!DOCTYPE map [<!ENTITY % box SYSTEM 'box.xml'> %box;]>" MAP(""), "entities");
    expect_fault("<!DOCTYPE map [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]>" MAP("&b;"), "entities");
    // Old maps name a DTD. Reading this one would move the box, and define the entity.
    write_text("map.dtd", "<!ATTLIST object x CDATA '50'><!ENTITY far '50'>");
    expect_box("<!DOCTYPE map SYSTEM 'map.dtd'>" MAP(OBJECTS(BOX)), 0, 0, 4, 2);
    expect_fault("<!DOCTYPE map SYSTEM 'map.dtd'>" MAP(OBJECTS("<object x='1&far;'/>")), "far");
    expect_box(MAP(OBJECTS(
                   BOX, "<xi:include xmlns:xi='http://www.w3.org/2001/XInclude' href='far.xml'/>")),
               0, 0, 4, 2);
}

TEST(included_files_are_in_either_format_and_relative_to_what_names_them)
{
    assert_int_equal(mkdir("art", 0700), 0);
    write_part("art/set.tsj",
               "{'type':'tileset','tilewidth':10,'tileheight':10,'tiles':[{'id':0,"
               "'objectgroup':{'objects':[{'template':'bar.tx','x':5,'rotation':90}]}}]}");
    write_part("art/bar.tx", "<template>" BOX "</template>");
    write_part("set.TSX", TILES(SHAPED(0, "<object template='art/../bar.tj' x='1'/>")));
    write_part("bar.tj", "{'type':'template','object':{'width':3,'height':3}}");
    expect_box(MAP("<tileset firstgid='4' source='art/set.tsj'/>", CELLS(1, 1, "4")), 3, 0, 5, 4);
    expect_box(MAP("<tileset firstgid='4' source='art\\set.tsj'/>", CELLS(1, 1, "4")), 3, 0, 5, 4);
    expect_box(JSON_MAP("{'firstgid':1,'source':'set.TSX'}", JSON_OBJECTS("{'gid':1,'y':10}")), 1,
               0, 4, 3);

    write_part("art/map.tmx", MAP(OBJECTS("<object template='bar.tx'/>")));
    unload();
    assert_ok(carom_level_file_load(NULL, "art/map.tmx", &loaded, NULL));
    assert_true(loaded->solid_area == 8);
    assert_true(!remove("art/set.tsj") && !remove("art/bar.tx") && !remove("art/map.tmx") &&
                !rmdir("art"));
}

TEST(an_instance_overrides_its_template_and_each_has_its_own_gids)
{
    write_part("small.tsx", TILES(SHAPED(1, BOX)));
    write_part("crate.tx",
               "<template><tileset firstgid='1' source='small.tsx'/><object name='crate' "
               "gid='2' x='99' width='20' height='20' rotation='180'/></template>");
    expect_box(MAP(TILES(""), OBJECTS("<object template='crate.tx'/>")), -8, 16, 0, 20);
    assert_string_equal(loaded->names[loaded->def.tags[0]], "crate");
    expect_box(MAP(TILES(""),
                   OBJECTS("<object template='crate.tx' rotation='0' width='10' height='10'/>")),
               0, -10, 4, -8);
    expect_box(MAP(TILES(""), OBJECTS("<object template='crate.tx' gid='2'/>")), -20, 0, 0, 20);
}

TEST(a_fault_in_an_included_file_names_that_file)
{
    write_part("bad.tsx", TILES("\n\n<tile id='x'/>"));
    expect_fault(MAP("<tileset firstgid='1' source='bad.tsx'/>"), "id is \"x\"");
    assert_true(strcmp(load_error.file, "bad.tsx") == 0 && load_error.line == 3);
    expect_fault(MAP(OBJECTS("<object template='bad.tsx'/>")), "not a Tiled template");
    expect_refusal(MAP("<tileset firstgid='1' source='gone.tsx'/>"), CAROM_ERROR_FILE, "gone.tsx");
    assert_true(strcmp(load_error.file, "a.tmx") == 0 && load_error.line == 2);
    expect_refusal(MAP("<tileset firstgid='1' source='.'/>"), CAROM_ERROR_FILE, "regular file");
    load_def.self_contained = true;
    expect_fault(MAP("<tileset firstgid='1' source='bad.tsx'/>"), "self-contained");
}

TEST(a_file_that_includes_itself_is_refused)
{
    write_part("self.tx", "<template><object template='./self.tx'/></template>");
    expect_fault(MAP(OBJECTS("<object template='self.tx'/>")), "includes itself");
    write_part("self.tsx", "<tileset source='self.tsx'/>");
    expect_fault(MAP("<tileset firstgid='1' source='self.tsx'/>"), "includes itself");
    write_part("loop.tsx", TILES(SHAPED(0, "<object template='loop.tj'/>")));
    write_part("loop.tj", "{'tileset':{'firstgid':1,'source':'loop.tsx'},'object':{'gid':1}}");
    expect_fault(MAP("<tileset firstgid='1' source='loop.tsx'/>"), "\"loop.tsx\" includes itself");
}

TEST(nesting_and_sizes_past_the_limits_are_refused)
{
    for (int i = 0; i < 17; i++) {
        char name[16], text[80];
        snprintf(name, sizeof name, "%d.tx", i);
        snprintf(text, sizeof text, "<template><object template='%d.tx'/></template>", i + 1);
        write_part(name, text);
    }
    expect_refusal(MAP(OBJECTS("<object template='0.tx'/>")), CAROM_ERROR_TOO_MANY, "limit of 16");

    long_text xml = {0}, json = {0};
    append(&xml, "<map>");
    for (int i = 0; i < 600; i++) {
        append(&xml, i < 300 ? "<group>" : "</group>");
        append(&json, i == 0 ? "{'layers':[" : i < 300 ? "{'type':'group','layers':[" : "]}");
    }
    assert_int_equal(try_long_map(&xml), CAROM_ERROR_TOO_MANY);
    assert_int_equal(try_long_map(&json), CAROM_ERROR_TOO_MANY);

#define HUGE_LAYER CELLS(8000, 8000, "0")
    expect_refusal(MAP(CELLS(9000, 9000, "0")), CAROM_ERROR_TOO_MANY, "a layer's limit");
    expect_refusal(MAP(HUGE_LAYER, HUGE_LAYER, HUGE_LAYER, HUGE_LAYER, HUGE_LAYER),
                   CAROM_ERROR_TOO_MANY, "a map's limit");
    expect_fault(MAP(OBJECTS("<object x='1e7' width='1e7' height='1'/>")), "past the limit");
    expect_fault(MAP(TILES(""), CELLS(1, 1, "<chunk x='9000000' width='1' height='1'>1</chunk>")),
                 "past the limit");
}

TEST(an_intricate_tile_in_very_many_cells_is_refused_before_it_is_laid)
{
    const char *shapes[] = {"width='1'", "width='1' height='1'", "width='200' height='200'"};
    const char *causes[] = {"more sides", "more shapes", "more corners"};
    for (size_t kind = 0; kind < COUNT_OF(shapes); kind++) {
        long_text map = {0};
        append(&map, "<map " GRID "><tileset firstgid='1' tilewidth='10' tileheight='10'>"
                     "<tile id='0'><objectgroup>");
        for (int i = 0; i < 2500; i++)
            append(&map, "<object %s/>", shapes[kind]);
        append(&map, "</objectgroup></tile></tileset>"
                     "<layer name='solid' width='500' height='500'><data encoding='csv'>");
        for (int i = 0; i < 500 * 500; i++)
            append(&map, "1,");
        append(&map, "</data></layer></map>");
        assert_int_equal(try_long_map(&map), CAROM_ERROR_TOO_MANY);
        assert_contains(load_error.cause, causes[kind]);
    }
}

#define NAMED(name) "<objectgroup name='" name "'>" BOX "</objectgroup>"

static const char *layers_used(void)
{
    static char text[200];
    text[0] = '\0';
    for (size_t i = 0; i < loaded->layer_count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s;", loaded->layers[i]);
    return text;
}

TEST(by_default_the_layers_plainly_meant_for_collision_are_taken)
{
    load_map(MAP(NAMED("Ground"), NAMED("GroundCollision"), NAMED("walls_2"), NAMED("Wall decor"),
                 NAMED("no-collision"), NAMED("NonSolid"), NAMED("Wallpaper"),
                 "<group name='COLLIDERS'>", NAMED("rocks"), NAMED("not solid"),
                 "</group>"
                 "<objectgroup name='cliffs'>",
                 PROPERTY("collides", "true"),
                 "</objectgroup>"
                 "<objectgroup name='Walls'>",
                 PROPERTY("solid", "false"), "</objectgroup>"));
    assert_string_equal(layers_used(), "GroundCollision;walls_2;rocks;cliffs;");
    expect_fault(MAP(NAMED("Sky"), NAMED("Ground")), "\"Sky\", \"Ground\"");
    expect_fault(MAP("<imagelayer name='solid'/>"), "no layers");
}

TEST(a_layer_taken_for_its_tiles_shapes_gives_only_those)
{
#define MEADOW                                                                                     \
    MAP(TILES(SHAPED(1, BOX)), LAYER("grass", 2, 1, "", "1,1"), LAYER("trees", 2, 1, "", "2,1"))
    expect_box(MEADOW, 0, 0, 4, 2);
    assert_string_equal(layers_used(), "trees;");
    choose_layer("trees");
    load_map(MEADOW);
    assert_true(loaded->solid_area == 108);
}

TEST(layers_are_chosen_by_name_or_by_group)
{
#define TOWN                                                                                       \
    MAP(NAMED("a"), NAMED("A"), NAMED("solid"), "<group name='G'>", NAMED("b"), NAMED("a"),        \
        "</group>")
    choose_layer("a");
    load_map(TOWN);
    assert_string_equal(layers_used(), "a;a;");
    choose_layer("g");
    load_map(TOWN);
    assert_string_equal(layers_used(), "b;a;");
    choose_layer("c");
    expect_fault(TOWN, "\"c\"; the map has \"a\", \"A\", \"solid\", \"G\", \"b\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_compression_gives_the_same_cells),
        cmocka_unit_test(cells_that_do_not_fit_their_layer_are_refused),
        cmocka_unit_test(decompression_stops_at_the_size_of_the_layer),
        cmocka_unit_test(chunks_lie_anywhere_and_join_up),
        cmocka_unit_test(json_from_before_tiled_1_2_is_read),
        cmocka_unit_test(xml_is_read_in_the_encoding_that_it_declares),
        cmocka_unit_test(names_are_read_in_any_letter_case),
        cmocka_unit_test(a_fault_in_json_names_the_nearest_id),
        cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
        cmocka_unit_test(neither_a_dtd_nor_an_entity_is_loaded),
        cmocka_unit_test(included_files_are_in_either_format_and_relative_to_what_names_them),
        cmocka_unit_test(an_instance_overrides_its_template_and_each_has_its_own_gids),
        cmocka_unit_test(a_fault_in_an_included_file_names_that_file),
        cmocka_unit_test(a_file_that_includes_itself_is_refused),
        cmocka_unit_test(nesting_and_sizes_past_the_limits_are_refused),
        cmocka_unit_test(an_intricate_tile_in_very_many_cells_is_refused_before_it_is_laid),
        cmocka_unit_test(by_default_the_layers_plainly_meant_for_collision_are_taken),
        cmocka_unit_test(a_layer_taken_for_its_tiles_shapes_gives_only_those),
        cmocka_unit_test(layers_are_chosen_by_name_or_by_group),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, finish_tiled_tests);
}
