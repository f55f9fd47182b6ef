"""Levels: fixed walls or triangles, and questions about them."""

import math
import os
from functools import partial
from typing import Any, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from . import _files
from ._arrays import (
    ArrayLike,
    Floats,
    Indices,
    Integer,
    Records,
    check,
    check_boxes,
    floats,
    integer,
    integers,
    numbers,
    one_or_each,
    outwards,
    paths,
    real,
    selection,
    space_of,
    vector,
    vectors,
)
from ._constants import SURFACE_DISABLED, SURFACE_ONE_WAY
from ._files import LevelFile, LoadSettings
from ._level_records import Fill, Hit, LevelContact, LevelSettings, LevelStats, Nearest, Surface
from ._library import SPACES
from ._picture import Picture, draw
from ._shapes import PoseLike, Shape, packed_shape, placed, unpacked_manifold
from ._sharing import Shared
from ._structs import (
    Filter,
    make_def,
    naming,
    packed_filter,
    packed_rotation,
    record,
    record_if_found,
)

# Bit k of a corner's number says which end of axis k it is at. The fronts face inwards.
_ROOM_WALLS = [(0, 1), (1, 3), (3, 2), (2, 0)]
_ROOM_SIDES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
_ROOM_TRIANGLES = [half for a, b, c, d in _ROOM_SIDES for half in ((a, b, c), (a, c, d))]


class Level(Shared):
    """Fixed surfaces, which are walls in 2D and triangles in 3D. Many worlds may share one.

    `indices` has a row of two vertices for each wall, or three for each triangle. Without it,
    `vertices` has the surfaces' own corners, in the shape (n, 2, 2) or (n, 3, 3).

    A cast is a start and a move. It gives None for a miss; a batch gives a structured array with
    the fields of `Hit` and `found`. A filter of None passes all.
    """

    file: LevelFile | None = None
    """What the file held, if the level was loaded."""

    def __init__(
        self,
        vertices: ArrayLike,
        indices: ArrayLike | None = None,
        **settings: Unpack[LevelSettings],
    ) -> None:
        given = numbers(vertices, "vertices")
        if indices is None and given.shape[1:] not in ((2, 2), (3, 3)):
            raise ValueError(
                f"vertices: with no indices, expected shape (n, 2, 2) or (n, 3, 3), "
                f"not {given.shape}"
            )
        if indices is None:
            given = floats(given, "vertices", given.shape).reshape(-1, given.shape[-1])
            indices = np.arange(len(given)).reshape(-1, given.shape[-1])
        space = space_of(given, "vertices", 2)
        points = vectors(given, "vertices", space)
        surfaces = integers(indices, "indices", (None, space.dimensions), np.uint32)
        check(surfaces < len(points), "indices", f"is past the {len(points)} vertices")

        plain: dict[str, Any] = dict(settings)
        lists = {
            name: one_or_each(partial(integers, dtype=np.uint32), values, name, (), len(surfaces))
            for name in ("flags", "categories", "tags")
            if (values := plain.pop(name, None)) is not None
        }
        if "flags" in lists:
            unknown = lists["flags"] & ~np.uint32(SURFACE_ONE_WAY | SURFACE_DISABLED)
            check(unknown == 0, "flags", "has an unknown flag")
        packed = make_def(space, "level_def", LevelSettings, plain)
        for name, values in lists.items():
            packed[name] = values.ctypes.data
        arrays = points, len(points), surfaces, len(surfaces)
        with naming(plain):
            self._own(space, space.call("level_create", packed, *arrays, is_long=True))
        self._settings = plain

    def _make(self, corners: Floats, settings: LevelSettings) -> None:
        Level.__init__(self, corners, **settings)

    def _recipe(self) -> tuple[object, ...]:
        surfaces = self._list("surface", "list_surfaces", 0, guess=self.stats.surfaces)
        names = {"flags": "flags", "categories": "category", "tags": "tag"}
        lists = {setting: surfaces[field] for setting, field in names.items()}
        return surfaces["corners"], self._settings | lists

    @staticmethod
    def room(box: ArrayLike) -> "Level":
        """The hollow inside of a box, which is given as its minimum and then its maximum."""
        n = space_of(numbers(box, "box"), "box", 1, 2).dimensions
        ends = floats(box, "box", (2 * n,))
        check_boxes(ends, "box")
        corners = [[ends[(corner >> k & 1) * n + k] for k in range(n)] for corner in range(2**n)]
        return Level(corners, _ROOM_WALLS if n == 2 else _ROOM_TRIANGLES, fill="hollow")

    @staticmethod
    def load(path: str | os.PathLike[str], **settings: Unpack[LoadSettings]) -> "Level":
        """Reads a Tiled map, a mesh, a Doom WAD or CSV walls, as the extension says."""
        return Level._of_file(_files.read(os.fsdecode(path), None, settings))

    @staticmethod
    def parse(name: str, data: bytes, **settings: Unpack[LoadSettings]) -> "Level":
        """The same from memory. `name` stands for the path."""
        return Level._of_file(_files.read(name, bytes(memoryview(data)), settings))

    @staticmethod
    def _of_file(file: LevelFile) -> "Level":
        level = Level(
            file.vertices,
            file.indices,
            fill=cast(Fill, file.fill),
            flags=file.flags,
            categories=file.categories,
            tags=file.tags,
        )
        level.file = file
        return level

    def __repr__(self) -> str:
        return f"<{self.dimensions}D Level of {self.stats.surfaces} surfaces>"

    def _repr_svg_(self) -> str:
        return self.picture().svg

    def picture(self, title: str | None = None, *, up: ArrayLike | None = None) -> Picture:
        """Draws the enabled surfaces and the spawns. `up` is the file's, or else +y."""
        corners = self._list_surfaces()["corners"]
        edges = corners if self.dimensions == 2 else corners[:, [[0, 1], [1, 2], [2, 0]]]
        file = self.file
        if title is None and file:
            title = " ".join(filter(None, [os.path.basename(file.path), file.map]))
        return draw(
            {"surface": edges.reshape(-1, 2, self.dimensions)},
            repr(self)[1:-1] if title is None else title,
            self._up() if up is None else vector(up, "up", self._space),
            file.spawns if file else [],
            solids=self._solids(),
        )

    def _solids(self) -> list[NDArray[Any]]:
        """The polygons to shade in a picture, as arrays of shape (n, corners, 2)."""
        return []

    def _up(self) -> Floats:
        return self.file.up if self.file else np.eye(self.dimensions, dtype=np.float32)[1]

    def _list_surfaces(self) -> NDArray[Any]:
        guess = min(self.stats.surfaces, 1 << 20)
        return self._list("surface", "list_surfaces", SURFACE_DISABLED, guess=guess)

    def _get(self, kind: str, function: str, *arguments: object) -> NDArray[Any]:
        return self._space.get(kind, f"level_{function}", self._handle, *arguments)

    def _list(self, kind: str, function: str, *arguments: object, guess: int = 32) -> NDArray[Any]:
        with self._reader():
            return self._space.listed(
                kind, f"level_{function}", self._handle, *arguments, guess=guess, is_long=True
            )

    def _path(self, start: ArrayLike, move: ArrayLike) -> tuple[Floats, Floats]:
        return vector(start, "start", self._space), vector(move, "move", self._space)

    def _cast(self, function: str, *arguments: object) -> Hit | None:
        return record_if_found(Hit, self._space, "hit", self._get("hit", function, *arguments))

    def _cast_many(self, count: int, function: str, *arguments: object) -> Records:
        hits = self._space.zeros("hit", count)
        with self._reader(), naming(["threads"]):
            self._space.call(f"level_{function}", self._handle, *arguments, hits, is_long=True)
        return hits

    @property
    def stats(self) -> LevelStats:
        """The counts of surfaces, leaves and bytes."""
        stats = self._space.fetched("level_stats", "level_get_stats", self._handle)
        return record(LevelStats, self._space, "level_stats", stats)

    @property
    def bounds(self) -> Floats:
        """The minimum and then the maximum of the surfaces."""
        return self._get("bounds", "get_bounds")

    def hash(self) -> int:
        """A hash of the surfaces or cells as they are now, by which a snapshot names the level."""
        return int(self._space.ask("level_hash", self._handle))

    def get_surface(self, index: Integer) -> Surface:
        """Reads a surface, whether or not it is enabled."""
        surface = self._get("surface", "get_surface", integer(index, "index"))
        return record(Surface, self._space, "surface", surface)

    def set_enabled(self, surfaces: ArrayLike, enabled: bool) -> None:
        """Switches one surface or many off or on, as for a door. It waits for any step to end."""
        listed = selection(surfaces, "surfaces")
        check(listed < self.stats.surfaces, "surfaces", "names no surface")
        with self._editing():
            self._space.call("level_set_enabled", self._handle, listed, len(listed), bool(enabled))

    def cast_ray(
        self, start: ArrayLike, move: ArrayLike, filter: Filter | None = None
    ) -> Hit | None:
        """Finds the first surface that a ray touches after leaving its start."""
        return self._cast("cast_ray", *self._path(start, move), packed_filter(filter))

    def cast_ray_any(self, start: ArrayLike, move: ArrayLike, filter: Filter | None = None) -> bool:
        """Says whether a ray hits anything."""
        return bool(self._get("?", "cast_ray_any", *self._path(start, move), packed_filter(filter)))

    def cast_ray_all(
        self, start: ArrayLike, move: ArrayLike, filter: Filter | None = None
    ) -> list[Hit]:
        """Lists a hit for every surface that a ray touches, nearest first."""
        hits = self._list("hit", "cast_ray_all", *self._path(start, move), packed_filter(filter))
        return [record(Hit, self._space, "hit", hit) for hit in hits]

    def cast_ball(
        self, start: ArrayLike, move: ArrayLike, radius: float, filter: Filter | None = None
    ) -> Hit | None:
        """Finds where a moving ball first touches the level."""
        path = self._path(start, move)
        return self._cast("cast_ball", *path, real(radius, "radius"), packed_filter(filter))

    def cast_shape(
        self, shape: Shape, start: PoseLike, move: ArrayLike, filter: Filter | None = None
    ) -> Hit | None:
        """Finds where a moving shape first touches the level. It slides freely over seams."""
        way = vector(move, "move", self._space)
        return self._cast(
            "cast_shape", *placed(shape, start, self._space), way, packed_filter(filter)
        )

    def cast_rays(
        self, starts: ArrayLike, moves: ArrayLike, filter: Filter | None = None, *, threads: int = 1
    ) -> Records:
        """Casts a batch of rays. They may share one start, or one move."""
        rays = paths(starts, moves, self._space)
        count = len(rays[0])
        return self._cast_many(
            count, "cast_rays", *rays, count, packed_filter(filter), _pool(threads)
        )

    def cast_balls(
        self,
        starts: ArrayLike,
        moves: ArrayLike,
        radii: ArrayLike,
        filter: Filter | None = None,
        *,
        threads: int = 1,
    ) -> Records:
        """The same for balls, with one radius or one for each."""
        radii = numbers(radii, "radii")
        rays = paths(starts, moves, self._space, len(radii) if radii.ndim else 1)
        count = len(rays[0])
        sizes = one_or_each(floats, radii, "radii", (), count)
        check(sizes >= 0, "radii", "is negative")
        return self._cast_many(
            count, "cast_balls", *rays, sizes, count, packed_filter(filter), _pool(threads)
        )

    def cast_shapes(
        self,
        shape: Shape,
        starts: ArrayLike,
        moves: ArrayLike,
        filter: Filter | None = None,
        *,
        rotation: ArrayLike | None = None,
    ) -> Records:
        """The same for one shape along many paths."""
        rays = paths(starts, moves, self._space)
        count = len(rays[0])
        turned = packed_shape(shape, self._space), packed_rotation(rotation, self._space)
        return self._cast_many(
            count, "cast_each_shape", *turned, *rays, count, packed_filter(filter)
        )

    def find_nearest(
        self, point: ArrayLike, range: float = math.inf, filter: Filter | None = None
    ) -> Nearest | None:
        """Finds the nearest point of any surface within `range`."""
        reach = vector(point, "point", self._space), real(range, "range", unbounded=True)
        nearest = self._get("nearest", "find_nearest", *reach, packed_filter(filter))
        return record_if_found(Nearest, self._space, "nearest", nearest)

    def query_box(self, box: ArrayLike, filter: Filter | None = None) -> Indices:
        """Lists, in rising order, the surfaces that touch a box."""
        bounds = outwards(box, "box", (2 * self.dimensions,))
        return self._list("u4", "query_box", bounds, packed_filter(filter)).astype(np.intp)

    def is_open(self, point: ArrayLike) -> bool:
        """Says whether a point is in open space. The level must be solid or hollow."""
        return bool(self._get("?", "is_open", vector(point, "point", self._space)))

    def overlaps_shape(self, shape: Shape, pose: PoseLike, filter: Filter | None = None) -> bool:
        """Says whether a shape touches any surface."""
        where = placed(shape, pose, self._space)
        return bool(self._get("?", "overlaps_shape", *where, packed_filter(filter)))

    def collide_shape(
        self, shape: Shape, pose: PoseLike, filter: Filter | None = None
    ) -> list[LevelContact]:
        """Lists a shape's contacts, deepest first. Surfaces in one plane share a contact."""
        where = placed(shape, pose, self._space)
        return [
            LevelContact(
                unpacked_manifold(self._space, item["manifold"]),
                int(item["surface"]),
                int(item["tag"]),
            )
            for item in self._list("level_contact", "collide_shape", *where, packed_filter(filter))
        ]

    def _require(self, dimensions: int, what: str) -> None:
        if self.dimensions != dimensions:
            raise ValueError(f"only a {dimensions}D level has {what}")

    def get_neighbours(self, triangle: Integer) -> NDArray[np.uint32]:
        """In 3D, gives the triangle across each edge, or NO_INDEX if the edge is open."""
        self._require(3, "neighbours")
        return self._get("3u4", "get_neighbours", integer(triangle, "triangle"))

    def find_sector(self, point: ArrayLike) -> int:
        """In 2D, finds the sector that holds a point. Sectors are the convex leaves of the tree."""
        self._require(2, "sectors")
        return int(self._get("u4", "find_sector", vector(point, "point", self._space)))

    def get_sector_polygon(self, sector: Integer) -> Floats:
        """Lists a sector's corners. An outer one is cut off a little outside the level's bounds."""
        self._require(2, "sectors")
        return self._list("vec", "get_sector_polygon", integer(sector, "sector"))

    def get_sector_walls(self, sector: Integer) -> Indices:
        """Lists, in rising order, the walls that touch a sector."""
        self._require(2, "sectors")
        return self._list("u4", "get_sector_walls", integer(sector, "sector")).astype(np.intp)

    def find_sectors_on_ray(self, start: ArrayLike, move: ArrayLike) -> Indices:
        """Lists the sectors that a ray crosses, in order. Walls do not stop it."""
        self._require(2, "sectors")
        return self._list("u4", "find_sectors_on_ray", *self._path(start, move)).astype(np.intp)

    def find_sectors_on_rays(self, starts: ArrayLike, moves: ArrayLike) -> Indices:
        """Lists, once each, the sectors that any of several rays crosses."""
        self._require(2, "sectors")
        rays = paths(starts, moves, self._space)
        return self._list("u4", "find_sectors_on_rays", *rays, len(rays[0])).astype(np.intp)

    def find_sectors_on_sweep(self, start: ArrayLike, move: ArrayLike, radius: float) -> Indices:
        """Lists, once each, the sectors that a moving circle touches, and perhaps some near it."""
        self._require(2, "sectors")
        sweep = *self._path(start, move), real(radius, "radius")
        return self._list("u4", "find_sectors_on_sweep", *sweep).astype(np.intp)


def _pool(threads: int) -> NDArray[Any]:
    packed = SPACES[2].zeros("threads")
    packed["count"] = integer(threads, "threads")
    return packed
