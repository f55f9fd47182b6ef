"""A world: bodies that move, meet each other and levels, and never tunnel."""

import threading
from dataclasses import dataclass
from typing import Any, Literal, Self, TypedDict, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from ._arrays import ArrayLike, Floats, Records, outwards, real, vector
from ._body_defs import Holdings
from ._level import Level
from ._library import SPACES, Remade, handle_of, lent, spellings
from ._pairs import Method
from ._picture import Picture, draw, finest_detail
from ._queries import Queries
from ._snapshots import Snapshots
from ._structs import Simd, make_def, naming, record, spelled, unpacked


class WorldSettings(TypedDict, total=False):
    """More `substeps` (1) make piles stiffer; one finds every impact. A body may have
    `impact_budget` (4,096) impacts in each, and `crowd_limit` (8) bounds the work on a heap.
    `broad`, `simd` and `threads` change no result.
    """

    substeps: int
    impact_budget: int
    record_impacts: bool
    broad: Method
    simd: Simd
    threads: int
    max_pairs: int
    crowd_limit: int
    allow_sleep: bool


@dataclass(frozen=True, slots=True)
class WorldStats:
    """Describes the last step; `bodies`, `bytes` and `sleeping_bodies` describe the present."""

    duration: float
    move_seconds: float
    sort_seconds: float
    sweep_seconds: float
    resolve_seconds: float
    candidates: int
    impacts: int
    dropped_impacts: int
    stopped_bodies: int
    contacts: int
    bodies: int
    bytes: int
    sleeping_bodies: int
    crowded_bodies: int
    exhausted_bodies: int


class World(Queries, Snapshots, Remade):
    """Bodies that move, and meet each other and levels in the order in which that happens.

    The dimensions are those of the level, the gravity, the bounds or else the first body. Calls
    from several threads take turns. A pickle or a deep copy has its own levels, as they are now.
    """

    _made_afresh = Remade._made_afresh | {"_def", "_level", "_holdings", "_ids", "_lock"}

    def __init__(
        self,
        level: Level | None = None,
        *,
        dimensions: Literal[2, 3] | None = None,
        gravity: ArrayLike | None = None,
        bounds: ArrayLike | None = None,
        **settings: Unpack[WorldSettings],
    ) -> None:
        if hasattr(self, "_handle"):
            raise TypeError("this World has been made already")
        if dimensions not in (None, *SPACES):
            raise ValueError(f"dimensions: expected 2 or 3, not {dimensions!r}")
        space = SPACES[dimensions or (level.dimensions if isinstance(level, Level) else 2)]
        ground = None if level is None else handle_of(level, Level, space)
        self._def = make_def(space, "world_def", WorldSettings, settings)
        self._level, self._holdings, self._ids = level, Holdings(), None
        self._lock = threading.RLock()
        self._join({"level": level})
        with naming(settings):
            self._handle, self._space = space.call("world_create", self._def, ground), space
        self._is_settled = level is not None or dimensions is not None
        if gravity is not None:
            self.gravity = gravity
        if bounds is not None:
            self.set_bounds(bounds)

    def copy(self) -> Self:
        """A world with the same bodies and ids, which steps to the same bits. Levels are shared."""
        copy = type(self).__new__(type(self))
        with self._lock:
            handle = self._space.call("world_copy", self._handle, is_long=True)
            vars(copy).update(vars(self), _handle=handle, _holdings=self._holdings.copy())
            copy._def, copy._lock = self._def.copy(), threading.RLock()
        for level in {copy._level, *copy._holdings.held(Level)}:
            copy._join({"level": level})
        return copy

    def __copy__(self) -> Self:
        return self.copy()

    def _make(self, *recipe: Any) -> None:
        level, dimensions, settings, snapshot, assets = recipe
        World.__init__(self, level, dimensions=dimensions, **settings)
        self.restore(snapshot, **assets)

    def _recipe(self) -> tuple[object, ...]:
        with self._lock:
            return self._level, self.dimensions, self.settings, self.save(), self.assets

    def __repr__(self) -> str:
        return f"<{self.dimensions}D World of {len(self)} bodies>"

    @property
    def dimensions(self) -> int:
        """2 or 3."""
        return self._space.dimensions

    @property
    def level(self) -> Level | None:
        """The world's own level, which reports call NO_BODY."""
        return self._level

    @property
    def settings(self) -> WorldSettings:
        """A copy of the settings as they are now."""
        with self._lock:
            packed = self._space.default("world_def")
            self._call("get_def", packed)
        values = unpacked(self._space, "world_def", packed)
        values["threads"] = int(packed["threads"]["count"])
        return cast(WorldSettings, {name: values[name] for name in WorldSettings.__annotations__})

    @property
    def gravity(self) -> Floats:
        """The acceleration of dynamic bodies, before each one's own scale."""
        with self._lock:
            gravity = self._space.get("vec", "world_get_gravity", self._handle)
        gravity.flags.writeable = False
        return gravity

    @gravity.setter
    def gravity(self, gravity: ArrayLike) -> None:
        with self._lock:
            packed = vector(gravity, "gravity", self._space_for(gravity, "gravity"))
            self._call("set_gravity", packed)
            self._is_settled = True

    @property
    def allow_sleep(self) -> bool:
        """Whether bodies that have come to rest may sleep. Forbidding it wakes them all."""
        return self.settings["allow_sleep"]

    @allow_sleep.setter
    def allow_sleep(self, allowed: bool) -> None:
        with self._lock:
            self._call("allow_sleep", bool(allowed))
            self._def["allow_sleep"] = bool(allowed)

    def _read_box(self, box: ArrayLike | None, name: str) -> Floats | None:
        if box is None:
            return None
        return outwards(box, name, (2 * self._space_for(box, name, 1, 2).dimensions,))

    def set_bounds(self, bounds: ArrayLike | None) -> None:
        """After each step, dynamic bodies whose centres are outside this box depart."""
        with self._lock:
            self._call("set_bounds", self._read_box(bounds, "bounds"))
            self._is_settled |= bounds is not None

    def shift_origin(self, origin: ArrayLike) -> None:
        """Makes `origin` the new zero. Precision is best near zero."""
        with self._lock:
            packed = vector(origin, "origin", self._space_for(origin, "origin"))
            self._call("shift_origin", packed, is_long=True)

    def step(self, duration: float) -> None:
        """Moves the world on. If memory or `max_pairs` runs out, it ends early and says so."""
        seconds = real(duration, "duration")
        with self._lock:
            ids, self._ids = self._ids, None
            try:
                self._call("step", seconds, is_long=True)
            finally:
                gone = self._report("departure")["body"]
                self._holdings.release(gone, self.has_body)
                self._ids = None if len(gone) else ids

    def _report(self, kind: str) -> NDArray[Any]:
        with self._lock:
            start, count = self._space.borrowed(f"world_get_{kind}s", self._handle)
            return lent(start, count, self._space.dtype(kind)).copy()

    @property
    def impacts(self) -> Records:
        """The last step's blows, in time order.

        The fields are `a`, `b`, `surface`, `time`, `point`, `normal` (towards `a`) and `impulse`.
        """
        return self._report("impact")

    @property
    def events(self) -> Records:
        """What began, ended or was crushed in the last step, in time order.

        The fields are `kind`, `time`, `a`, `b`, `a_user_data`, `b_user_data`, `surface`, `point`
        and `normal`. A kind is "contact_begin", "contact_end", "sensor_begin", "sensor_end",
        "region_begin", "region_end" or "crush".
        """
        with self._lock:
            return spelled(self._space, "event", self._report("event"))

    @property
    def departures(self) -> Records:
        """The bodies that the last step removed.

        The fields are `body`, `user_data`, `position`, `velocity`, `cause`, `other` and
        `other_user_data`. A cause is "bounds", "impact" or "parent".
        """
        with self._lock:
            return spelled(self._space, "departure", self._report("departure"))

    @property
    def stats(self) -> WorldStats:
        """The last step's times and counts."""
        with self._lock:
            stats = self._space.fetched("world_stats", "world_get_stats", self._handle)
        return record(WorldStats, self._space, "world_stats", stats)

    def hash(self) -> int:
        """A hash of the state, which is the same on every platform and in every language."""
        with self._lock:
            return int(self._space.ask("world_hash", self._handle, is_long=True))

    def _list_lines(self, box: Floats | None, shortest: float) -> NDArray[Any]:
        return self._space.listed(
            "line", "world_list_lines", self._handle, box, shortest, is_long=True
        )

    def draw(self, view: ArrayLike | None = None) -> Records:
        """The world, or what may be within a box, as lines for debugging.

        The fields are `start`, `end`, `body`, `surface` and `kind`, which is "body", "surface" or
        "impact". Regions are cut off at the view.
        """
        with self._lock:
            lines = self._list_lines(self._read_box(view, "view"), 0.0)
            return spelled(self._space, "line", lines)

    def picture(
        self,
        title: str | None = None,
        *,
        view: ArrayLike | None = None,
        up: ArrayLike | None = None,
    ) -> Picture:
        """Draws the world, or a box of it. `up` is against gravity, or else as the level has it."""
        with self._lock:
            frame, space = self._read_box(view, "view"), self._space
            lines = self._list_lines(frame, finest_detail(self.get_positions(), frame))
            title = repr(self)[1:-1] if title is None else title
        if up is None and self.gravity.any():
            up = -self.gravity
        elif up is None:
            up = self._level._up() if self._level else np.eye(space.dimensions)[1]
        ends = np.stack([lines["start"], lines["end"]], axis=1)
        layers = {
            name: ends[lines["kind"] == k] for k, name in spellings["carom_line_kind"].items()
        }
        return draw(layers, title, vector(up, "up", space), [], frame)

    def _repr_svg_(self) -> str:
        return self.picture().svg
