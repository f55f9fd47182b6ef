"""Regions: convex sets of planes, for triggers and for culling."""

import math
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from ._arrays import (
    ArrayLike,
    Floats,
    Indices,
    check,
    floats,
    numbers,
    one_or_each,
    outwards,
    real,
    space_of,
    vector,
    vectors,
)
from ._library import SPACES, Error, Native, Space, locate, remake, spellings
from ._shapes import PoseLike, packed_pose
from ._structs import choice, unpacked

Placement: TypeAlias = Literal["outside", "crossing", "inside"]


@dataclass(frozen=True, slots=True, eq=False)
class ClippedSegment:
    """The part of a segment from the fraction `enter` to `leave`, and the points there."""

    enter: float
    leave: float
    start: Floats
    end: Floats


class Region(Native):
    """The points that lie behind or on each of up to 64 planes. It never changes.

    A point is behind a plane if its dot product with the normal is less than the offset.
    """

    def __init__(self, normals: ArrayLike, offsets: ArrayLike) -> None:
        given = numbers(normals, "normals")
        space = space_of(given, "normals", 2)
        planes = np.column_stack(
            [
                vectors(given, "normals", space),
                one_or_each(floats, offsets, "offsets", (), len(given)),
            ]
        )
        check(planes[:, :-1].any(axis=1), "normals", "is zero")
        self._make(space, "region_create", planes, len(planes))

    def _make(self, space: Space, function: str, *arguments: object) -> None:
        self._own(space, space.call(function, None, *arguments))

    def _recipe(self) -> tuple[object, ...]:
        planes = self.planes
        return self._space, "region_create", planes, len(planes)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @classmethod
    def _create(cls, space: Space, kind: str, *arguments: object) -> Self:
        return remake(cls, space, f"region_create_{kind}", *arguments)

    @classmethod
    def box(cls, box: ArrayLike) -> Self:
        """A box, as its minimum and then its maximum. Its sides may be infinite."""
        given = numbers(box, "box")
        return cls._create(space_of(given, "box", 1, 2), "box", outwards(given, "box", (None,)))

    @classmethod
    def turned_box(cls, half: ArrayLike, pose: PoseLike) -> Self:
        """A box of these half extents, turned about its centre."""
        space = space_of(numbers(half, "half"), "half", 1)
        return cls._create(
            space, "turned_box", vector(half, "half", space), packed_pose(pose, space)
        )

    @classmethod
    def polygon(cls, corners: ArrayLike, extrusion: ArrayLike | None = None) -> Self:
        """A convex polygon; in 3D, what it sweeps while it moves by `extrusion`."""
        space = space_of(numbers(corners, "corners"), "corners", 2)
        if (extrusion is None) != (space.dimensions == 2):
            raise ValueError("extrusion: a 3D polygon needs one, and a 2D polygon takes none")
        points = vectors(corners, "corners", space)
        sweep = [] if extrusion is None else [vector(extrusion, "extrusion", space)]
        return cls._create(space, "polygon", points, len(points), *sweep)

    @classmethod
    def view(
        cls,
        eye: ArrayLike,
        forward: ArrayLike,
        tangent: ArrayLike,
        *,
        up: ArrayLike | None = None,
        near_distance: float = 0.0,
        far_distance: float = math.inf,
    ) -> Self:
        """What an eye sees. `tangent` is that of half the angle of view.

        In 3D it needs `up`, and `tangent` may be two numbers: across, and up.
        """
        space = space_of(numbers(eye, "eye"), "eye", 1)
        if (up is None) != (space.dimensions == 2):
            raise ValueError("up: a 3D view needs one, and a 2D view takes none")
        view = space.zeros("view")
        view["eye"], view["forward"] = vector(eye, "eye", space), vector(forward, "forward", space)
        view["near_distance"] = real(near_distance, "near_distance")
        view["far_distance"] = real(far_distance, "far_distance", unbounded=True)
        if up is None:
            view["tangent"] = real(tangent, "tangent")
        else:
            view["up"] = vector(up, "up", space)
            view["tangent_across"], view["tangent_up"] = one_or_each(
                floats, tangent, "tangent", (), 2
            )
        return cls._create(space, "view", view)

    @classmethod
    def frustum(
        cls,
        view_projection: ArrayLike,
        depths: Literal["zero_to_one", "minus_one_to_one"] = "zero_to_one",
    ) -> Self:
        """What `view_projection @ (*point, 1)` maps into the clip volume: 3 by 3, or 4 by 4."""
        given = numbers(view_projection, "view_projection")
        if given.shape not in ((3, 3), (4, 4)):
            raise ValueError(f"view_projection: expected shape (3, 3) or (4, 4), not {given.shape}")
        columns = floats(given, "view_projection", given.shape).T.copy()
        depth_range = [choice(depths, "depths", "carom_depth_range")] if len(given) == 4 else []
        return cls._create(SPACES[len(given) - 1], "frustum", columns, *depth_range)

    def __repr__(self) -> str:
        return f"<{self.dimensions}D Region of {len(self.planes)} planes>"

    @property
    def planes(self) -> Floats:
        """A row for each plane: its normal, of unit length, and then its offset."""
        return self._space.listed("plane", "region_get_planes", self._handle)

    @property
    def bounds(self) -> Floats:
        """The least box that holds the region. Its sides may be infinite."""
        return self._space.get("bounds", "region_get_bounds", self._handle)

    def _classify(self, kind: str, *arguments: object) -> Placement:
        placement = self._space.get("i", f"region_classify_{kind}", self._handle, *arguments)
        return cast(Placement, spellings["carom_placement"][int(placement)])

    def classify_point(self, point: ArrayLike) -> Placement:
        """Says where a point lies. One on the boundary is inside."""
        return self._classify("point", vector(point, "point", self._space))

    def classify_ball(self, centre: ArrayLike, radius: float) -> Placement:
        """Says where a ball lies, by the region's true edges and corners."""
        return self._classify("ball", vector(centre, "centre", self._space), real(radius, "radius"))

    def classify_box(self, box: ArrayLike) -> Placement:
        """Says where a box lies."""
        return self._classify("box", outwards(box, "box", (2 * self.dimensions,)))

    def _cull(self, kind: str, *arrays: NDArray[Any]) -> Indices:
        def attempt(rows: slice) -> Indices:
            parts = [array[rows] for array in arrays]
            count = len(parts[0])
            return self._space.listed(
                "u4", f"region_cull_{kind}", self._handle, *parts, count, guess=count, is_long=True
            ).astype(np.intp)

        try:
            return attempt(slice(None))
        except Error as error:
            raise locate(error, len(arrays[0]), attempt) from None

    def cull_points(self, points: ArrayLike) -> Indices:
        """Lists, in rising order, the rows of the points that are not outside."""
        return self._cull("points", vectors(points, "points", self._space))

    def cull_balls(self, centres: ArrayLike, radii: ArrayLike) -> Indices:
        """The same for balls, with one radius or one for each."""
        points = vectors(centres, "centres", self._space)
        return self._cull("balls", points, one_or_each(floats, radii, "radii", (), len(points)))

    def cull_boxes(self, boxes: ArrayLike) -> Indices:
        """The same for boxes."""
        return self._cull("boxes", outwards(boxes, "boxes", (None, 2 * self.dimensions)))

    def clip_segment(self, start: ArrayLike, end: ArrayLike) -> ClippedSegment | None:
        """Finds the part of a segment that is in the region."""
        space = self._space
        ends = vector(start, "start", space), vector(end, "end", space)
        packed = space.get("clipped_segment", "region_clip_segment", self._handle, *ends)
        part = unpacked(space, "clipped_segment", packed)
        if not part["found"]:
            return None
        return ClippedSegment(part["enter"], part["leave"], part["from"], part["to"])

    def clip_polygon(self, corners: ArrayLike) -> Floats:
        """Lists the corners of the part of a polygon that is in the region."""
        points = vectors(corners, "corners", self._space)
        return self._space.listed(
            "vec", "region_clip_polygon", self._handle, points, len(points), is_long=True
        )
