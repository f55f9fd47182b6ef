"""A mover: a character that walks where it is told, as far as a level or a world lets it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

from numpy.typing import NDArray

from ._arrays import ArrayLike, Floats, Integer, numbers, real, space_of, vector
from ._constants import MAX_CONTACTS
from ._level import Level
from ._library import handle_of
from ._shapes import Hull, Shape, packed_shape
from ._structs import Filter, check_keywords, fill, record, record_if_found
from ._world import World


class MoverSettings(TypedDict, total=False):
    """By default a mover has +y `up`, walks on slopes of about 45°, and neither steps nor snaps.

    With an `up` of zero there are no floors, as in a game seen from above. It meets what a body
    with its `filter` and `group` would, less the body to `ignore`: its own.
    """

    up: ArrayLike
    rotation: ArrayLike | None
    floor_cosine: float
    limit_slope: bool
    step_height: float
    snap_distance: float
    recovery_range: float
    filter: Filter
    group: int
    ignore: Integer


@dataclass(frozen=True, slots=True, eq=False)
class MoverTouch:
    """Something that a mover touches. `normal` leads towards the mover."""

    fraction: float
    point: Floats
    normal: Floats
    velocity: Floats
    body: int
    surface: int
    tag: int


@dataclass(frozen=True, slots=True)
class MoverCrossing:
    """A sensor or a region that a mover touched at any time in a move."""

    body: int
    user_data: int
    fraction: float
    was_inside: bool
    is_inside: bool


class Mover:
    """A ball, a capsule or a box that slides along what is in its way. Gravity is yours to add."""

    def __init__(
        self, shape: Shape, position: ArrayLike, **settings: Unpack[MoverSettings]
    ) -> None:
        self._space = space = space_of(numbers(position, "position"), "position", 1)
        # Calls work on copies of these, so they never change in place and `copy.copy` is enough.
        self._def, self._state = space.default("mover_def"), space.zeros("mover")
        space.ask("mover_make", self._pack(shape), vector(position, "position", space), self._state)
        self._shape = shape
        self._touches, self._crossings = (
            space.zeros("mover_touch", 0),
            space.zeros("mover_crossing", 0),
        )
        self.configure(**settings)

    def __repr__(self) -> str:
        return f"<Mover {self._shape} at {self.position.tolist()}>"

    def _pack(self, shape: Shape) -> NDArray[Any]:
        if isinstance(shape, Hull):
            raise ValueError("shape: a mover is a ball, a capsule or a box")
        return packed_shape(shape, self._space)

    def configure(self, **settings: Unpack[MoverSettings]) -> None:
        """Changes the settings that are given."""
        check_keywords(settings, MoverSettings)
        changed = self._def.copy()
        fill(self._space, "mover_def", changed, settings)
        self._def = changed

    def _set(self, name: str, value: object) -> None:
        state = self._state.copy()
        state[name] = value
        self._state = state

    @contextmanager
    def _inside(self, scene: Level | World) -> Iterator[tuple[str, object]]:
        if not isinstance(scene, World):
            yield "level", handle_of(scene, Level, self._space)
            return
        with scene._lock:
            if scene._space_for(self.position, "position") is not self._space:
                raise ValueError(f"a {scene.dimensions}D World is no use in {len(self.position)}D")
            yield "world", scene._handle

    def move(self, scene: Level | World, move: ArrayLike, duration: float = 0.0) -> None:
        """Moves by `move`, as far as the scene allows.

        In a world, call it just before the step and give that step's `duration`: kinematic bodies
        then carry, push and crush the mover along the paths that they will take.
        """
        space = self._space
        way, seconds = vector(move, "move", space), real(duration, "duration")
        touches = space.zeros("mover_touch", MAX_CONTACTS)
        log = space.default("mover_log")
        log["touches"], log["touch_capacity"] = touches.ctypes.data, len(touches)
        room = 8
        with self._inside(scene) as (kind, handle):
            motion = (way, seconds) if kind == "world" else (way,)
            while True:
                state, crossings = self._state.copy(), space.zeros("mover_crossing", room)
                log["crossings"], log["crossing_capacity"] = crossings.ctypes.data, room
                space.call(f"mover_move_in_{kind}", state, self._def, handle, *motion, log)
                if log["crossing_count"] <= room:
                    break
                room = int(log["crossing_count"])
        self._state = state
        self._touches = touches[: log["touch_count"]]
        self._crossings = crossings[: log["crossing_count"]]

    def reshape(self, scene: Level | World, shape: Shape) -> bool:
        """Takes another shape with its feet at the same height, and says whether there was room."""
        state, packed = self._state.copy(), self._pack(shape)
        with self._inside(scene) as (kind, handle):
            fits = self._space.get(
                "?", f"mover_reshape_in_{kind}", state, self._def, handle, packed
            )
        if fits:
            self._state, self._shape = state, shape
        return bool(fits)

    @property
    def shape(self) -> Shape:
        """Assigning one does not look for room, as `reshape` does."""
        return self._shape

    @shape.setter
    def shape(self, shape: Shape) -> None:
        self._set("shape", self._pack(shape))
        self._shape = shape

    @property
    def position(self) -> Floats:
        """A read-only copy of the shape's centre. Assigning one is a teleport."""
        position = self._state["position"].copy()
        position.flags.writeable = False
        return position

    @position.setter
    def position(self, position: ArrayLike) -> None:
        self._set("position", vector(position, "position", self._space))

    @property
    def drops(self) -> bool:
        """Set this to fall through one-way floors. A move clears it once the mover is off them."""
        return bool(self._state["drops"])

    @drops.setter
    def drops(self, drops: bool) -> None:
        self._set("drops", bool(drops))

    def _touch(self, name: str) -> MoverTouch | None:
        return record_if_found(MoverTouch, self._space, "mover_touch", self._state[name])

    @property
    def floor(self) -> MoverTouch | None:
        """What the last move left it standing on."""
        return self._touch("floor")

    @property
    def wall(self) -> MoverTouch | None:
        """The wall that the last move touched."""
        return self._touch("wall")

    @property
    def ceiling(self) -> MoverTouch | None:
        """The ceiling that the last move touched."""
        return self._touch("ceiling")

    @property
    def crusher(self) -> MoverTouch | None:
        """What presses it, if it is crushed and touches anything."""
        return self._touch("crusher")

    @property
    def stepped(self) -> bool:
        """Whether the last move climbed a stair."""
        return bool(self._state["stepped"])

    @property
    def recovered(self) -> bool:
        """Whether the last move started well inside something, and got out."""
        return bool(self._state["recovered"])

    @property
    def crushed(self) -> bool:
        """Whether it has no room: a kinematic body presses it, or it cannot be got out."""
        return bool(self._state["crushed"])

    @property
    def touches(self) -> list[MoverTouch]:
        """Each thing that the last move touched, in time order."""
        return [record(MoverTouch, self._space, "mover_touch", item) for item in self._touches]

    @property
    def crossings(self) -> list[MoverCrossing]:
        """The sensors and regions that the last move touched, in time order."""
        return [
            record(MoverCrossing, self._space, "mover_crossing", item) for item in self._crossings
        ]
