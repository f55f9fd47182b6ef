import gc
import multiprocessing
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import carom


def test_a_world_keeps_what_its_bodies_use_and_no_more(n, vec):
    parts = [carom.Level.room([-9] * n + [9] * n), carom.Region.box([0] * n + [1] * n)]
    parts += [carom.Hull(np.eye(n)) for _ in range(4)]
    watched = [weakref.ref(part) for part in parts]
    world = carom.World(bounds=[-99] * n + [99] * n)
    chunk = world.add_level(parts[0])
    world.add_body(vec(), parent=chunk, region=parts[1], kind="static")
    changed, _ = world.add_bodies([vec(), vec(200)], shape=parts[2:4])
    world.set_body(changed, mass=2)
    with pytest.raises(ValueError, match="mass"):
        world.set_body(changed, shape=parts[4], mass=0)
    world.add_body(vec(4), shape=parts[5])
    del parts

    def alive():
        gc.collect()
        return [k for k, part in enumerate(watched) if part() is not None]

    assert alive() == [0, 1, 2, 3, 5]
    world.step(0.1)
    assert alive() == [0, 1, 2, 5]
    world.set_body(changed, radius=1)
    assert alive() == [0, 1, 5]
    twin = world.copy()
    world.remove_body(chunk)
    assert alive() == [0, 1, 5]
    twin.remove_body(chunk)
    del world
    assert alive() == [5]
    del twin
    assert alive() == []


def test_bodies_removed_together_let_go_of_their_parts_and_their_riders(n, vec):
    world, hulls = carom.World(), [carom.Hull(np.eye(n)) for _ in range(3)]
    watched = [weakref.ref(hull) for hull in hulls]
    gone, kept = world.add_bodies([vec(), vec(5)], shape=hulls[:2])
    rider = world.add_body(vec(), parent=gone, shape=hulls[2])
    del hulls
    world.remove_bodies(np.array([gone, rider, gone], np.uint64))
    assert list(world) == [kept]
    assert [hull() is None for hull in watched] == [True, False, True]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_steps_and_drops_a_world_that_had_threads(rng):
    worlds = [carom.World(threads=3)]
    worlds[0].add_bodies(rng.uniform(0, 99, (99, 2)), velocity=(1, 0))
    time.sleep(0.02)  # The pool's threads go to sleep.
    child = multiprocessing.get_context("fork").Process(target=lambda: worlds.pop().step(1))
    child.start()
    child.join(30)
    ending = child.exitcode
    child.kill()
    assert ending == 0


def test_an_object_in_use_cannot_be_made_again(room):
    with pytest.raises(TypeError, match="made already"):
        room.__init__(np.zeros((1, 2, 2)))


def test_arrays_outlive_their_objects_and_later_calls(n, rng, room):
    def results(scale):
        world, kept = carom.World(room), carom.BoxSet()
        centres = rng.uniform(-9, 9, (200, n)).astype(np.float32)
        world.add_bodies(centres, velocity=centres, radius=scale, reports_contacts=True)
        world.step(1)
        boxes = np.hstack([centres, centres + 4 * scale])
        kept.add(boxes)
        return [
            world.impacts,
            world.events,
            world.positions,
            carom.pairs(boxes),
            kept.update().pairs,
        ]

    arrays = results(0.5)
    contents = [array.tobytes() for array in arrays]
    gc.collect()
    results(0.4)
    assert all(contents)
    assert [array.tobytes() for array in arrays] == contents


def together(*jobs):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(jobs)) as pool:
            return [future.result() for future in [pool.submit(job) for job in jobs]]
    finally:
        sys.setswitchinterval(interval)


def test_steps_from_two_threads_take_turns(n, rng, room):
    world = carom.World(room)
    world.add_bodies(rng.uniform(-9, 9, (500, n)), velocity=rng.normal(size=(500, n)), radius=0.1)
    alone = world.copy()

    def step(world=world):
        for _ in range(40):
            world.step(0.1)
            assert world.positions.shape == (500, n)
            assert (np.diff(world.impacts["time"]) >= 0).all()

    together(step, step)
    step(alone)
    step(alone)
    assert world.hash() == alone.hash()


def test_threads_add_remove_dig_and_step_at_once(rng):
    grids = [carom.Grid(np.pad(np.zeros((30, 30), int), 1, constant_values=1)) for _ in range(2)]
    worlds = [carom.World(grids[0]), carom.World(grids[1])]
    for world, other in zip(worlds, grids[::-1], strict=True):
        world.add_level(other)
        world.add_bodies(
            rng.uniform(2, 30, (200, 2)), velocity=rng.normal(0, 9, (200, 2)), radius=0.1
        )
    cells, moves = rng.integers(5, 25, (60, 2)), rng.normal(size=(200, 2))

    def dig(grid):
        for k, cell in enumerate(cells):
            grid.set_cell(cell, k % 2)

    def churn():
        for _ in range(30):
            worlds[0].remove_body(worlds[0].add_body((3, 3), shape=carom.Hull(moves[:5] / 9)))
            worlds[0].remove_body(worlds[0].add_level(grids[1]))
            assert grids[0].cast_rays((2, 2), moves * 1e6)["found"].all()

    def step(world):
        for _ in range(30):
            world.step(0.05)

    together(
        lambda: dig(grids[0]),
        lambda: dig(grids[1]),
        churn,
        lambda: step(worlds[0]),
        lambda: step(worlds[1]),
    )
    for world in worlds:
        assert len(world) == 201
        assert ((world.positions[1:] > 1) & (world.positions[1:] < 31)).all()


@pytest.mark.parametrize("how", ["own", "added", "copied"])
def test_an_edit_waits_for_each_world_that_holds_the_level(how):
    grid = carom.Grid([[0]])
    world = carom.World(grid if how == "own" else None)
    if how != "own":
        world.add_level(grid)
    world = world.copy() if how == "copied" else world
    edit = threading.Thread(target=grid.set_cell, args=((0, 0), 1))
    with world._lock:  # As a step does.
        edit.start()
        edit.join(0.05)
        assert grid.get_cell((0, 0)) == 0
    edit.join()
    assert grid.get_cell((0, 0)) == 1


def test_threads_find_their_own_pairs(rng):
    crowds = rng.uniform(0, 50, (3, 3000, 2))
    jobs = [lambda c=crowd: [carom.ball_pairs(c, 0.5) for _ in range(10)] for crowd in crowds]
    for crowd, results in zip(crowds, together(*jobs), strict=True):
        expected = np.sort(carom.ball_pairs(crowd, 0.5) @ [len(crowd), 1])
        for found in results:
            assert_array_equal(np.sort(found @ [len(crowd), 1]), expected)


def test_long_calls_let_other_threads_run(monkeypatch, rng, room, n):
    """Python is told never to switch by itself, so the other thread runs only inside a call."""
    world, points = carom.World(room), rng.uniform(-9, 9, (300, n))
    world.add_bodies(points, radius=0.01)
    boxes = np.hstack([points, points]).astype(np.float32)
    real_call, turns, seen, stop = carom._core.call, [0], set(), threading.Event()
    names = {function: name for name, function in carom._library.functions.items()}

    def watched_call(function, *arguments):
        before = turns[0]
        result = real_call(function, *arguments)
        if turns[0] != before:
            seen.add(names[function][7:])
        return result

    def count():
        while not stop.wait(1e-5):
            turns[0] += 1

    wanted = {"world_step", "broad_find_pairs", "level_cast_rays"}
    monkeypatch.setattr(carom._core, "call", watched_call)
    interval, counter = sys.getswitchinterval(), threading.Thread(target=count)
    sys.setswitchinterval(1000)
    counter.start()
    try:
        for _ in range(20_000):
            world.step(0.1), carom.pairs(boxes), room.cast_rays(points, points)
            if seen >= wanted:
                break
    finally:
        stop.set()
        counter.join()
        sys.setswitchinterval(interval)
    assert seen >= wanted
