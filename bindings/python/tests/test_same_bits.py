"""The package beside reference.c. CAROM_REFERENCE names the folder that it was built in."""

import ctypes
import os

import numpy as np
import pytest

import carom


def play_in_c(n, surfaces, starts, moves):
    library = ctypes.CDLL(f"{os.environ['CAROM_REFERENCE']}/libreference_{n}d.so")
    out, hashed = np.zeros((100_000, 1 + 2 * n), np.float32), ctypes.c_uint64()
    snapshot, size = ctypes.create_string_buffer(1 << 18), ctypes.c_size_t(1 << 18)
    rows = library.play(
        surfaces.ctypes,
        ctypes.c_size_t(len(surfaces)),
        starts.ctypes,
        moves.ctypes,
        ctypes.c_size_t(len(starts)),
        out.ctypes,
        ctypes.byref(hashed),
        snapshot,
        ctypes.byref(size),
    )
    assert rows > 0
    return out[:rows], hashed.value, snapshot[: size.value]


@pytest.mark.parametrize("in_bulk", [True, False])
def test_casts_moves_and_steps_give_the_bits_that_c_gets(n, rng, vec, room, in_bulk):
    clutter = rng.uniform(-9, 9, (30, 1, n)) + rng.uniform(-2, 2, (30, n, n))
    walls = [room.get_surface(k).corners for k in range(room.stats.surfaces)]
    surfaces = np.concatenate([walls, clutter]).astype(np.float32)
    starts, moves = rng.uniform(-9, 9, (2, 200, n)).astype(np.float32)
    expected, expected_hash, expected_snapshot = play_in_c(n, surfaces, starts, moves)

    level = carom.Level(surfaces)
    world = carom.World(level, gravity=vec(0, -3), substeps=2)
    hull = carom.Hull([vec(0.25), vec(-0.25), vec(0, 0.25)])
    shapes = [
        carom.Ball(0.25),
        carom.Box(vec(0.25, 0.125)),
        carom.Capsule(vec(0, 0.25), 0.125),
        hull,
    ]
    each = {
        "velocity": moves,
        "shape": shapes * 50,
        "mass": 1 + np.arange(200) % 3,
        "user_data": [2**64 - 1 - k for k in range(200)],
    }
    if in_bulk:
        world.add_bodies(starts, restitution=0.75, friction=0.125, **each)
    rows = []
    for k, hit in enumerate(level.cast_balls(starts, moves, 0.25)):
        if not in_bulk:
            own = {name: values[k] for name, values in each.items()}
            world.add_body(starts[k], restitution=0.75, friction=0.125, **own)
        mover = carom.Mover(carom.Ball(0.25), starts[k])
        mover.move(level, moves[k])
        wall = mover.wall
        rows.append([hit["fraction"], *hit["safe_position"], *hit["normal"]])
        rows.append(
            [wall.fraction if wall else 0, *mover.position, *(wall.normal if wall else vec())]
        )
    for _ in range(40):
        world.step(0.05)
    assert len(world.impacts) > 0
    rows += [[blow["impulse"], *blow["point"], *blow["normal"]] for blow in world.impacts]
    rows += np.column_stack([each["mass"], world.positions, world.velocities]).tolist()

    assert np.array(rows, np.float32).tobytes() == expected.tobytes()
    assert world.hash() == expected_hash
    assert world.save() == expected_snapshot
    assert world.get_user_data(world.bodies[3]) == 2**64 - 4
