"""Continuous collision for games and simulations, in 2D and 3D.

The dimensions come from the shapes of the arrays given. A box is a row: its minimum, and then its
maximum. Every array that is returned is a copy, and stays good for ever.
"""

from . import _core, _library
from ._body_defs import Body, BodySettings
from ._box_set import BoxSet, PairChanges
from ._files import LevelFile, LoadSettings, Spawn
from ._grid import Grid, Tile
from ._level import SURFACE_DISABLED, SURFACE_ONE_WAY, Level
from ._level_records import Hit, LevelContact, LevelSettings, LevelStats, Nearest, Surface
from ._library import NO_BODY, NO_INDEX, Error
from ._meshes import Crossing, Decal, DecalSettings, Triangle
from ._mover import Mover, MoverCrossing, MoverSettings, MoverTouch
from ._pairs import (
    Broad,
    BroadSettings,
    BroadStats,
    ball_pairs,
    ball_pairs_between,
    pairs,
    pairs_between,
)
from ._picture import Picture
from ._queries import Query, WorldContact, WorldHit
from ._region import ClippedSegment, Region
from ._shapes import (
    Ball,
    Box,
    Capsule,
    Gap,
    Hull,
    Manifold,
    Meeting,
    Pose,
    Shape,
    shapes_collide,
    shapes_distance,
    shapes_meet,
    shapes_overlap,
)
from ._structs import Filter, simd_resolve
from ._world import World, WorldSettings, WorldStats

__version__: str = _core.text(_library.ask("carom_version")).decode()

__all__ = [
    "NO_BODY",
    "NO_INDEX",
    "SURFACE_DISABLED",
    "SURFACE_ONE_WAY",
    "Ball",
    "Body",
    "BodySettings",
    "Box",
    "BoxSet",
    "Broad",
    "BroadSettings",
    "BroadStats",
    "Capsule",
    "ClippedSegment",
    "Crossing",
    "Decal",
    "DecalSettings",
    "Error",
    "Filter",
    "Gap",
    "Grid",
    "Hit",
    "Hull",
    "Level",
    "LevelContact",
    "LevelFile",
    "LevelSettings",
    "LevelStats",
    "LoadSettings",
    "Manifold",
    "Meeting",
    "Mover",
    "MoverCrossing",
    "MoverSettings",
    "MoverTouch",
    "Nearest",
    "PairChanges",
    "Picture",
    "Pose",
    "Query",
    "Region",
    "Shape",
    "Spawn",
    "Surface",
    "Tile",
    "Triangle",
    "World",
    "WorldContact",
    "WorldHit",
    "WorldSettings",
    "WorldStats",
    "ball_pairs",
    "ball_pairs_between",
    "pairs",
    "pairs_between",
    "shapes_collide",
    "shapes_distance",
    "shapes_meet",
    "shapes_overlap",
    "simd_resolve",
]
