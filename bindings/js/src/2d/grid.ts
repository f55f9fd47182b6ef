import { putOptionalArray, uint16s } from '../arrays.js';
import { output, put, putMany, putOptional, reserve, run, scope } from '../calls.js';
import { float, uint32 } from '../codecs.js';
import { plane } from '../dimension.js';
import { check } from '../error.js';
import * as layouts from '../generated/layouts.js';
import type { Bounds, Cell, GridDef, Side, Tile, Vec } from '../generated/types2d.js';
import { c } from '../module.js';
import { Level } from './level.js';

const putCell = (cell: unknown): number => put(layouts.cell2, cell, 'cell');

function makeTile(make: (tile: number) => void): Required<Tile> {
  return scope(() => {
    const tile = reserve(layouts.tile2.size);
    make(tile);
    return layouts.tile2.read(tile);
  });
}

/** Nothing. Like every maker's tile, it has category 1 and tag 0. */
export function tileEmpty(): Required<Tile> {
  return makeTile(c.carom2_tile_empty);
}

/** Fills the cell. */
export function tileSolid(): Required<Tile> {
  return makeTile(c.carom2_tile_solid);
}

/**
 * Stands on the `base` side. Its height, from 0 to 1, is `first` at the low end of that side and
 * `second` at the high end.
 */
export function tileSlope(base: Side, first: number, second: number): Required<Tile> {
  const side = layouts.side.encode(base, 'base');
  return makeTile((tile) => {
    c.carom2_tile_slope(tile, side, float.encode(first, 'first'), float.encode(second, 'second'));
  });
}

/** A ledge along one side, which blocks only what comes into the cell through that side. */
export function tileOneWay(side: Side): Required<Tile> {
  return makeTile((tile) => {
    c.carom2_tile_one_way(tile, layouts.side.encode(side, 'side'));
  });
}

/** A solid level that is made from an array of cells, and edited a cell at a time. */
export class Grid extends Level {
  /** @param cells `cells[y * columns + x]` is an index into `palette`. Null means all 0. */
  constructor(
    palette: Tile[],
    cells: ArrayLike<number> | null,
    columns: number,
    rows: number,
    def?: GridDef,
  ) {
    const count = uint32.encode(columns, 'columns') * uint32.encode(rows, 'rows');
    super((_, result) =>
      c.carom2_level_create_grid(
        putOptional(layouts.gridDef2, def, 'def'),
        putMany(layouts.tile2, palette, 'palette'),
        palette.length,
        putOptionalArray(uint16s, cells, count, 'cells'),
        columns,
        rows,
        result,
      ),
    );
  }

  /** Puts a tile of the palette in a cell, in constant time. Worlds see the change at once. */
  setCell(cell: Cell, tile: number): void {
    run(() => c.carom2_level_set_cell(this.address, putCell(cell), uint32.encode(tile, 'tile')));
  }

  /** The index in the palette of a cell's tile. */
  getCell(cell: Cell): number {
    return output(uint32, (tile) => c.carom2_level_get_cell(this.address, putCell(cell), tile));
  }

  /** The cell that a surface belongs to, as for a hit, a contact or an impact. */
  getSurfaceCell(surface: number): Cell {
    return output(layouts.cell2, (cell) =>
      c.carom2_level_get_surface_cell(this.address, uint32.encode(surface, 'surface'), cell),
    );
  }

  /** Finds the cell that holds a point, or null if the point is outside the grid. */
  findCell(point: Vec): Cell | null {
    return scope(() => {
      const cell = reserve(layouts.cell2.size);
      const status = c.carom2_level_find_cell(this.address, plane.vec(point, 'point'), cell);
      if (layouts.status.decode(status) === 'badIndex') return null;
      check(status);
      return layouts.cell2.read(cell);
    });
  }

  /** Where a cell lies, with the very numbers that its walls have. */
  getCellBounds(cell: Cell): Bounds {
    return output(layouts.bounds2, (bounds) =>
      c.carom2_level_get_cell_bounds(this.address, putCell(cell), bounds),
    );
  }
}
