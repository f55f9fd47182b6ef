"""What only 3D has: lone triangles with boundaries, and decals."""

from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from ._arrays import ArrayLike, Floats, check, real, vector
from ._level import Level
from ._level_records import Hit
from ._library import SPACES, handle_of, lent
from ._structs import Filter, fill, make_def, naming, record

_SPACE = SPACES[3]


@dataclass(frozen=True, slots=True, eq=False)
class Crossing:
    """How a moving point crosses a triangle's plane.

    It `hits` if that is within all three boundaries; bit k of `beyond` is set if it is outside
    boundary k. `bounced` and `slid` are the rest of the move, to be made from `safe_position`.
    """

    hits: bool
    beyond: int
    fraction: float
    point: Floats
    normal: Floats
    safe_position: Floats
    bounced: Floats
    slid: Floats


class Triangle:
    """A triangle with a boundary plane upright on each edge. Edge k starts at corner k."""

    def __init__(self, a: ArrayLike, b: ArrayLike, c: ArrayLike) -> None:
        corners = vector(a, "a", _SPACE), vector(b, "b", _SPACE), vector(c, "c", _SPACE)
        self._packed = _SPACE.get("triangle", "triangle_make", *corners)

    def __repr__(self) -> str:
        return f"Triangle({str(self.corners.tolist())[1:-1]})"

    @property
    def corners(self) -> Floats:
        """The three corners."""
        return self._packed["corners"].copy()

    @property
    def centre(self) -> Floats:
        """Their mean."""
        return self._packed["centre"].copy()

    @property
    def normal(self) -> Floats:
        """Of the front, from which the corners run anticlockwise; zero if they are in line."""
        return self._packed["normal"].copy()

    @property
    def boundary_normals(self) -> Floats:
        """For each edge, in the triangle's plane and pointing out of it."""
        return self._packed["boundary_normals"].copy()

    def cross(self, start: ArrayLike, move: ArrayLike) -> Crossing | None:
        """Follows a point from either side. Gives None if it does not cross the plane."""
        path = vector(start, "start", _SPACE), vector(move, "move", _SPACE)
        crossing = _SPACE.get("crossing", "triangle_cross", self._packed, *path)
        return record(Crossing, _SPACE, "crossing", crossing) if crossing["crosses_plane"] else None


class DecalSettings(TypedDict, total=False):
    """`offset` lifts a decal off the surface. It stops at a fold with a cosine under
    `min_fold_cosine` (-1), and may lie on or beside `max_triangles` (65,536).
    """

    min_fold_cosine: float
    offset: float
    filter: Filter
    max_triangles: int
    indexed: bool


class Decal:
    """A rectangle laid on a 3D level as a sticker would be, as a mesh that is ready to draw.

    It is centred on a hit on that level, which may be a row of a batch, or on the level's nearest
    point to a point. Its height runs along `up`, as nearly as the surface allows.
    """

    positions: Floats
    normals: Floats
    uvs: Floats
    indices: NDArray[np.uint32]
    """Three vertices for each triangle."""
    surfaces: NDArray[np.uint32]
    """For each triangle, the level's that it lies on."""

    def __init__(
        self,
        level: Level,
        at: Hit | np.void | ArrayLike,
        up: ArrayLike,
        width: float,
        height: float,
        **settings: Unpack[DecalSettings],
    ) -> None:
        packed = make_def(_SPACE, "decal_def", DecalSettings, settings)
        scene = handle_of(level, Level, _SPACE)
        if isinstance(at, np.void):
            check(at["found"], "at", "is a miss")
            at = record(Hit, _SPACE, "hit", at)
        if isinstance(at, Hit):
            function, place = "decal_create_at_hit", _packed_hit(at)
        else:
            function, place = "decal_create", vector(at, "at", _SPACE)
        frame = vector(up, "up", _SPACE), real(width, "width"), real(height, "height")
        with level._reader(), naming(settings):
            decal = _SPACE.call(function, packed, scene, place, *frame, is_long=True)

        mesh = _SPACE.fetched("decal_mesh", "decal_get_mesh", decal)
        layout, count = _SPACE.dtype("decal_vertex"), int(mesh["triangle_count"])
        vertices = lent(int(mesh["vertices"]), int(mesh["vertex_count"]), layout).copy()
        self.positions, self.normals = vertices["position"].copy(), vertices["normal"].copy()
        self.uvs = np.column_stack([vertices["u"], vertices["v"]])
        self.indices = lent(int(mesh["indices"]), count, np.dtype("3u4")).copy()
        self.surfaces = lent(int(mesh["surfaces"]), count, np.dtype("u4")).copy()

    def __repr__(self) -> str:
        return f"<Decal of {len(self.indices)} triangles>"


def _packed_hit(hit: Hit) -> NDArray[Any]:
    packed = _SPACE.zeros("hit")
    values = {name: getattr(hit, name) for name in Hit.__annotations__}
    fill(_SPACE, "hit", packed, values | {"found": True})
    return packed
