import copy
import gc
import json
import pickle
import weakref
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import carom

KEPT = Path(__file__).parents[3] / "tests/snapshots"


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def future(world, steps=20):
    """All that a world reports while it runs on, with the id that it gives out next."""
    told = []
    for _ in range(steps):
        world.step(1 / 30)
        told += [world.hash(), world.impacts["a"].tolist(), world.departures["body"].tolist()]
        told += world.events[["kind", "a", "b", "time"]].tolist()
    return [*told, world.add_body(np.zeros(world.dimensions)), world.save()]


@pytest.fixture
def busy(n, rng, vec, room):
    """A world in the midst of things, with every kind of asset and a level that was edited."""
    world = carom.World(room, gravity=vec(0, -9), substeps=2, broad="quadtree")
    shelf = carom.Level(rng.uniform(-4, 4, (6, n, n)), tags=np.arange(6), categories=3)
    shelf.set_enabled([1, 4], False)
    world.add_level(shelf, "kinematic")
    zone = carom.Region(rng.normal(size=(3, n)), 3)
    world.add_body(vec(), region=zone, kind="static")
    hulls = [carom.Hull(rng.uniform(-0.5, 0.5, (40, n)), radius) for radius in (0, 0.1)]
    ids = world.add_bodies(
        rng.uniform(-9, 9, (60, n)),
        shape=[carom.Ball(0.4), *hulls] * 20,
        velocity=rng.normal(0, 8, (60, n)),
        restitution=0.5,
        reports_contacts=True,
    )
    world.add_body(vec(), parent=ids[0], shape=carom.Hull(np.eye(n)))
    for _ in range(10):
        world.step(1 / 30)
    world.remove_bodies(ids[5:9])
    return world


def test_a_rollback_runs_on_as_before(busy):
    snapshot, bodies = busy.save(), busy.bodies
    expected = future(busy)
    assert any(isinstance(told, tuple) for told in expected)
    busy.gravity, busy.allow_sleep = np.zeros(busy.dimensions), False
    busy.restore(bytearray(snapshot))
    assert_array_equal(busy.bodies, bodies)
    assert (busy.gravity[1], busy.allow_sleep, len(busy.impacts)) == (-9, True, 0)
    assert future(busy) == expected


def test_a_new_world_needs_the_assets(busy):
    world = carom.World(busy.level)
    for missing in ("level", "hull", "region"):
        with pytest.raises(carom.Error) as refusal:
            world.restore(busy.save(), **busy.assets | {f"{missing}s": []})
        assert refusal.value.status == f"missing_{missing}"
    assert len(world) == 0
    world.restore(busy.save(), **busy.assets)
    assert world.assets == busy.assets
    assert world.settings == busy.settings | {"broad": "sweep"}
    assert future(world) == future(busy)


@pytest.mark.parametrize("duplicate", [pickled, copy.deepcopy])
def test_a_pickle_has_levels_of_its_own_and_the_same_future(busy, duplicate):
    busy.note = ["mine"]
    twin = duplicate(busy)
    assert (twin.note, twin.settings, twin.save()) == (["mine"], busy.settings, busy.save())
    assert future(twin) == future(busy)
    for own, original in [
        (twin.level, busy.level),
        (*twin.assets["levels"], *busy.assets["levels"]),
    ]:
        assert own.hash() == original.hash()
        own.set_enabled(0, False)
        assert own.hash() != original.hash()


def test_what_was_shared_stays_shared_and_what_was_only_equal_stays_apart(n, vec, room):
    one, other = carom.World(room), carom.World(room)
    chunks = [copy.copy(room), copy.copy(room)]
    ids = [one.add_level(level) for level in [chunks[1], room, chunks[0], chunks[1]]]
    room.owner = one
    one, other, chunks = pickled([one, other, chunks])
    assert one.level is other.level
    assert one.level.owner is one
    assert [one.get_body(k).level for k in ids] == [chunks[1], one.level, chunks[0], chunks[1]]


def test_a_grid_is_pickled_with_its_edits(rng):
    palette = [carom.Tile.empty(), carom.Tile.solid(tag=5), carom.Tile.slope("low_y", 0.1, 0.7)]
    palette.append(carom.Tile.one_way("high_y", category=2))
    grid = carom.Grid(rng.integers(0, 4, (5, 7)), palette, origin=(-0.3, 2), cell_size=(0.7, 1.1))
    surfaces = np.arange(grid.stats.surfaces)
    grid.set_enabled(surfaces[rng.random(len(surfaces)) < 0.6], False)
    grid.set_enabled(surfaces[::3], True)
    grid.set_cells([(1, 1), (6, 2)], [1, 2])
    twin = pickled(carom.World(grid)).level
    assert_array_equal(twin.cells, grid.cells)
    # Digging lays bare the walls that were switched off while they were covered.
    for cell in rng.integers(0, (7, 5), (20, 2)):
        assert twin.hash() == grid.hash()
        for each in (grid, twin):
            each.set_cell(cell, 0)


def test_a_level_is_pickled_with_its_settings_and_its_file(n, room):
    assert pickled(room).stats == room.stats
    for corners in (np.zeros((0, n, n)), np.ones((2, n, n))):
        odd = carom.Level(corners, flags=carom.SURFACE_ONE_WAY, split="in_half", sector_walls=1)
        assert (pickled(odd).hash(), pickled(odd).stats) == (odd.hash(), odd.stats)
    loaded = pickled(carom.Level.parse("walls.csv", b"x0,y0,x1,y1\n0,0,1,1\n"))
    assert (loaded.file.path, loaded.get_surface(0).tag) == ("walls.csv", 2)


def test_a_region_is_pickled_to_the_bit(n, rng):
    up = rng.normal(size=3) if n == 3 else None
    for _ in range(50):
        for region in (
            carom.Region(rng.normal(size=(8, n)), 1),
            carom.Region.view(*rng.normal(size=(2, n)), 0.7, up=up),
        ):
            assert pickled(region).planes.tobytes() == region.planes.tobytes()


def test_a_restored_world_keeps_what_its_bodies_use_and_no_more(n, vec):
    hulls = [carom.Hull(np.eye(n) * size, 0.25) for size in (1, 2, 3)]
    source = carom.World()
    parent = source.add_body(vec())
    rider = source.add_body(vec(), parent=parent, shape=hulls[0])
    snapshot, world = source.save(), carom.World()
    world.add_body(vec(), shape=hulls[1])
    watched = [weakref.ref(hull) for hull in hulls]
    world.restore(snapshot, hulls=[hulls[2], hulls[0]])
    del source, hulls
    gc.collect()
    assert [hull() is not None for hull in watched] == [True, False, False]
    assert world.get_body(rider).shape is watched[0]()
    world.remove_body(parent)
    assert watched[0]() is None

    world.restore(snapshot, hulls=[carom.Hull(np.eye(n))])
    gc.collect()
    assert world.get_body(rider).shape.radius == 0.25


def test_a_world_with_no_dimensions_takes_the_snapshots():
    world, snapshot = pickled(carom.World()), carom.World(gravity=(0, 0, 1)).save()
    with pytest.raises(carom.Error):
        world.restore(snapshot[:-1])
    assert world.dimensions == 2
    world.restore(snapshot)
    assert world.gravity.tolist() == [0, 0, 1]


def test_the_kept_file_of_version_1_runs_on_to_its_hash(n):
    kept = json.loads((KEPT / f"version1_{n}d.json").read_text("utf-8"))
    room, shelf = (np.reshape(kept[name], (-1, n, n)) for name in ("room", "shelf"))
    planes = np.reshape(kept["planes"], (-1, n + 1))
    world = carom.World(carom.Level(room))
    world.restore(
        (KEPT / f"version1_{n}d.snapshot").read_bytes(),
        levels=[carom.Level(shelf)],
        hulls=[carom.Hull(np.reshape(kept[f"{k}_hull"], (-1, n))) for k in ("first", "second")],
        regions=[carom.Region(planes[:, :n], planes[:, n])],
    )
    world, events = pickled(world), 0
    for _ in range(kept["steps"]):
        world.step(kept["duration"])
        events += len(world.events)
    assert (events, f"{world.hash():016x}") == (kept["events"], kept["hash"])


def test_a_refusal_names_its_cause_and_changes_nothing(n, busy):
    good = busy.save()
    for status, words, snapshot in [
        ("not_snapshot", "not a snapshot", b"Anything else, which is long enough to be one."),
        ("snapshot_cut_off", "cut off", good[:-1]),
        ("snapshot_damaged", "damaged", good[:99] + bytes([good[99] ^ 1]) + good[100:]),
        ("wrong_dimensions", "both 2D", (KEPT / f"version1_{5 - n}d.snapshot").read_bytes()),
        ("wrong_level", "level", (KEPT / f"version1_{n}d.snapshot").read_bytes()),
    ]:
        with pytest.raises(carom.Error, match=words) as refusal:
            busy.restore(snapshot)
        assert refusal.value.status == status
    with pytest.raises(TypeError, match="bytes-like"):
        busy.restore("world.snapshot")
    with pytest.raises(TypeError, match="expected a Hull, not Ball"):
        busy.restore(good, hulls=[carom.Ball(1)])
    with pytest.raises(TypeError, match="'hull'; there are: levels, hulls, regions"):
        busy.restore(good, hull=[])
    with pytest.raises(ValueError, match=f"Level is no use in {n}D"):
        busy.restore(good, levels=[carom.Level.room([0] * (5 - n) + [1] * (5 - n))])
    assert busy.save() == good
