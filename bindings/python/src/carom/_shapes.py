"""Convex shapes, and tests between two of them.

Every normal is of unit length, and leads from the first shape towards the second.
"""

from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import ArrayLike, Floats, Indices, check, numbers, real, space_of, vector, vectors
from ._library import Native, Space, choices, handle_of
from ._structs import packed_rotation, record, record_if_found


@dataclass(frozen=True, slots=True, eq=False)
class Pose:
    """Where a shape stands: turned about its own origin, which is then put at `position`.

    A rotation is an angle in radians or (cos, sin) in 2D, and a quaternion (x, y, z, w) in 3D.
    Wherever a pose is asked for, a bare position will do.
    """

    position: ArrayLike
    rotation: ArrayLike | None = None


PoseLike: TypeAlias = Pose | ArrayLike


def position_of(pose: PoseLike) -> ArrayLike:
    """The position, whether or not it comes with a rotation."""
    return pose.position if isinstance(pose, Pose) else pose


def packed_pose(pose: PoseLike, space: Space) -> NDArray[Any]:
    """A pose for C."""
    packed = space.zeros("pose")
    packed["position"] = vector(position_of(pose), "position", space)
    if isinstance(pose, Pose):
        packed["rotation"] = packed_rotation(pose.rotation, space)
    return packed


def _space_of_pose(pose: PoseLike) -> Space:
    return space_of(numbers(position_of(pose), "position"), "position", 1)


@dataclass(frozen=True, slots=True, eq=False)
class Meeting:
    """Where two moving things meet. If they `started_inside` each other, `normal` parts them."""

    started_inside: bool
    fraction: float
    point: Floats
    normal: Floats


@dataclass(frozen=True, slots=True, eq=False)
class Gap:
    """The closest points of two shapes; or the deepest, if `distance` is negative."""

    distance: float
    normal: Floats
    on_first: Floats
    on_second: Floats


@dataclass(frozen=True, slots=True, eq=False)
class Manifold:
    """How two shapes overlap. The points are on the first shape, and the deepest comes first."""

    depth: float
    normal: Floats
    points: Floats
    depths: Floats


def unpacked_manifold(space: Space, item: Any) -> Manifold:
    """A manifold from C, with only the points that it has."""
    lists = {name: item[name][: item["count"]].copy() for name in ("points", "depths")}
    return record(Manifold, space, "manifold", item, **lists)


class Shape:
    """A point, segment, box or hull, and everything within `radius` of it. It never changes."""

    _kind: str
    _half: Floats | None = None

    def __init__(self, radius: float) -> None:
        self._radius = real(radius, "radius")
        if self._radius < 0:
            raise ValueError("radius: is negative")

    @property
    def radius(self) -> float:
        """How far the shape reaches past its core."""
        return self._radius

    def _pack(self, space: Space) -> NDArray[Any]:
        packed = space.zeros("shape")
        packed["kind"] = choices["carom_shape_kind"][self._kind]
        packed["radius"] = self._radius
        if self._half is not None:
            if len(self._half) != space.dimensions:
                name = type(self).__name__
                raise ValueError(f"a {len(self._half)}D {name} is no use in {space.dimensions}D")
            packed["half"] = self._half
        return packed

    def __repr__(self) -> str:
        half = "" if self._half is None else f"{self._half.tolist()}, "
        return f"{type(self).__name__}({half}radius={self._radius})"

    def get_bounds(self, pose: PoseLike) -> Floats:
        """The least box that holds the shape."""
        space = _space_of_pose(pose)
        return space.get("bounds", "shape_get_bounds", *placed(self, pose, space))

    def contains(self, pose: PoseLike, point: ArrayLike) -> bool:
        """Says whether a point is in the shape or on its surface."""
        space = _space_of_pose(pose)
        where = vector(point, "point", space)
        return bool(space.get("?", "shape_contains", *placed(self, pose, space), where))

    def cast_ray(self, pose: PoseLike, start: ArrayLike, move: ArrayLike) -> Meeting | None:
        """Finds where a ray first enters the shape. One that only grazes it misses."""
        space = _space_of_pose(pose)
        ray = vector(start, "start", space), vector(move, "move", space)
        meeting = space.get("meeting", "shape_cast_ray", *placed(self, pose, space), *ray)
        return record_if_found(Meeting, space, "meeting", meeting)


def packed_shape(shape: object, space: Space) -> NDArray[Any]:
    """A shape for C. It points into a hull, so `shape` must outlive it."""
    if not isinstance(shape, Shape):
        raise TypeError(f"expected a Ball, Capsule, Box or Hull, not {type(shape).__name__}")
    return shape._pack(space)


def placed(shape: Shape, pose: PoseLike, space: Space) -> tuple[NDArray[Any], NDArray[Any]]:
    """The two arguments that stand a shape somewhere."""
    return packed_shape(shape, space), packed_pose(pose, space)


class Ball(Shape):
    """A disc or a sphere."""

    _kind = "ball"


class _Stretched(Shape):
    _half: Floats

    def __init__(self, half: ArrayLike, radius: float) -> None:
        super().__init__(radius)
        given = numbers(half, "half")
        self._half = vector(given, "half", space_of(given, "half", 1))

    @property
    def half(self) -> Floats:
        """The way from the centre to a corner of the core, or to an end of it."""
        return self._half.copy()


class Capsule(_Stretched):
    """All within `radius` of the segment from `-half` to `half`."""

    _kind = "capsule"


class Box(_Stretched):
    """A box of these half extents, rounded by a further `radius`."""

    _kind = "box"

    def __init__(self, half: ArrayLike, radius: float = 0.0) -> None:
        super().__init__(half, radius)
        check(self._half >= 0, "half", "has a negative extent", has_rows=False)


@dataclass(frozen=True, slots=True)
class HullStats:
    """`dimensions` is 0 for a point, 1 for a segment, 2 for a polygon and 3 for a polyhedron."""

    dimensions: int
    vertices: int
    edges: int
    faces: int
    bytes: int


class Hull(Shape, Native):
    """The convex hull of some points, rounded by a further `radius`. It may have 128 corners."""

    _kind = "hull"

    def __init__(self, points: ArrayLike, radius: float = 0.0) -> None:
        super().__init__(radius)
        given = numbers(points, "points")
        space = space_of(given, "points", 2)
        self._make(space, vectors(given, "points", space))

    def _make(self, space: Space, points: Floats) -> None:
        self._own(space, space.call("hull_create", None, points, len(points), is_long=True))
        self._points = points

    def _recipe(self) -> tuple[object, ...]:
        return self._space, self._points

    def _rounded_by(self, radius: float) -> Self:
        """The same object of the library's, with that radius."""
        if np.float32(self._radius) == radius:
            return self
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _radius=radius)
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _pack(self, space: Space) -> NDArray[Any]:
        packed = super()._pack(space)
        packed["hull"] = _core.address(handle_of(self, Hull, space))
        return packed

    def __repr__(self) -> str:
        return f"Hull({self.vertices.tolist()}, radius={self._radius})"

    @property
    def stats(self) -> HullStats:
        """The counts of its parts and bytes."""
        stats = self._space.fetched("hull_stats", "hull_get_stats", self._handle)
        return record(HullStats, self._space, "hull_stats", stats)

    @property
    def vertices(self) -> Floats:
        """The corners, each one of the points given. In 2D they run anticlockwise."""
        return self._space.listed("vec", "hull_get_vertices", self._handle)

    @property
    def edges(self) -> Indices:
        """For each edge, the two vertices that it joins."""
        ends = [
            self._space.get("2u4", "hull_get_edge", self._handle, k)
            for k in range(self.stats.edges)
        ]
        return np.array(ends, np.intp).reshape(-1, 2)

    @property
    def faces(self) -> list[tuple[Floats, Indices]]:
        """For each face, its outward normal and its vertices, anticlockwise from outside."""
        faces = []
        for face in range(self.stats.faces):
            normal = self._space.zeros("vec")
            corners = self._space.listed("u4", "hull_get_face", self._handle, face, normal)
            faces.append((normal, corners.astype(np.intp)))
        return faces


def _compare(
    kind: str, test: str, first: Shape, first_pose: PoseLike, second: Shape, second_pose: PoseLike
) -> tuple[Space, NDArray[Any]]:
    space = _space_of_pose(first_pose)
    both = *placed(first, first_pose, space), *placed(second, second_pose, space)
    return space, space.get(kind, test, *both)


def shapes_overlap(
    first: Shape, first_pose: PoseLike, second: Shape, second_pose: PoseLike
) -> bool:
    """Says whether two shapes overlap or touch."""
    return bool(_compare("?", "shapes_overlap", first, first_pose, second, second_pose)[1])


def shapes_distance(
    first: Shape, first_pose: PoseLike, second: Shape, second_pose: PoseLike
) -> Gap:
    """Finds the distance between two shapes, and their closest points."""
    space, gap = _compare("gap", "shapes_distance", first, first_pose, second, second_pose)
    return record(Gap, space, "gap", gap)


def shapes_collide(
    first: Shape, first_pose: PoseLike, second: Shape, second_pose: PoseLike
) -> Manifold | None:
    """Finds the normal, the depth and the points of contact, if two shapes touch."""
    space, manifold = _compare("manifold", "shapes_collide", first, first_pose, second, second_pose)
    return unpacked_manifold(space, manifold) if manifold["count"] else None


def shapes_meet(
    first: Shape,
    first_pose: PoseLike,
    first_move: ArrayLike,
    second: Shape,
    second_pose: PoseLike,
    second_move: ArrayLike,
) -> Meeting | None:
    """Finds the time of impact of two shapes that move without turning."""
    space = _space_of_pose(first_pose)
    one = *placed(first, first_pose, space), vector(first_move, "first_move", space)
    other = *placed(second, second_pose, space), vector(second_move, "second_move", space)
    meeting = space.get("meeting", "shapes_meet", *one, *other)
    return record_if_found(Meeting, space, "meeting", meeting)
