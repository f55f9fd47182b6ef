"""The package has C's names, by the rules in docs/python.md, apart from those listed here."""

import re
import typing
from pathlib import Path

import pytest

import carom
from carom import _body_defs, _files, _grid, _level_records, _library, _pairs, _region, _structs

HEADERS = "".join(
    header.read_text("utf-8") for header in (Path(__file__).parents[3] / "include").rglob("*.h")
)

OTHER_FUNCTIONS = {
    "box_set_move_many": "BoxSet.move",
    "broad_find_filtered_pairs": "Broad.pairs",
    "broad_find_pairs": "Broad.pairs",
    "broad_find_pairs_between": "Broad.pairs_between",
    "decal_create_at_hit": "Decal",
    "decal_get_mesh": "Decal",
    "hull_get_edge": "Hull.edges",
    "hull_get_face": "Hull.faces",
    "hull_shape": "Hull",
    "level_create_grid": "Grid",
    "level_file_load": "Level.load",
    "level_file_parse": "Level.parse",
    "mover_move_in_level": "Mover.move",
    "mover_move_in_world": "Mover.move",
    "mover_reshape_in_level": "Mover.reshape",
    "mover_reshape_in_world": "Mover.reshape",
    "simd_name": "simd_resolve",
    "status_message": "Error",
    "version": "__version__",
    "world_get_def": "World.settings",
    "world_list_bodies": "World.bodies",
}
OWNERS = {
    "box_set": carom.BoxSet,
    "broad": carom.Broad,
    "decal": carom.Decal,
    "hull": carom.Hull,
    "level": carom.Grid,
    "mover": carom.Mover,
    "region": carom.Region,
    "shape": carom.Shape,
    "tile": carom.Tile,
    "triangle": carom.Triangle,
    "world": carom.World,
}

# For a struct, the fields that only one side has.
OTHER_FIELDS = {
    "assets": {"level_count", "hull_count", "region_count"},
    "body_def": {"position", "radius"},
    "broad_stats": {"bad_box"},
    "clipped_segment": {"from", "to", "start", "end"},
    "crossing": {"crosses_plane"},
    "load_def": {"layer_count", "object_count"},
    "manifold": {"count"},
    "pair_changes": {"pair_count", "began_count", "ended_count"},
    "tile": {"corner_count", "one_way", "facing"},
}
# These are arrays, keywords, or the insides of a class.
PLAIN_STRUCTS = re.compile(
    "allocator|bounds|cell|column|decal_mesh|decal_vertex|departure|draw_def|event|grid_def|"
    "hull_def|impact|io_error|level_file|mover|mover_log|pair|plane|region_def|rotation|shape|"
    "table|threads|triangle|vec|view"
)


def stem(name):
    return re.sub(r"^carom[23]?_", "", name)


def public(names):
    _files._import_loaders()
    return sorted(set(names).intersection(re.findall(r"\w+", HEADERS)))


def is_offered(function):
    if path := OTHER_FUNCTIONS.get(function):
        owner, _, member = path.partition(".")
        return hasattr(getattr(carom, owner), member or "__doc__")
    for prefix, owner in OWNERS.items():
        if (rest := function.removeprefix(f"{prefix}_")) != function:
            if isinstance(getattr(owner, re.sub("^[gs]et_", "", rest), None), property):
                return True
            return rest in ("create", "make") or hasattr(owner, rest.removeprefix("create_"))
    return function in carom.__all__ or function.title() in carom.__all__


def test_every_function_is_offered():
    functions = {stem(name) for name in public(_library.functions)}
    assert functions > OTHER_FUNCTIONS.keys()
    missing = {name for name in functions if not (name.endswith("_default") or is_offered(name))}
    assert missing == {"table_load", "table_parse"}


def test_settings_and_results_have_the_fields_of_their_structs():
    for struct in public(_library.fields):
        name = stem(struct)
        if PLAIN_STRUCTS.fullmatch(name):
            continue
        kind = getattr(carom, re.sub("_def$", "_settings", name).title().replace("_", ""))
        in_c = {field.name for field in _library.fields[struct]} - {"size", "found", "allocator"}
        assert in_c ^ kind.__annotations__.keys() == OTHER_FIELDS.get(name, set()), struct
    assert (
        carom.Body.__annotations__.keys() ^ carom.BodySettings.__annotations__.keys()
        == (OTHER_FIELDS["body_def"])
    )


@pytest.mark.parametrize(
    ("enum", "literal"),
    [
        ("body_kind", _body_defs.Kind),
        ("broad_method", _pairs.Method),
        ("depth_range", carom.Region.frustum.__annotations__["depths"]),
        ("level_fill", _level_records.Fill),
        ("level_split", carom.LevelSettings.__annotations__["split"]),
        ("placement", _region.Placement),
        ("response", _body_defs.Response),
        ("side", _grid.Side),
        ("simd", _structs.Simd),
    ],
)
def test_the_types_list_the_choices_of_their_enums(enum, literal):
    assert set(typing.get_args(literal)) == _library.choices[f"carom_{enum}"].keys()


def test_the_constants_are_those_of_the_headers():
    _files._import_loaders()
    in_c = {"NO_BODY": 0} | _library.constants
    defined = set(re.findall(r"#define CAROM_(\w+) +[(\dU]", HEADERS))
    of_files = {name for name in defined if re.search("FILE|TABLE|COLUMN|HEADER|FACE_C|NEST", name)}
    offered = {name: getattr(carom, name) for name in carom.__all__ if name.isupper()}
    assert offered == {name: in_c[name] for name in defined - of_files}


def test_this_threads_arithmetic_is_standard():
    assert carom.arithmetic_is_standard() is True
