"""What describes a body, and the keeping alive of what it points to."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import ArrayLike, Floats, Ids
from ._level import Level
from ._library import Native, Space, handle_of, spellings
from ._region import Region
from ._shapes import Ball, Box, Capsule, Hull, Pose, PoseLike, Shape, packed_shape, position_of
from ._structs import Filter, check_keywords, fill, record

N = TypeVar("N", bound=Native)
Kind: TypeAlias = Literal["dynamic", "static", "kinematic"]
Response: TypeAlias = Literal["bounce", "slide", "stop", "remove", "pass"]

# The "shape", "level" and "region" that a def points to, or None. Bodies that are added together
# may have a list of shapes.
Parts: TypeAlias = dict[str, Any]


class BodySettings(TypedDict, total=False):
    """The fields of `Body` that can be given. `radius` is short for `shape=Ball(radius)`."""

    velocity: ArrayLike
    radius: ArrayLike
    shape: Shape | Sequence[Shape]
    rotation: ArrayLike | None
    kind: Kind | Sequence[Kind]
    mass: ArrayLike
    restitution: ArrayLike
    friction: ArrayLike
    damping: ArrayLike
    gravity_scale: ArrayLike
    response: Response | Sequence[Response]
    filter: ArrayLike
    group: ArrayLike
    is_sensor: ArrayLike
    reports_contacts: ArrayLike
    parent: ArrayLike
    offset: PoseLike
    level: Level | None
    region: Region | None
    user_data: ArrayLike
    never_sleeps: ArrayLike


@dataclass(frozen=True, slots=True, eq=False)
class Body:
    """A body as it was when it was read.

    Mass, restitution and gravity scale are 1 by default, and the other numbers 0. Bodies of one
    `group` other than 0 never meet. A sensor blocks nothing, and reports what it touches. A body
    with a `parent` is a sensor that rides on it at `offset`. A static or kinematic body may have a
    `level` or a `region` in place of its shape.
    """

    kind: Kind
    shape: Shape
    position: Floats
    rotation: Floats
    velocity: Floats
    mass: float
    restitution: float
    friction: float
    damping: float
    gravity_scale: float
    response: Response
    filter: Filter
    group: int
    is_sensor: bool
    reports_contacts: bool
    parent: int
    offset: Pose
    level: Level | None
    region: Region | None
    user_data: int
    never_sleeps: bool


def _write_shapes(space: Space, defs: NDArray[Any], given: Any) -> Hull | list[Shape] | None:
    if defs.ndim == 0 or not isinstance(given, Iterable):
        defs["shape"] = packed_shape(given, space)
        return given if isinstance(given, Hull) else None
    shapes = list(given)
    if len(shapes) != len(defs):
        raise ValueError(f"shape: expected one or {len(defs)}, not {len(shapes)}")
    places = {shape: place for place, shape in enumerate(dict.fromkeys(shapes))}
    packed = space.zeros("shape", len(places))
    for shape, place in places.items():
        try:
            packed[place] = packed_shape(shape, space)
        except (TypeError, ValueError) as error:
            raise type(error)(f"shape: row {shapes.index(shape)}: {error}") from None
    defs["shape"] = packed[[places[shape] for shape in shapes]]
    return shapes if any(isinstance(shape, Hull) for shape in places) else None


def write(space: Space, defs: NDArray[Any], settings: Mapping[str, Any]) -> Parts:
    """Puts settings into one def or an array of them, and gives the parts that it changed."""
    values = dict(settings)
    check_keywords(values.keys() - {"position"}, BodySettings)
    parts: Parts = {}
    if "radius" in values and "shape" in values:
        raise TypeError("a body takes a radius or a shape, not both")
    if "radius" in values:
        parts["shape"] = _write_shapes(space, defs, Ball(0.0))
        fill(space, "shape", defs["shape"], {"radius": values.pop("radius")})
    if "shape" in values:
        parts["shape"] = _write_shapes(space, defs, values.pop("shape"))
    if "offset" in values:
        offset = values.pop("offset")
        rotation = offset.rotation if isinstance(offset, Pose) else None
        fill(space, "pose", defs["offset"], {"position": position_of(offset), "rotation": rotation})
    for name, kind in (("level", Level), ("region", Region)):
        if name in values:
            parts[name] = part = values.pop(name)
            defs[name] = 0 if part is None else _core.address(handle_of(part, kind, space))
    fill(space, "body_def", defs, values)
    return parts


def describe(space: Space, packed: NDArray[Any], parts: Parts) -> Body:
    """Reads a def that points to these parts."""
    half, radius = packed["shape"]["half"], float(packed["shape"]["radius"])
    match spellings["carom_shape_kind"][int(packed["shape"]["kind"])]:
        case "hull":
            shape: Shape = parts["shape"]
        case "box":
            shape = Box(half, radius)
        case "capsule":
            shape = Capsule(half, radius)
        case _:
            shape = Ball(radius)
    offset = Pose(packed["offset"]["position"], packed["offset"]["rotation"])
    level, region = parts.get("level"), parts.get("region")
    return record(
        Body, space, "body_def", packed, shape=shape, offset=offset, level=level, region=region
    )


class Holdings:
    """The hulls, levels and regions of a world's bodies, each kept for as long as its body."""

    def __init__(self) -> None:
        self._parts: dict[int, Parts] = {}
        self._riders: dict[int, set[int]] = {}  # Those that have parts, and perhaps stale ones.
        self._pinned: list[Parts] = []

    def copy(self) -> "Holdings":
        """The same, for a copy of the world."""
        copy = Holdings()
        copy._parts, copy._pinned = dict(self._parts), list(self._pinned)
        copy._riders = {parent: set(riders) for parent, riders in self._riders.items()}
        return copy

    @classmethod
    def of_loans(cls, loans: NDArray[Any], offered: Iterable[Native]) -> "Holdings":
        """What the library says that its bodies borrow, all of which is among those offered."""
        at: dict[int, Any] = {_core.address(thing._handle): thing for thing in offered}
        holdings = cls()

        @cache
        def parts(level: int, hull: int, region: int, radius: float) -> Parts:
            shape = at[hull]._rounded_by(radius) if hull else None
            return {"shape": shape, "level": at.get(level), "region": at.get(region)}

        for body, parent, *borrowed in loans.tolist():
            holdings._parts[body] = parts(*borrowed)
            if parent:
                holdings._riders.setdefault(parent, set()).add(body)
        return holdings

    def held(self, kind: type[N]) -> list[N]:
        """Every level, hull or region that is held, in the order of their oldest bodies."""
        each = [*(self._parts[body] for body in sorted(self._parts)), *self._pinned]
        groups = (p if isinstance(p, list) else [p] for parts in each for p in parts.values())
        return list(dict.fromkeys(p for group in groups for p in group if isinstance(p, kind)))

    def parts_of(self, body: int) -> Parts:
        """What one body points to."""
        return self._parts.get(body, {})

    @contextmanager
    def pinning(self, *parts: Parts) -> Iterator[None]:
        """Covers the time from a call until its `hold`. An interrupt there pins them for good."""
        before = len(self._pinned)
        self._pinned += parts
        try:
            yield
        except ValueError:
            del self._pinned[before:]
            raise
        del self._pinned[before:]

    def hold(self, bodies: Ids, parents: Ids, parts: Parts) -> None:
        """Notes what some new bodies point to, or what one that was changed now does."""
        if all(part is None for part in parts.values()):
            if len(bodies) == 1:
                self._parts.pop(int(bodies[0]), None)
            return
        shapes = parts.get("shape")
        for row, body in enumerate(bodies.tolist()):
            self._parts[body] = (
                parts | {"shape": shapes[row]} if isinstance(shapes, list) else parts
            )
        for row in np.flatnonzero(parents).tolist():
            self._riders.setdefault(int(parents[row]), set()).add(int(bodies[row]))

    def release(self, bodies: Ids, has_body: Callable[[int], bool]) -> None:
        """Lets go for those of some bodies that are gone, and for the riders that went too."""
        for body in bodies.tolist() if self._parts else ():
            if (body not in self._parts and body not in self._riders) or has_body(body):
                continue
            self._parts.pop(body, None)
            for rider in self._riders.pop(body, ()):
                if not has_body(rider):
                    self._parts.pop(rider, None)
