"""Questions about a world's bodies and levels together."""

import math
from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

from numpy.typing import NDArray

from ._arrays import ArrayLike, Floats, Ids, Integer, Records, numbers, paths, real, vector
from ._bodies import Bodies
from ._library import Space, handle_of
from ._region import Region
from ._shapes import PoseLike, Shape, packed_shape, placed, position_of
from ._structs import Filter, make_def, packed_rotation, record, record_if_found


class QuerySettings(TypedDict, total=False):
    """What a query looks at: by default, everything solid.

    It meets what a body with this `filter` and `group` would, less the body to `ignore` and its
    riders. With `sensors` it also meets those, and bodies whose response is to pass.
    """

    filter: Filter
    group: int
    ignore: Integer
    sensors: bool


@dataclass(frozen=True, slots=True, eq=False)
class WorldHit:
    """Where a cast first touches something. `surface` is NO_INDEX unless that is a level."""

    started_inside: bool
    fraction: float
    point: Floats
    normal: Floats
    face_normal: Floats
    safe_position: Floats
    body: int
    user_data: int
    surface: int
    tag: int


@dataclass(frozen=True, slots=True, eq=False)
class WorldContact:
    """How far a shape is from one body or surface; `distance` is negative for an overlap."""

    distance: float
    point: Floats
    normal: Floats
    body: int
    user_data: int
    surface: int
    tag: int


class Queries(Bodies):
    """The part of `World` that answers questions. NO_BODY stands for the world's own level."""

    def _asking(self, query: QuerySettings, *arguments: object) -> tuple[object, ...]:
        return self._handle, *arguments, make_def(self._space, "query_def", QuerySettings, query)

    def _cast(self, function: str, query: QuerySettings, *arguments: object) -> WorldHit | None:
        hit = self._space.get("world_hit", f"world_{function}", *self._asking(query, *arguments))
        return record_if_found(WorldHit, self._space, "world_hit", hit)

    def _list(
        self, kind: str, function: str, query: QuerySettings, *arguments: object
    ) -> NDArray[Any]:
        asked = self._asking(query, *arguments)
        return self._space.listed(kind, f"world_{function}", *asked, is_long=True)

    def _space_for_pose(self, pose: PoseLike) -> Space:
        return self._space_for(position_of(pose), "position")

    def cast_ray(
        self, start: ArrayLike, move: ArrayLike, **query: Unpack[QuerySettings]
    ) -> WorldHit | None:
        """Finds the first thing that a ray touches after leaving its start."""
        with self._lock:
            space = self._space_for(start, "start")
            ray = vector(start, "start", space), vector(move, "move", space)
            return self._cast("cast_ray", query, *ray)

    def cast_shape(
        self, shape: Shape, start: PoseLike, move: ArrayLike, **query: Unpack[QuerySettings]
    ) -> WorldHit | None:
        """Finds where a moving shape first touches something, with all else still."""
        with self._lock:
            space = self._space_for_pose(start)
            way = vector(move, "move", space)
            return self._cast("cast_shape", query, *placed(shape, start, space), way)

    def _cast_many(
        self,
        shape: Shape | None,
        rotation: ArrayLike | None,
        starts: ArrayLike,
        moves: ArrayLike,
        query: QuerySettings,
    ) -> Records:
        given = numbers(starts, "starts")
        with self._lock:
            space = self._space_for(given, "starts", 1 if given.ndim == 1 and given.size else 2)
            rays = paths(given, moves, space)
            hits = space.zeros("world_hit", len(rays[0]))
            packed = None if shape is None else packed_shape(shape, space)
            asked = self._asking(query, packed, packed_rotation(rotation, space), *rays, len(hits))
            space.call("world_cast_each", *asked, hits, is_long=True)
        return hits

    def cast_rays(
        self, starts: ArrayLike, moves: ArrayLike, **query: Unpack[QuerySettings]
    ) -> Records:
        """Casts a batch of rays, which may share one start or one move.

        The result has the fields of `WorldHit`, and `found`.
        """
        return self._cast_many(None, None, starts, moves, query)

    def cast_shapes(
        self,
        shape: Shape,
        starts: ArrayLike,
        moves: ArrayLike,
        *,
        rotation: ArrayLike | None = None,
        **query: Unpack[QuerySettings],
    ) -> Records:
        """The same for one shape along many paths."""
        return self._cast_many(shape, rotation, starts, moves, query)

    def query_shape(self, shape: Shape, pose: PoseLike, **query: Unpack[QuerySettings]) -> Ids:
        """Lists, by rising id, the bodies that a shape overlaps or touches."""
        with self._lock:
            where = placed(shape, pose, self._space_for_pose(pose))
            return self._list("u8", "query_shape", query, *where)

    def query_point(self, point: ArrayLike, **query: Unpack[QuerySettings]) -> Ids:
        """The same for a point."""
        with self._lock:
            where = vector(point, "point", self._space_for(point, "point"))
            return self._list("u8", "query_point", query, where)

    def query_region(self, region: Region, **query: Unpack[QuerySettings]) -> Ids:
        """Lists, by rising id, the bodies other than levels that are not outside a region."""
        with self._lock:
            if isinstance(region, Region):
                self._space_for((0,) * region.dimensions, "region")
            return self._list("u8", "query_region", query, handle_of(region, Region, self._space))

    def find_nearest(
        self, point: ArrayLike, range: float = math.inf, **query: Unpack[QuerySettings]
    ) -> WorldContact | None:
        """Finds the body or surface that is nearest to a point, within `range`."""
        with self._lock:
            space = self._space_for(point, "point")
            reach = vector(point, "point", space), real(range, "range", unbounded=True)
            nearest = space.zeros("world_contact")
            found = space.get("?", "world_find_nearest", *self._asking(query, *reach), nearest)
        return record(WorldContact, space, "world_contact", nearest) if found else None

    def collide_shape(
        self, shape: Shape, pose: PoseLike, **query: Unpack[QuerySettings]
    ) -> list[WorldContact]:
        """Lists a shape's contacts, deepest first. Faces in one plane share a contact."""
        with self._lock:
            space = self._space_for_pose(pose)
            contacts = self._list(
                "world_contact", "collide_shape", query, *placed(shape, pose, space)
            )
        return [record(WorldContact, space, "world_contact", contact) for contact in contacts]
