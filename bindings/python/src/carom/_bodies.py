"""The bodies of a world: making, reading, changing and removing them."""

import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from ._arrays import (
    ArrayLike,
    Floats,
    Ids,
    Integer,
    body_id,
    body_ids,
    floats,
    numbers,
    one_or_each,
    shaped,
    space_of,
    vector,
)
from ._body_defs import Body, BodySettings, Holdings, describe, write
from ._level import Level
from ._library import Error, Space, locate
from ._shapes import Pose, PoseLike, Shape, position_of
from ._structs import check_keywords, packed_rotation

_SHORT_BATCH = 256  # Fewer rows take less time than it can take to get the GIL back.


class Bodies:
    """The part of `World` that keeps its bodies. A body is named by an integer, its id."""

    _def: NDArray[Any]
    _space: Space
    _handle: object
    _is_settled: bool  # Until then the world is empty, and takes the dimensions that it is given.
    _lock: "threading.RLock"
    _holdings: Holdings
    _ids: Ids | None  # All of them, unless that is out of date.

    def _space_for(self, given: ArrayLike, name: str, ndim: int = 1, per_axis: int = 1) -> Space:
        if not self._is_settled:
            space = space_of(numbers(given, name), name, ndim, per_axis)
            if space is not self._space:
                self._handle, self._space = space.call("world_create", self._def, None), space
        return self._space

    def _call(self, function: str, *arguments: object, is_long: bool = False) -> None:
        self._space.call(f"world_{function}", self._handle, *arguments, is_long=is_long)

    def _call_in_bulk(self, function: str, arguments: Callable[[slice], Any], count: int) -> None:
        """Calls with all the rows. If it is refused, a copy of the world shows which one is bad."""
        try:
            self._call(function, *arguments(slice(None)), is_long=count > _SHORT_BATCH)
        except Error as error:
            space = self._space
            copy = space.call("world_copy", self._handle, is_long=True)

            def attempt(rows: slice) -> None:
                space.call(f"world_{function}", copy, *arguments(rows), is_long=True)

            raise locate(error, count, attempt) from None

    def _join(self, settings: Mapping[str, Any]) -> None:
        if isinstance(level := settings.get("level"), Level):
            level._join(self._lock)

    def __len__(self) -> int:
        with self._lock:
            return int(
                self._space.fetched("world_stats", "world_get_stats", self._handle)["bodies"]
            )

    def __iter__(self) -> Iterator[int]:
        return iter(self.bodies.tolist())

    def __bool__(self) -> bool:
        return True

    def __contains__(self, body: object) -> bool:
        return (
            isinstance(body, int | np.integer) and 0 < int(body) < 1 << 64 and self.has_body(body)
        )

    def has_body(self, body: Integer) -> bool:
        """Says whether an id names a body that has not been removed. So does `body in world`."""
        with self._lock:
            return bool(self._space.ask("world_has_body", self._handle, body_id(body)))

    def add_body(self, position: ArrayLike, **settings: Unpack[BodySettings]) -> int:
        """Adds a body, by default a dynamic ball of radius 0.5, and returns its id."""
        self._join(settings)
        with self._lock:
            space = self._space_for(position, "position")
            packed, body = space.default("body_def"), space.zeros("u8")
            parts = write(space, packed, {"position": position, **settings})
            with self._holdings.pinning(parts):
                self._ids = None
                self._call("add_body", packed, body)
                self._is_settled = True
                self._holdings.hold(body.reshape(1), packed["parent"].reshape(1), parts)
        return int(body)

    def add_bodies(self, positions: ArrayLike, **settings: Unpack[BodySettings]) -> Ids:
        """Adds a body at each position, or none if any is bad, and returns their ids.

        Each setting is one value for all, or an array with a row for each. In 2D a flat array of
        rotations is an angle for each.
        """
        check_keywords(settings, BodySettings)
        given = numbers(positions, "positions")
        self._join(settings)
        with self._lock:
            space = self._space_for(given, "positions", 2)
            given = shaped(given, "positions", (None, space.dimensions))
            packed = np.repeat(space.default("body_def"), len(given))
            ids = np.zeros(len(given), "u8")
            parts = write(space, packed, {"position": given, **settings})
            with self._holdings.pinning(parts):
                self._ids = None
                self._call_in_bulk(
                    "add_bodies", lambda rows: (packed[rows], len(ids[rows]), ids[rows]), len(ids)
                )
                self._is_settled |= len(ids) > 0
                self._holdings.hold(ids, packed["parent"], parts)
        return ids

    def add_level(
        self,
        level: Level,
        kind: Literal["static", "kinematic"] = "static",
        pose: PoseLike | None = None,
    ) -> int:
        """Adds a level as a body: static for a streamed chunk, kinematic for a door or a lift."""
        if not isinstance(level, Level):
            raise TypeError(f"expected a Level, not {type(level).__name__}")
        position = np.zeros(level.dimensions) if pose is None else position_of(pose)
        rotation = pose.rotation if isinstance(pose, Pose) else None
        return self.add_body(position, rotation=rotation, kind=kind, level=level)

    def remove_body(self, body: Integer) -> None:
        """Removes a body and its riders."""
        with self._lock:
            self._ids = None
            self._call("remove_body", body_id(body))
            self._holdings.release(np.array([body], "u8"), self.has_body)

    def remove_bodies(self, bodies: ArrayLike) -> None:
        """Removes all of these bodies, or none if any id is stale."""
        with self._lock:
            ids = self._read_ids(bodies)
            self.get_positions(ids)
            self._ids = None
            try:
                self._call("remove_each", ids, len(ids), is_long=len(ids) > _SHORT_BATCH)
            finally:
                self._holdings.release(ids, self.has_body)

    def _get_def(self, body: int) -> NDArray[Any]:
        packed = self._space.default("body_def")
        self._call("get_body", body, packed)
        return packed

    def get_body(self, body: Integer) -> Body:
        """Describes a body as it is now."""
        with self._lock:
            packed = self._get_def(body_id(body))
            return describe(self._space, packed, self._holdings.parts_of(int(body)))

    def set_body(
        self, body: Integer, position: ArrayLike | None = None, **settings: Unpack[BodySettings]
    ) -> None:
        """Changes whatever is given about a body. A new position is a teleport."""
        body = body_id(body)
        changes = settings if position is None else {"position": position, **settings}
        self._join(settings)
        with self._lock:
            packed = self._get_def(body)
            parts = self._holdings.parts_of(body) | write(self._space, packed, changes)
            with self._holdings.pinning(parts):
                self._call("set_body", body, packed)
                self._holdings.hold(np.array([body], "u8"), packed["parent"].reshape(1), parts)

    def set_shape(self, body: Integer, shape: Shape) -> None:
        """Gives a body another shape."""
        self.set_body(body, shape=shape)

    def set_rotation(self, body: Integer, rotation: ArrayLike) -> None:
        """Turns a body. Nothing spins by itself, and turning is not swept."""
        with self._lock:
            turn = packed_rotation(rotation, self._space)
            self._call("set_rotation", body_id(body), turn)

    def _get(self, kind: str, function: str, body: Integer) -> NDArray[Any]:
        with self._lock:
            return self._space.get(kind, f"world_{function}", self._handle, body_id(body))

    def _give(self, function: str, body: Integer, value: ArrayLike, name: str) -> None:
        with self._lock:
            self._call(function, body_id(body), vector(value, name, self._space))

    def get_user_data(self, body: Integer) -> int:
        """Reads the number that you gave a body."""
        return int(self._get("u8", "get_user_data", body))

    def get_position(self, body: Integer) -> Floats:
        """Reads one body's position."""
        return self._get("vec", "get_position", body)

    def get_velocity(self, body: Integer) -> Floats:
        """Reads one body's velocity."""
        return self._get("vec", "get_velocity", body)

    def set_position(self, body: Integer, position: ArrayLike) -> None:
        """Teleports a body: it meets nothing on the way."""
        self._give("set_position", body, position, "position")

    def set_velocity(self, body: Integer, velocity: ArrayLike) -> None:
        """Sets one body's velocity."""
        self._give("set_velocity", body, velocity, "velocity")

    def move_body(self, body: Integer, target: ArrayLike) -> None:
        """Sweeps a body towards `target` over the next step, meeting what is on the way."""
        self._give("move_body", body, target, "target")

    def apply_impulse(self, body: Integer, impulse: ArrayLike) -> None:
        """Adds `impulse` over its mass to a dynamic body's velocity."""
        self._give("apply_impulse", body, impulse, "impulse")

    def is_asleep(self, body: Integer) -> bool:
        """Says whether a body sleeps. It wakes when it is touched or changed."""
        return bool(self._get("?", "is_asleep", body))

    def wake_body(self, body: Integer) -> None:
        """Wakes a body, and the pile that it is part of."""
        with self._lock:
            self._call("wake_body", body_id(body))

    def _read_ids(self, bodies: ArrayLike | None) -> Ids:
        if bodies is not None:
            return body_ids(bodies, "bodies", (None,))
        if self._ids is None:
            ids = self._space.listed("u8", "world_list_bodies", self._handle, guess=len(self))
            self._ids = np.sort(ids)
        return self._ids

    def _get_vectors(self, function: str, bodies: ArrayLike | None) -> Floats:
        with self._lock:
            ids = self._read_ids(bodies)
            values = self._space.zeros("vec", len(ids))
            self._exchange(function, ids, values)
        return values

    def _set_vectors(self, name: str, given: ArrayLike, bodies: ArrayLike | None) -> None:
        with self._lock:
            ids = self._read_ids(bodies)
            values = one_or_each(floats, given, name, (self._space.dimensions,), len(ids))
            self._exchange(f"set_{name}", ids, values)

    def _exchange(self, function: str, ids: Ids, values: Floats) -> None:
        self._call_in_bulk(
            function, lambda rows: (ids[rows], len(ids[rows]), values[rows]), len(ids)
        )

    def get_positions(self, bodies: ArrayLike | None = None) -> Floats:
        """Copies the positions of some bodies, or of all in the order of `bodies`."""
        return self._get_vectors("get_positions", bodies)

    def get_velocities(self, bodies: ArrayLike | None = None) -> Floats:
        """The same for velocities."""
        return self._get_vectors("get_velocities", bodies)

    def set_positions(self, bodies: ArrayLike | None, positions: ArrayLike) -> None:
        """Teleports some bodies, or all for None. If any id or position is bad, none moves."""
        self._set_vectors("positions", positions, bodies)

    def set_velocities(self, bodies: ArrayLike | None, velocities: ArrayLike) -> None:
        """The same for velocities."""
        self._set_vectors("velocities", velocities, bodies)

    @property
    def bodies(self) -> Ids:
        """All of the ids, in the order in which they were added."""
        with self._lock:
            return self._read_ids(None).copy()

    @property
    def positions(self) -> Floats:
        """A read-only copy of every body's position. Assign a whole array to teleport them."""
        return _frozen(self.get_positions())

    @positions.setter
    def positions(self, positions: ArrayLike) -> None:
        self.set_positions(None, positions)

    @property
    def velocities(self) -> Floats:
        """A read-only copy of every body's velocity. Assign a whole array to change them."""
        return _frozen(self.get_velocities())

    @velocities.setter
    def velocities(self, velocities: ArrayLike) -> None:
        self.set_velocities(None, velocities)


def _frozen(copy: Floats) -> Floats:
    """Writing to it would change nothing in the world, and so should be an error."""
    copy.flags.writeable = False
    return copy
