"""Continuous collision for games and simulations, in 2D and 3D.

The dimensions come from the shapes of the arrays given. A box is a row: its minimum, and then its
maximum. Every array that is returned is a copy, and stays good for ever.
"""

from . import _core, _library
from ._body_defs import Body, BodySettings
from ._box_set import BoxSet, PairChanges
from ._constants import (
    CATEGORY_BARRIER,
    CATEGORY_WALL,
    CELL_SURFACES,
    DEFAULT_MAX_PAIRS,
    MAX_BATCH,
    MAX_BODIES,
    MAX_BOXES,
    MAX_CELLS,
    MAX_CONTACTS,
    MAX_DECAL_TRIANGLES,
    MAX_DURATION,
    MAX_GRID_SIDE,
    MAX_HULL_POINTS,
    MAX_HULL_VERTICES,
    MAX_IMPACT_BUDGET,
    MAX_MAGNITUDE,
    MAX_REGION_PLANES,
    MAX_SUBSTEPS,
    MAX_SURFACES,
    MAX_TILE_CORNERS,
    MAX_TILES,
    MIN_DURATION,
    MIN_MASS,
    NO_BODY,
    NO_INDEX,
    SURFACE_DISABLED,
    SURFACE_ONE_WAY,
)
from ._files import LevelFile, LoadSettings, Spawn
from ._grid import Grid, Tile
from ._level import Level
from ._level_records import Hit, LevelContact, LevelSettings, LevelStats, Nearest, Surface
from ._library import Error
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
from ._queries import QuerySettings, WorldContact, WorldHit
from ._region import ClippedSegment, Region
from ._shapes import (
    Ball,
    Box,
    Capsule,
    Gap,
    Hull,
    HullStats,
    Manifold,
    Meeting,
    Pose,
    Shape,
    shapes_collide,
    shapes_distance,
    shapes_meet,
    shapes_overlap,
)
from ._snapshots import Assets
from ._structs import Filter, arithmetic_is_standard, simd_resolve
from ._world import World, WorldSettings, WorldStats

__version__: str = _core.text(_library.ask("carom_version")).decode()

__all__ = [
    "CATEGORY_BARRIER",
    "CATEGORY_WALL",
    "CELL_SURFACES",
    "DEFAULT_MAX_PAIRS",
    "MAX_BATCH",
    "MAX_BODIES",
    "MAX_BOXES",
    "MAX_CELLS",
    "MAX_CONTACTS",
    "MAX_DECAL_TRIANGLES",
    "MAX_DURATION",
    "MAX_GRID_SIDE",
    "MAX_HULL_POINTS",
    "MAX_HULL_VERTICES",
    "MAX_IMPACT_BUDGET",
    "MAX_MAGNITUDE",
    "MAX_REGION_PLANES",
    "MAX_SUBSTEPS",
    "MAX_SURFACES",
    "MAX_TILES",
    "MAX_TILE_CORNERS",
    "MIN_DURATION",
    "MIN_MASS",
    "NO_BODY",
    "NO_INDEX",
    "SURFACE_DISABLED",
    "SURFACE_ONE_WAY",
    "Assets",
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
    "HullStats",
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
    "QuerySettings",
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
    "arithmetic_is_standard",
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
