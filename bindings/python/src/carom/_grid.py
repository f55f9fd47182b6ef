"""Tile grids: 2D levels that are made from an array of cells, and edited a cell at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import (
    ArrayLike,
    Floats,
    Integer,
    check,
    floats,
    integer,
    integers,
    numbers,
    one_or_each,
    real,
    selection,
    vector,
    vectors,
)
from ._constants import CELL_SURFACES, MAX_TILE_CORNERS
from ._level import Level
from ._library import SPACES, Error, locate
from ._structs import choice, fill

Side: TypeAlias = Literal["low_x", "high_x", "low_y", "high_y"]

_SPACE = SPACES[2]
_MOST_SHADED = 20_000  # A picture of more cells has only their outlines, which keeps it small.


@dataclass(frozen=True, slots=True, eq=False)
class Tile:
    """What a cell may hold: a convex polygon in a cell that runs from (0, 0) to (1, 1).

    With a `facing` that is not zero it has only the edges that face that way, and they are one-way.
    """

    corners: ArrayLike = ()
    facing: ArrayLike = (0, 0)
    category: int = 1
    tag: int = 0

    @classmethod
    def _made_by(cls, maker: str, category: int, tag: int, *arguments: object) -> Self:
        tile = _SPACE.zeros("tile")
        _SPACE.ask(maker, *arguments, tile)
        return cls(*_outline(tile), category, tag)

    @classmethod
    def empty(cls) -> Self:
        """Nothing."""
        return cls()

    @classmethod
    def solid(cls, *, category: int = 1, tag: int = 0) -> Self:
        """Fills the cell."""
        return cls._made_by("tile_solid", category, tag)

    @classmethod
    def slope(
        cls, base: Side, first: float, second: float, *, category: int = 1, tag: int = 0
    ) -> Self:
        """Stands on the `base` side, with heights from 0 to 1 at that side's low and high ends."""
        heights = real(first, "first"), real(second, "second")
        return cls._made_by(
            "tile_slope", category, tag, choice(base, "base", "carom_side"), *heights
        )

    @classmethod
    def one_way(cls, side: Side, *, category: int = 1, tag: int = 0) -> Self:
        """A ledge along one side, which blocks only what comes into the cell through that side."""
        return cls._made_by("tile_one_way", category, tag, choice(side, "side", "carom_side"))


def _outline(tile: NDArray[Any]) -> tuple[Floats, Floats]:
    return tile["corners"][: tile["corner_count"]], tile["one_way"]


def _packed_palette(palette: Sequence[Tile]) -> NDArray[Any]:
    packed = _SPACE.zeros("tile", len(palette))
    for row, tile in enumerate(palette):
        if not isinstance(tile, Tile):
            raise TypeError(f"palette: row {row}: expected a Tile, not {type(tile).__name__}")
        item, name = packed[row, ...], f"palette[{row}].corners"
        corners = vectors(tile.corners, name, _SPACE)
        if len(corners) > MAX_TILE_CORNERS:
            raise ValueError(f"{name}: there are more than {MAX_TILE_CORNERS}")
        _SPACE.ask("tile_empty", item)
        item["corner_count"], item["corners"][: len(corners)] = len(corners), corners
        values = {"one_way": tile.facing, "category": tile.category, "tag": tile.tag}
        fill(_SPACE, "tile", item, values)
    return packed


def _packed_cell(cell: ArrayLike) -> NDArray[np.int32]:
    return integers(cell, "cell", (2,), np.int32)


class Grid(Level):
    """A level of tiles. `cells[y, x]` is an index into the palette: empty and solid by default.

    Everywhere else a cell is (x, y). `origin` is the low corner of cell (0, 0), and `cell_size` is
    one number or two.
    """

    _made_afresh = Level._made_afresh | {"_cells", "_tiles", "_def", "_disabled"}

    def __init__(
        self,
        cells: ArrayLike,
        palette: Sequence[Tile] | None = None,
        *,
        origin: ArrayLike = (0, 0),
        cell_size: ArrayLike = 1.0,
    ) -> None:
        tiles = _packed_palette([Tile.empty(), Tile.solid()] if palette is None else palette)
        indices = integers(cells, "cells", (None, None), np.uint16)
        if indices.size == 0:
            raise ValueError("cells: there are none")
        check(indices < len(tiles), "cells", f"is past the palette's {len(tiles)} tiles")
        settings = _SPACE.default("grid_def")
        settings["origin"] = vector(origin, "origin", _SPACE)
        settings["cell_size"] = one_or_each(floats, cell_size, "cell_size", (), 2)
        check(settings["cell_size"] > 0, "cell_size", "is not above zero", has_rows=False)

        def try_tiles(rows: slice) -> None:
            _SPACE.call("level_create_grid", None, tiles[rows], len(tiles[rows]), None, 1, 1)

        arrays = tiles, len(tiles), indices, *indices.shape[::-1]
        try:
            self._own(_SPACE, _SPACE.call("level_create_grid", settings, *arrays, is_long=True))
        except Error as error:
            raise locate(error, len(tiles), try_tiles) from None
        self._cells, self._tiles, self._def = indices, tiles, settings
        # A bit for each surface. The library does not tell those of walls that are covered.
        self._disabled = np.zeros(indices.shape, np.uint16)

    def _make(self, *recipe: Any) -> None:
        cells, palette, origin, cell_size, disabled = recipe
        Grid.__init__(self, cells, palette, origin=origin, cell_size=cell_size)
        self.set_enabled(disabled, False)

    def _recipe(self) -> tuple[object, ...]:
        palette = [Tile(*_outline(t), int(t["category"]), int(t["tag"])) for t in self._tiles]
        with self._door:
            cells, marked = self.cells, np.flatnonzero(self._disabled)
            bits = self._disabled.flat[marked][:, np.newaxis] >> np.arange(CELL_SURFACES) & 1
        rows, slots = np.nonzero(bits)
        disabled = marked[rows] * CELL_SURFACES + slots
        return cells, palette, self._def["origin"], self._def["cell_size"], disabled

    def __repr__(self) -> str:
        return f"<Grid of {self._cells.shape[1]} by {self._cells.shape[0]} cells>"

    def _solids(self) -> list[NDArray[Any]]:
        cells = self.cells
        is_solid = (self._tiles["corner_count"] > 2) & ~self._tiles["one_way"].any(axis=1)
        y, x = np.nonzero(is_solid[cells])
        if len(x) > _MOST_SHADED:
            return []
        tiles = self._tiles[cells[y, x]]
        corners = np.column_stack([x, y])[:, np.newaxis] + tiles["corners"]
        corners = self._def["origin"] + self._def["cell_size"] * corners
        counts = tiles["corner_count"]
        return [corners[counts == count, :count] for count in np.unique(counts)]

    @property
    def cells(self) -> NDArray[np.uint16]:
        """A read-only copy of the cells as they are now."""
        with self._door:
            cells = self._cells.copy()
        cells.flags.writeable = False
        return cells

    def set_enabled(self, surfaces: ArrayLike, enabled: bool) -> None:
        """Switches one surface or many off or on. Setting a cell switches its own on."""
        listed = selection(surfaces, "surfaces")
        cells, slots = np.divmod(listed, CELL_SURFACES)
        bits = (1 << slots).astype(np.uint16)
        with self._editing():
            super().set_enabled(listed, enabled)
            if enabled:
                np.bitwise_and.at(self._disabled.ravel(), cells, ~bits)
            else:
                np.bitwise_or.at(self._disabled.ravel(), cells, bits)

    def _put(self, cell: NDArray[np.int32], tile: int) -> None:
        _SPACE.call("level_set_cell", self._handle, cell, tile)
        x, y = cell.tolist()
        self._cells[y, x], self._disabled[y, x] = tile, 0

    def get_cell(self, cell: ArrayLike) -> int:
        """Gives the index in the palette of a cell's tile."""
        return int(self._get("u4", "get_cell", _packed_cell(cell)))

    def set_cell(self, cell: ArrayLike, tile: Integer) -> None:
        """Puts a tile of the palette in a cell. It waits for any step to end."""
        packed, index = _packed_cell(cell), integer(tile, "tile")
        with self._editing():
            self._put(packed, index)

    def set_cells(self, cells: ArrayLike, tiles: ArrayLike) -> None:
        """The same for rows of (x, y), with one tile or one each. If any is bad, none is set."""
        places = integers(cells, "cells", (None, 2), np.int32)
        check((places >= 0) & (places < self._cells.shape[::-1]), "cells", "is outside the grid")
        given = numbers(tiles, "tiles")
        indices = integers(given, "tiles", (len(places),) if given.ndim else (), np.uint16)
        check(indices < len(self._tiles), "tiles", "is past the palette")
        with self._editing():
            for place, index in zip(places, np.broadcast_to(indices, len(places)), strict=True):
                self._put(place, int(index))

    def get_surface_cell(self, surface: Integer) -> tuple[int, int]:
        """The cell that a surface belongs to, as for a hit, a contact or an impact."""
        x, y = self._get("cell", "get_surface_cell", integer(surface, "surface")).item()
        return x, y

    def find_cell(self, point: ArrayLike) -> tuple[int, int] | None:
        """Finds the cell that holds a point, unless that is outside the grid."""
        try:
            x, y = self._get("cell", "find_cell", vector(point, "point", _SPACE)).item()
        except Error as error:
            if error.status == "bad_index":
                return None
            raise
        return x, y

    def get_cell_bounds(self, cell: ArrayLike) -> Floats:
        """Where a cell lies, with the very numbers that its walls have."""
        return self._get("bounds", "get_cell_bounds", _packed_cell(cell))
