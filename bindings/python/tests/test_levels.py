import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import carom


def fractions_by_brute_force(surfaces, start, move):
    """Solves start + t * move = a weighted sum of each surface's corners."""
    edges = surfaces[:, 1:] - surfaces[:, :1]
    systems = np.concatenate([np.broadcast_to(-move, edges[:, :1].shape), edges], axis=1)
    solved = np.linalg.solve(systems.transpose(0, 2, 1), (start - surfaces[:, 0])[..., None])[
        ..., 0
    ]
    hits = (solved >= 0).all(axis=1) & (solved[:, 0] <= 1) & (solved[:, 1:].sum(axis=1) <= 1)
    return np.where(hits, solved[:, 0], np.inf)


def test_rays_hit_what_brute_force_does(n, rng):
    surfaces = rng.uniform(-5, 5, (150, n, n)).astype(np.float32).astype(float)
    starts, moves = rng.uniform(-9, 9, (2, 60, n))
    level = carom.Level(surfaces, tags=np.arange(150) + 1000)
    hits = level.cast_rays(starts, moves, threads=2)
    assert 0 < hits["found"].sum() < 60
    for start, move, hit in zip(starts, moves, hits, strict=True):
        fractions = fractions_by_brute_force(surfaces, start, move)
        met = np.argsort(fractions)[: np.isfinite(fractions).sum()]
        assert sorted(each.surface for each in level.cast_ray_all(start, move)) == sorted(met)
        one = level.cast_ray(start, move)
        assert (
            (one is not None) == hit["found"] == level.cast_ray_any(start, move) == (len(met) > 0)
        )
        if one:
            assert (one.surface, one.tag) == (hit["surface"], hit["tag"]) == (met[0], met[0] + 1000)
            assert one.fraction == hit["fraction"] == pytest.approx(fractions.min(), abs=1e-4)
            assert_allclose(one.weights @ surfaces[one.surface], one.point, atol=1e-4)


def test_a_room_answers_as_arithmetic_does(n, vec, room):
    box = carom.Box([1, 2, 1][:n])
    assert room.bounds.tolist() == [-10] * n + [10] * n
    assert room.stats.fill == "hollow"
    assert room.is_open(vec(9))
    assert not room.is_open(vec(11))
    assert room.cast_ball(vec(), vec(16), 2).fraction == pytest.approx(0.5)
    assert_allclose(
        room.cast_balls(vec(), [vec(16), vec(0, 16)], [2, 6])["fraction"], [0.5, 0.25], 1e-5
    )
    assert_allclose(room.cast_balls(vec(), vec(16), [2, 6])["fraction"], [0.5, 0.25], 1e-5)
    quarter_turn = np.pi / 2 if n == 2 else (0, 0, 1, 1)
    assert room.cast_shape(box, carom.Pose(vec(), quarter_turn), vec(16)).fraction == pytest.approx(
        0.5
    )
    hits = room.cast_shapes(box, [vec(), vec(4)], vec(16), rotation=quarter_turn)
    assert_allclose(hits["fraction"], [0.5, 0.25], 1e-5)
    assert room.find_nearest(vec(7, 1)).distance == 3
    assert room.find_nearest(vec(7, 1), 2) is None
    assert room.overlaps_shape(box, vec(9.5))
    (contact,) = room.collide_shape(box, vec(9.5))
    assert contact.manifold.depth == 0.5
    assert contact.manifold.normal.tolist() == vec(-1)
    assert len(room.query_box([-np.inf] * n + [np.inf] * n)) == room.stats.surfaces
    assert len(room.query_box([-1] * n + [1] * n)) == 0
    assert room.cast_rays([], vec(1)).shape == (0,)


def test_surfaces_have_flags_and_categories_and_can_be_switched():
    walls = [[(x, -1), (x, 1)] for x in (1, 2, 3)]
    level = carom.Level(walls, categories=[1, 2, 1], flags=[carom.SURFACE_DISABLED, 0, 0])
    assert level.cast_ray((0, 0), (4, 0)).surface == 1
    assert level.cast_ray((0, 0), (4, 0), carom.Filter(mask=1)).surface == 2
    level.set_enabled(0, True)
    assert level.cast_ray((0, 0), (4, 0)).surface == 0
    assert level.get_surface(1).category == 2


def test_sectors_cover_the_level(rng):
    level = carom.Level(
        rng.uniform(0, 50, (80, 1, 2)) + rng.uniform(0, 3, (80, 2, 2)), sector_walls=2
    )
    sectors = range(level.stats.leaves)
    assert set(np.concatenate([level.get_sector_walls(k) for k in sectors])) == set(range(80))
    start, move = (5, 5), (40, 30)
    crossed = level.find_sectors_on_ray(start, move)
    assert carom.Hull(level.get_sector_polygon(crossed[0])).contains((0, 0), start)
    assert crossed[-1] == level.find_sector((45, 35))
    assert set(level.find_sectors_on_rays([start], [move])) == set(crossed)
    assert set(level.find_sectors_on_sweep(start, move, 5)) > set(crossed)


def test_a_grid_is_dug_a_cell_at_a_time():
    palette = [
        carom.Tile.empty(),
        carom.Tile.solid(tag=5),
        carom.Tile.slope("low_y", 0, 1),
        carom.Tile.one_way("high_y"),
    ]
    grid = carom.Grid([[1, 1, 1], [1, 2, 3]], palette, origin=(10, 0), cell_size=(2, 1))
    hit = grid.cast_ray((11, 4), (0, -4))
    assert (hit.point.tolist(), hit.tag, grid.get_surface_cell(hit.surface)) == ([11, 2], 5, (0, 1))
    assert grid.cast_ray((13, 4), (0, -4)).point.tolist() == [13, 1.5]
    assert grid.cast_ray((15, 4), (0, -4)).point.tolist() == [15, 2]
    assert grid.cast_ray((15, 1.5), (0, 4)) is None
    grid.set_cell(grid.find_cell((11, 1.5)), 0)
    assert grid.cast_ray((11, 4), (0, -4)).point.tolist() == [11, 1]
    grid.set_cells([(0, 0), (2, 0)], [0, 2])
    with pytest.raises(ValueError, match="cells: row 1 is outside"):
        grid.set_cells([(1, 0), (3, 0)], 0)
    assert grid.cells.tolist() == [[0, 1, 2], [0, 2, 3]]
    assert_array_equal(grid.cells, [[grid.get_cell((x, y)) for x in range(3)] for y in range(2)])
    assert grid.get_cell_bounds((2, 1)).tolist() == [14, 1, 16, 2]
    assert grid.find_cell((0, 0)) is None
    assert carom.Grid(np.eye(2, dtype=bool)).is_open((1.5, 0.5))
    assert carom.Grid(np.eye(2)).cells.tolist() == [[1, 0], [0, 1]]


def test_a_decal_keeps_its_area_round_a_corner():
    room = carom.Level.room([0, 0, 0, 10, 10, 10])
    hit = room.cast_ray((9.75, 5, 5), (0, -9, 0))
    in_batch, miss = room.cast_rays((9.75, 5, 5), [(0, -9, 0), (0, -1, 0)])
    with pytest.raises(ValueError, match="at: is a miss"):
        carom.Decal(room, miss, (0, 0, 1), 2, 3)
    for decal in (
        carom.Decal(room, in_batch, (0, 0, 1), 2, 3),
        carom.Decal(room, hit, (0, 0, 1), 2, 3),
        carom.Decal(room, (9.75, 0.1, 5), (0, 0, 1), 2, 3),
    ):
        a, b, c = decal.positions[decal.indices].transpose(1, 0, 2)
        assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == pytest.approx(6)
        assert decal.positions[:, 1].max() == pytest.approx(0.75)
        assert (decal.uvs.min(), decal.uvs.max()) == (0, 1)
        assert set(map(tuple, decal.normals.tolist())) == {(0, 1, 0), (-1, 0, 0)}
        assert hit.surface in decal.surfaces
    assert carom.Decal(room, hit, (0, 0, 1), 2, 3, min_fold_cosine=1).positions[:, 1].max() == 0
    assert all(0 in room.get_neighbours(k) for k in room.get_neighbours(0))


def test_a_point_bounces_off_a_triangle():
    triangle = carom.Triangle((0, 0, 0), (3, 0, 0), (0, 3, 0))
    assert (triangle.centre.tolist(), triangle.normal.tolist()) == ([1, 1, 0], [0, 0, 1])
    assert triangle.boundary_normals[0].tolist() == [0, -1, 0]
    crossing = triangle.cross((0, 1, 1), (2, 0, -2))
    assert crossing.hits
    assert_allclose(crossing.bounced, [1, 0, 1], atol=1e-5)
    assert triangle.cross((1, -1, 1), (0, 0, -2)).beyond == 1
    assert triangle.cross((1, 1, 1), (0, 0, 1)) is None


SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: carom.Level(SQUARE), "with no indices"),
        (lambda: carom.Level(SQUARE, [(0, 1), (1, 4)]), "indices: row 1 is past"),
        (lambda: carom.Level(SQUARE, [(0, 1), (1, 2**32)]), "indices: row 1 is outside"),
        (lambda: carom.Level(SQUARE, [(0, 1), (0, 1.5)]), "indices: row 1 is not a whole number"),
        (lambda: carom.Level(SQUARE, [(0, np.nan)]), "indices: row 0 is not a whole number"),
        (lambda: carom.Level(SQUARE, [(0, 1), (1, 2)], flags=[0, 64]), "flags: row 1"),
        (lambda: carom.Level(SQUARE, [(0, 1), (1, 2)]).set_enabled([True, True], False), "a mask"),
        (lambda: carom.Level(SQUARE, []).cast_rays((0, 0), (1, 1), threads=999), "threads: is out"),
        (lambda: carom.Region([(1, 0), (0, 0)], 1), "normals: row 1 is zero"),
        (lambda: carom.Grid([]), "cells: there are none"),
        (lambda: carom.Grid([[0]], cell_size=(1, 0)), "cell_size: is not above zero"),
        (lambda: carom.Level(SQUARE, [(0, 1)], tags=[1, 2]), "tags: expected shape"),
        (lambda: carom.Level([[(0, 0), (1, 1)], [(0, 0), (np.nan, 1)]]), "row 1 has a NaN"),
        (lambda: carom.Level([(0, 0), (1e300, 0)], [(0, 1)]), "row 1 has a number past"),
        (lambda: carom.Level(SQUARE, []).cast_ray((0, 0, 0), (1, 1)), "start: expected shape"),
        (lambda: carom.Level(SQUARE, []).cast_rays(SQUARE, SQUARE[:3]), "moves: expected shape"),
        (lambda: carom.Level(SQUARE, []).cast_balls(SQUARE, (1, 0), [1, 1, -1, 1]), "row 2"),
        (lambda: carom.Level(SQUARE, []).is_open((0, 0)), "not declared solid"),
        (lambda: carom.Level(SQUARE, []).get_neighbours(0), "only a 3D level"),
        (lambda: carom.Grid([[0, 0], [0, 2]]), "cells: row 1 is past"),
        (lambda: carom.Grid([[0]], [carom.Tile(), carom.Tile([(0, 0), (2, 0), (0, 1)])]), "row 1"),
        (lambda: carom.Grid([[0]]).set_cell((1, 0), 0), "out of range"),
        (lambda: carom.Decal(carom.Grid([[0]]), (0, 0, 0), (0, 1, 0), 1, 1), "no use in 3D"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
