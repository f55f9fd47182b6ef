"""A level's settings, and its answers."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, TypedDict

from ._arrays import ArrayLike, Floats
from ._shapes import Manifold
from ._structs import Simd

Fill: TypeAlias = Literal["open", "hollow", "solid"]


class LevelSettings(TypedDict, total=False):
    """`fill` says what the surfaces enclose, if they close up. The last three give each surface
    its SURFACE_ flags, its category (1) and a number of your own (0), or give all the same.
    """

    fill: Fill
    split: Literal["by_cost", "in_half"]
    sector_walls: int
    simd: Simd
    flags: ArrayLike | None
    categories: ArrayLike | None
    tags: ArrayLike | None


@dataclass(frozen=True, slots=True, eq=False)
class Hit:
    """Where a cast first touches a level.

    Cast on from `safe_position`: `start + fraction * move` can round across the surface.
    """

    started_inside: bool
    fraction: float
    point: Floats
    normal: Floats
    face_normal: Floats
    weights: Floats
    safe_position: Floats
    surface: int
    tag: int


@dataclass(frozen=True, slots=True, eq=False)
class Nearest:
    """The nearest point of a level. `normal` leads from it towards the point that was given."""

    distance: float
    point: Floats
    normal: Floats
    face_normal: Floats
    weights: Floats
    surface: int
    tag: int


@dataclass(frozen=True, slots=True, eq=False)
class Surface:
    """A wall or a triangle."""

    corners: Floats
    flags: int
    category: int
    tag: int


@dataclass(frozen=True, slots=True, eq=False)
class LevelContact:
    """A shape's contact with a level, out of which the normal leads."""

    manifold: Manifold
    surface: int
    tag: int


@dataclass(frozen=True, slots=True)
class LevelStats:
    """The size of a level and of its tree, whose leaves are the sectors in 2D."""

    surfaces: int
    leaves: int
    depth: int
    bytes: int
    fill: Fill
