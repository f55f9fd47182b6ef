import base64
import re
import struct
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose

import carom

SVG = "{http://www.w3.org/2000/svg}"
TILED = """<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
<objectgroup name="mur é"><object name="rock" x="0" y="20" width="32" height="4"/>
<object name="&lt;script&gt;&amp; é" x="5" y="6"><point/></object></objectgroup></map>"""
OBJ = b"v 0 0 0\nv 1 0 0\nv 0 1 0\no one\nf 1 2 3\no two\nf 3 2 1\n"


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def lines_of(svg):
    paths = "".join(path.get("d") for path in ElementTree.fromstring(svg).iter(f"{SVG}path"))
    return np.array(re.findall(r"[-\d.]+", paths), float).reshape(-1, 2, 2)


def test_a_tiled_map_loads_with_its_names(tmp_path):
    path = tmp_path / "carte <é>.tmx"
    path.write_text(TILED, encoding="utf-8")
    level = carom.Level.load(path, layers="mur é")
    assert level.bounds.tolist() == [0, 20, 32, 24]
    assert (level.file.layers, level.file.up.tolist(), level.file.solid_area) == (
        ["mur é"],
        [0, -1],
        128,
    )
    ((name, position),) = level.file.spawns
    assert level.file.names[level.cast_ray(position, (0, 50)).tag] == "rock"
    assert texts(level._repr_svg_()) == ["carte <é>.tmx", "<script>& é"] == [path.name, name]
    assert lines_of(level._repr_svg_())[..., 1].min() > 0  # Below the spawn, as Tiled has it.


def test_a_mesh_is_read_from_memory():
    assert carom.Level.parse("a.obj", OBJ).stats.surfaces == 2
    level = carom.Level.parse("a.obj", OBJ, objects=["two"])
    assert level.get_surface(0).corners.tolist() == [[0, 1, 0], [1, 0, 0], [0, 0, 0]]


def test_a_scene_is_read_through_the_system_libraries():
    corners = base64.b64encode(np.eye(3, dtype="<f4").tobytes()).decode()
    gltf = f"""{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
        "nodes": [{{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
        "buffers": [{{"byteLength": 36,
                      "uri": "data:application/octet-stream;base64,{corners}"}}]}}"""
    assert carom.Level.parse("a.gltf", gltf.encode()).file.vertices.tolist() == np.eye(3).tolist()


def test_a_bad_file_is_named_with_its_line(tmp_path):
    with pytest.raises(ValueError, match=r"walls\.csv:3: "):
        carom.Level.parse("walls.csv", b"x0,y0,x1,y1\n0,0,1,1\n0,0,one,1\n")
    with pytest.raises(FileNotFoundError):
        carom.Level.load(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="null character"):
        carom.Level.parse("a.obj", OBJ, objects="one\0two")


def test_a_picture_has_y_up_and_keeps_text_as_text(tmp_path):
    title = "</text><script>'\"&amp; 日本\x01"
    picture = carom.Level([[(0, 0), (2, 1)]]).picture(title)
    assert texts(picture.svg) == [title.replace("\x01", "\ufffd")]
    assert lines_of(picture.svg).tolist() == [[[0, 320], [640, 0]]]
    picture.save(tmp_path / "level.svg")
    assert (tmp_path / "level.svg").read_text(encoding="utf-8") == picture.svg


def test_the_solid_cells_of_a_grid_are_shaded():
    grid = carom.Grid([[1, 0], [0, 1]], origin=(5, 7), cell_size=(2, 1))
    shade = next(ElementTree.fromstring(grid._repr_svg_()).iter(f"{SVG}path"))
    squares = np.array(re.findall(r"[\d.]+", shade.get("d")), float).reshape(-1, 4, 2)
    assert shade.get("fill") != "none"
    assert squares.mean(axis=1).tolist() == [[160, 240], [480, 80]]


def test_a_world_is_drawn_whole_even_with_an_endless_region(n, vec, room):
    world = carom.World(room)
    ball = world.add_body(vec(), radius=2)
    world.add_body(vec(), kind="static", region=carom.Region([vec(-1)], -5))
    lines = world.draw()
    assert set(lines["kind"]) == {"body", "surface"}
    assert_allclose(np.linalg.norm(lines["start"][lines["body"] == ball], axis=1), 2, 1e-5)
    drawn = lines_of(world._repr_svg_())
    assert (drawn.min(), drawn.max()) == (0, 640)
    assert len(drawn) >= (lines["body"] == ball).sum() + 4
    assert set(world.draw([-3] * n + [3] * n)["body"]) == {ball}


def test_empty_things_have_pictures():
    for thing in carom.World(), carom.World(dimensions=3), carom.Grid([[0]]), carom.Level([], []):
        assert texts(thing._repr_svg_()) == [repr(thing)[1:-1]]


def test_a_crowd_is_drawn_as_pixels(rng):
    world = carom.World()
    world.add_bodies(rng.uniform(0, 100, (2000, 2)))
    svg = world.picture(view=(0, 0, 200, 100)).svg
    assert len(svg) < 200_000
    png = base64.b64decode(
        next(ElementTree.fromstring(svg).iter(f"{SVG}image")).get("href").split(",")[1]
    )
    width, height = struct.unpack(">II", png[16:24])
    rows = np.frombuffer(zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4 :]), np.uint8)
    pixels = np.unpackbits(rows.reshape(height, -1)[:, 1:], axis=1)
    assert pixels[:, : width // 2].mean() > 0.05
    assert not pixels[:, width // 2 + 9 :].any()
