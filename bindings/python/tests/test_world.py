import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import carom


def test_a_bullet_crosses_a_room_twice_in_one_step(vec, room):
    world = carom.World(room)
    bullet = world.add_body(vec(0, 1), velocity=vec(40), radius=1)
    world.step(1)
    assert_allclose(world.impacts["time"], [9 / 40, 27 / 40], 1e-5)
    assert world.impacts[["a", "b"]].tolist() == [(bullet, carom.NO_BODY)] * 2
    assert_allclose(world.get_position(bullet), vec(4, 1), atol=1e-4)
    assert (world.stats.impacts, world.stats.duration) == (2, 1)


def test_the_first_body_decides_the_dimensions(n, vec):
    world = carom.World()
    assert world.cast_ray(vec(), vec(1)) is None
    world.add_bodies([vec()])
    assert world.dimensions == n
    with pytest.raises(ValueError, match="position: expected shape"):
        world.add_body([0] * (5 - n))


def test_arrays_follow_the_order_of_addition(n, rng):
    world = carom.World(bounds=[-100] * n + [100] * n)
    positions = rng.uniform(-90, 90, (50, n)).astype(np.float32)
    ids = world.add_bodies(positions[:30], radius=0.01)
    world.remove_bodies(ids[:10])
    ids = np.concatenate([ids[10:], world.add_bodies(positions[30:], radius=0.01)])
    assert_array_equal(world.bodies, ids)
    assert_array_equal(world.positions, positions[10:])
    world.velocities = [1] * n
    world.set_velocities(ids[:1], [[1000] * n])
    world.step(1)
    assert world.departures[["body", "cause"]].tolist() == [(ids[0], "bounds")]
    assert ids[0] not in world
    assert len(world) == 39
    assert_allclose(world.positions, positions[11:] + 1, atol=1e-4)
    with pytest.raises(ValueError, match="read-only"):
        world.positions[0] = 0


def test_a_body_reads_back_as_it_was_given(n, vec):
    world = carom.World(dimensions=n)
    plain = {
        "kind": "kinematic", "mass": 3, "restitution": 0.5, "friction": 0.25, "damping": 2,
        "gravity_scale": -1, "response": "stop", "filter": carom.Filter(4, 6), "group": 9,
        "is_sensor": True, "reports_contacts": True, "user_data": 2**63 + 1, "never_sleeps": True,
    }  # fmt: skip
    single = world.add_body(vec(1), shape=carom.Box([1] * n), **plain)
    bulk = world.add_bodies(
        [vec(), vec(1)], shape=carom.Box([1] * n), **{k: [v, v] for k, v in plain.items()}
    )
    for body in single, bulk[1]:
        world.set_body(body, velocity=vec(0, 2))
        world.set_rotation(body, [0, 1, 0, 0][: 2 * n - 2])
        read = world.get_body(body)
        assert {name: getattr(read, name) for name in plain} == plain
        assert (read.position.tolist(), read.velocity.tolist()) == (vec(1), vec(0, 2))
        assert (read.shape.half.tolist(), read.rotation[1]) == ([1] * n, 1)
    hull = carom.Hull(np.eye(n))
    world.set_shape(single, hull)
    assert world.get_body(single).shape is hull


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_flat_array_of_rotations_is_an_angle_for_each(count):
    world, angles = carom.World(), np.arange(count) + 0.5
    turns = np.column_stack([np.cos(angles), np.sin(angles)])
    for given in angles, turns:
        ids = world.add_bodies(np.zeros((count, 2)), shape=carom.Box((2, 1)), rotation=given)
        assert_allclose([world.get_body(body).rotation for body in ids], turns, atol=1e-6)


def test_bodies_are_pushed_swept_and_shifted(vec):
    world = carom.World(gravity=vec())
    ball, lift = world.add_body(vec(), mass=2), world.add_body(vec(9), kind="kinematic")
    world.apply_impulse(ball, vec(0, 4))
    world.move_body(lift, vec(9, 5))
    world.step(1)
    world.shift_origin(vec(1, 1))
    assert world.positions.tolist() == [vec(-1, 1), vec(8, 4)]
    world.set_position(ball, vec())
    world.set_velocity(ball, vec())
    world.gravity = vec(0, -2)
    world.step(1)
    assert world.get_velocity(ball).tolist() == world.gravity.tolist() == vec(0, -2)


def test_events_come_in_time_order(n, vec):
    world = carom.World()
    zone = world.add_body(
        vec(5), kind="static", region=carom.Region.box([-1] * n + [1] * n), user_data=7
    )
    brick = world.add_body(vec(10), kind="static")
    bullet = world.add_body(vec(), velocity=vec(20), response="remove")
    rider = world.add_body(vec(), parent=bullet, offset=vec(0, 30))
    assert world.get_position(rider).tolist() == vec(0, 30)
    world.step(1)
    events = world.events
    assert events[["kind", "a", "b", "a_user_data"]].tolist() == [
        ("region_begin", zone, bullet, 7),
        ("region_end", zone, bullet, 7),
    ]
    assert_allclose(events["time"], [3.5 / 20, 6.5 / 20], 1e-4)
    assert world.departures[["body", "cause", "other"]].tolist() == [
        (bullet, "impact", brick),
        (rider, "parent", 0),
    ]


def test_queries_find_what_brute_force_does(n, rng, vec):
    centres, radii = rng.uniform(-9, 9, (300, n)), rng.uniform(0.1, 0.4, 300)
    world = carom.World()
    ids = world.add_bodies(centres, radius=radii)
    gaps = np.linalg.norm(centres - vec(10), axis=1) - radii
    assert_array_equal(world.query_shape(carom.Ball(12), vec(10)), ids[gaps <= 12])
    assert_array_equal(world.query_region(carom.Region([vec(1)], 0)), ids[centres[:, 0] <= radii])
    assert ids[5] in world.query_point(centres[5])
    first, second = np.argsort(gaps)[:2]
    assert world.find_nearest(vec(10)).distance == pytest.approx(gaps[first], abs=1e-5)
    assert world.find_nearest(vec(10), ignore=ids[first]).body == ids[second]
    assert world.find_nearest(vec(99), 1) is None
    assert world.collide_shape(carom.Ball(gaps[first] + 1e-3), vec(10))[0].body == ids[first]

    moves = (centres - vec(12))[:20]
    for size, hits in (
        (0, world.cast_rays(vec(12), moves)),
        (1, world.cast_shapes(carom.Ball(1), vec(12), moves)),
    ):
        for move, hit in zip(moves, hits, strict=True):
            along = (centres - vec(12)) @ move / np.linalg.norm(move)
            inside = (radii + size) ** 2 - ((centres - vec(12)) ** 2).sum(axis=1) + along**2
            entries = np.where(inside > 0, along - np.sqrt(np.abs(inside)), np.inf)
            one = (
                world.cast_shape(carom.Ball(1), vec(12), move)
                if size
                else world.cast_ray(vec(12), move)
            )
            assert one.body == hit["body"] == ids[entries.argmin()]


def test_a_copy_steps_to_the_same_bits(n, rng, room):
    world = carom.World(room, threads=2, broad="quadtree")
    world.add_bodies(rng.uniform(-9, 9, (100, n)), velocity=rng.normal(size=(100, n)))
    before, twins = world.hash(), [world.copy(), copy.copy(world), copy.deepcopy(world)]
    world.step(1)
    for twin in twins:
        assert twin.hash() == before != world.hash()
        twin.step(1)
        assert twin.hash() == world.hash()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"mass": [1, 1, 0, 0]}, "row 2: a mass"),
        ({"radius": [1, -1, 1, 1]}, "row 1: a radius"),
        ({"velocity": [(0, 0), (0, 0), (0, 0), (0, np.nan)]}, "velocity: row 3 has a NaN"),
        ({"velocity": (1, 0), "kind": ["dynamic"] * 3 + ["static"]}, "row 3: a static body"),
        ({"velocity": np.zeros((3, 2))}, r"velocity: expected shape \(4, 2\)"),
        ({"kind": ["static", "fixed", "static", "static"]}, "kind: row 1: expected one of"),
        ({"kind": 1}, "kind: expected one of"),
        ({"user_data": [0, 0, -1, 2**63]}, "user_data: row 2 is outside"),
        ({"parent": [0, 0, 0, 12345]}, "row 3: an id names nothing"),
        ({"shape": [carom.Ball(1)]}, "shape: expected one or 4"),
        ({"shape": [carom.Ball(1)] * 3 + [carom.Box((1, 1, 1))]}, "shape: row 3: a 3D Box"),
        ({"rotation": [0, 1, np.nan, 3]}, "rotation: row 2 has a NaN"),
        ({"parent": np.zeros(4)}, "parent: row 0 is not of an integer type"),
        ({"level": carom.Level.room([0, 0, 0, 1, 1, 1])}, "a 3D Level is no use in 2D"),
    ],
)
def test_one_bad_body_is_named_and_none_is_added(settings, message):
    world = carom.World()
    with pytest.raises(ValueError, match=message):
        world.add_bodies(np.zeros((4, 2)), **settings)
    assert len(world) == 0


def test_other_mistakes_are_explained():
    world = carom.World()
    ids = world.add_bodies([(0, 0), (5, 0), (9, 0)])
    world.remove_body(ids[1])
    for call in (
        world.get_positions,
        world.remove_bodies,
        lambda ids: world.set_positions(ids, (1, 1)),
    ):
        with pytest.raises(carom.Error, match="row 1: an id names nothing") as caught:
            call(ids)
        assert caught.value.status == "stale_id"
    assert world.positions.tolist() == [[0, 0], [9, 0]]
    with pytest.raises(ValueError, match="not of an integer type"):
        world.get_position(float(ids[0]))
    with pytest.raises(ValueError, match="bodies: expected integers, not a mask"):
        world.remove_bodies(world.positions[:, 0] > 1)
    assert not any(thing in world for thing in (None, -1, 2**64, "a"))
    with pytest.raises(ValueError, match="substeps: is out of range"):
        carom.World(substeps=0)
    with pytest.raises(TypeError, match="'position'"):
        world.add_bodies([(0, 0)], position=[(1, 1)])
    with pytest.raises(ValueError, match="duration"):
        world.step(-1)
    with pytest.raises(TypeError, match="'weight'"):
        world.add_body((0, 0), weight=1)
    with pytest.raises(TypeError, match="expected a Level"):
        carom.World(3)


def test_a_mover_climbs_a_step_and_ducks_under_a_roof():
    floor = [[(-9, 0), (2, 0)], [(2, 0), (2, 0.25)], [(2, 0.25), (9, 0.25)], [(6, 1.5), (9, 1.5)]]
    level = carom.Level(floor)
    tall, short = carom.Box((0.5, 1)), carom.Box((0.5, 0.5))
    mover = carom.Mover(tall, (0, 2), step_height=0.3)
    assert mover.floor is None
    mover.move(level, (0, -5))
    assert mover.floor.normal.tolist() == [0, 1]
    saved = copy.copy(mover)
    mover.move(level, (3, -0.1))
    assert mover.stepped
    mover.move(level, (5, -0.1))
    assert mover.wall.surface == 3
    assert {touch.surface for touch in mover.touches} == {2, 3}
    assert mover.reshape(level, short)
    mover.move(level, (2, -0.1))
    assert_allclose(mover.position, (7.5, 0.75), atol=0.01)
    assert not mover.reshape(level, tall)
    assert mover.shape is short
    saved.configure(step_height=0)
    saved.move(level, (3, -0.1))
    assert_allclose(saved.position, (1.5, 1), atol=0.01)


def test_a_mover_rides_a_lift_and_lists_every_sensor(n, vec):
    world = carom.World()
    lift = world.add_body(
        vec(0, -1), kind="kinematic", shape=carom.Box([50, 1, 50][:n]), velocity=vec(0, 1)
    )
    coins = world.add_bodies([vec(x, 0.5) for x in range(2, 22)], kind="static", is_sensor=True)
    mover = carom.Mover(carom.Ball(0.5), vec(0, 0.6))
    mover.move(world, vec(0, -1))
    mover.move(world, vec(30, -0.1))
    assert [crossing.body for crossing in mover.crossings] == coins.tolist()
    mover.move(world, vec(0, -0.1), 2)
    assert mover.floor.body == lift
    assert_allclose(mover.position, vec(30, 2.5), atol=0.01)
    assert not mover.crushed
    assert mover.reshape(world, carom.Ball(1))


def test_a_body_at_rest_sleeps_until_it_is_woken(vec, room):
    world = carom.World(room, gravity=vec(0, -10), crowd_limit=4)
    ball, restless = world.add_bodies(
        [vec(0, -9.4), vec(5, -9.4)], restitution=0, never_sleeps=[False, True]
    )

    def rest():
        for _ in range(200):
            world.step(1 / 60)
        return world.is_asleep(ball), world.is_asleep(restless), world.stats.sleeping_bodies

    assert rest() == (True, False, 1)
    world.wake_body(ball)
    assert not world.is_asleep(ball)
    world.allow_sleep = False
    assert rest() == (False, False, 0)
    assert not world.copy().allow_sleep
