"""The constants and limits of the C headers, without `CAROM_`."""

from ._library import constants

NO_BODY = 0
NO_INDEX = int(constants["NO_INDEX"])
SURFACE_ONE_WAY = int(constants["SURFACE_ONE_WAY"])
SURFACE_DISABLED = int(constants["SURFACE_DISABLED"])
CELL_SURFACES = int(constants["CELL_SURFACES"])
DEFAULT_MAX_PAIRS = int(constants["DEFAULT_MAX_PAIRS"])

# Of a loaded level's surfaces. The module that has these is imported only to load one.
CATEGORY_WALL = 1
CATEGORY_BARRIER = 2

MAX_BATCH = int(constants["MAX_BATCH"])
MAX_BODIES = int(constants["MAX_BODIES"])
MAX_BOXES = int(constants["MAX_BOXES"])
MAX_CELLS = int(constants["MAX_CELLS"])
MAX_CONTACTS = int(constants["MAX_CONTACTS"])
MAX_DECAL_TRIANGLES = int(constants["MAX_DECAL_TRIANGLES"])
MAX_GRID_SIDE = int(constants["MAX_GRID_SIDE"])
MAX_HULL_POINTS = int(constants["MAX_HULL_POINTS"])
MAX_HULL_VERTICES = int(constants["MAX_HULL_VERTICES"])
MAX_IMPACT_BUDGET = int(constants["MAX_IMPACT_BUDGET"])
MAX_REGION_PLANES = int(constants["MAX_REGION_PLANES"])
MAX_SUBSTEPS = int(constants["MAX_SUBSTEPS"])
MAX_SURFACES = int(constants["MAX_SURFACES"])
MAX_TILE_CORNERS = int(constants["MAX_TILE_CORNERS"])
MAX_TILES = int(constants["MAX_TILES"])
MAX_MAGNITUDE = constants["MAX_MAGNITUDE"]
MIN_MASS = constants["MIN_MASS"]
MIN_DURATION = constants["MIN_DURATION"]
MAX_DURATION = constants["MAX_DURATION"]
