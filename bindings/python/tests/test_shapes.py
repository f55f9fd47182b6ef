import numpy as np
import pytest
from numpy.testing import assert_allclose

import carom


def test_a_ball_and_a_box_are_as_far_apart_as_arithmetic_says(n, rng, vec):
    box, ball = carom.Box([1] * n, radius=0.25), carom.Ball(0.5)
    for centre in rng.uniform(1, 2, (40, n)):
        distance = np.linalg.norm(centre - 1) - 0.75
        assert carom.shapes_distance(box, vec(), ball, centre).distance == pytest.approx(
            distance, abs=1e-5
        )
        assert carom.shapes_overlap(box, vec(), ball, centre) == (distance <= 0)
        manifold = carom.shapes_collide(box, vec(), ball, centre)
        assert (manifold.depths.tolist() if manifold else []) == pytest.approx(
            [-distance] * int(distance <= 0), abs=1e-5
        )


def test_moving_shapes_meet(n, vec):
    capsule = carom.Capsule(vec(0, 1), 1)
    assert carom.shapes_meet(capsule, vec(), vec(4), carom.Ball(1), vec(6), vec(-4)).fraction == 0.5
    assert carom.shapes_meet(capsule, vec(), vec(), carom.Ball(1), vec(6), vec(1)) is None
    assert capsule.cast_ray(vec(), vec(0, 4), vec(0, -4)).point.tolist() == vec(0, 2)
    assert capsule.contains(vec(), vec(0, 2))
    assert capsule.get_bounds(vec(1)).tolist() == [0, -2, -1][:n] + [2, 2, 1][:n]


def test_a_hull_is_made_of_the_outer_points(n, rng):
    points = rng.normal(size=(60, n)).astype(np.float32)
    hull = carom.Hull(points)
    vertices, faces = hull.vertices, hull.faces
    assert len(vertices) - len(hull.edges) + (len(faces) if n == 3 else 2) == 2
    for normal, corners in faces:
        assert_allclose(vertices[corners] @ normal, (points @ normal).max(), atol=1e-5)


def test_a_region_culls_as_brute_force_does(n, rng):
    normals, points = rng.normal(size=(7, n)), rng.uniform(-3, 3, (500, n))
    region = carom.Region(normals, 2)
    assert (
        region.cull_points(points).tolist()
        == np.flatnonzero((points @ normals.T <= 2).all(axis=1)).tolist()
    )
    cube = carom.Region.box([-1] * n + [1] * n)
    outside = np.maximum(np.abs(points) - 1, 0)
    assert (
        cube.cull_balls(points, 0.5).tolist()
        == np.flatnonzero(np.linalg.norm(outside, axis=1) <= 0.5).tolist()
    )
    boxes = np.hstack([points - 0.5, points + 0.5])
    assert cube.cull_boxes(boxes).tolist() == np.flatnonzero(outside.max(axis=1) <= 0.5).tolist()
    with pytest.raises(ValueError, match="row 321: a radius is negative"):
        cube.cull_balls(points, np.where(np.arange(500) >= 321, -1, 1))


def test_regions_of_each_kind(n, vec):
    cube = [-1] * n + [1] * n
    square = [(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1)]
    shifted = np.eye(n + 1)
    shifted[0, n] = -5
    assert_allclose(carom.Region.turned_box([1] * n, vec()).bounds, cube, atol=1e-5)
    prism = carom.Region.polygon(np.array(square)[:, :n], (0, 0, 2) if n == 3 else None)
    assert_allclose(prism.bounds, cube, atol=1e-5)
    assert_allclose(
        carom.Region.frustum(shifted, "minus_one_to_one").bounds,
        np.add(cube, vec(5) * 2),
        atol=1e-5,
    )
    view = carom.Region.view(vec(), vec(1), 0.5, up=(0, 0, 1) if n == 3 else None, near_distance=1)
    assert [view.classify_point(vec(10, y)) for y in (4, 6)] == ["inside", "outside"]
    assert view.classify_ball(vec(10, 5), 1) == view.classify_box(cube) == "crossing"
    assert prism.planes.shape == (2 * n, n + 1)
    part = prism.clip_segment(vec(-2), vec(2))
    assert (part.enter, part.leave, part.end.tolist()) == (0.25, 0.75, vec(1))
    assert prism.clip_segment(vec(2), vec(3)) is None
    assert len(prism.clip_polygon([vec(), vec(9), vec(0, 9)])) == 4


def test_bad_shapes_are_refused():
    with pytest.raises(ValueError, match="negative"):
        carom.Box((1, -1))
    with pytest.raises(ValueError, match="a 3D Hull is no use in 2D"):
        carom.Hull(np.eye(3)).get_bounds((0, 0))
    with pytest.raises(TypeError, match="expected a Ball"):
        carom.shapes_overlap(1, (0, 0), carom.Ball(1), (0, 0))
