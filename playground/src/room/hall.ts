// The room's triangles, in metres with y up. Their fronts face the open space.
import type { Vec } from 'carom/3d';

export const hallHalf = { x: 6, z: 4.5 };
export const hallHeight = 4.5;

export const materials = ['floor', 'wall', 'furniture'] as const;

export interface Hall {
  /** Three corners for each triangle, each x, y and z. */
  vertices: number[];
  /** Each triangle's place in `materials`. */
  tags: number[];
}

type Material = (typeof materials)[number];
type Spot = readonly [x: number, z: number];

function addPolygon(hall: Hall, corners: Vec[], material: Material): void {
  for (let i = 2; i < corners.length; i++) {
    hall.vertices.push(
      ...[corners[0]!, corners[i - 1]!, corners[i]!].flatMap(({ x, y, z }) => [x, y, z]),
    );
    hall.tags.push(materials.indexOf(material));
  }
}

/** A rectangle as a grid, with `across` and `up` as they are seen from its front. */
function addPanels(hall: Hall, origin: Vec, across: Vec, up: Vec, material: Material): void {
  const cellsAlong = ({ x, y, z }: Vec): number => Math.round(Math.hypot(x, y, z) / 3);
  const [columns, rows] = [cellsAlong(across), cellsAlong(up)];
  const at = (i: number, j: number): Vec => {
    const part = (axis: keyof Vec): number =>
      origin[axis] + (across[axis] * i) / columns + (up[axis] * j) / rows;
    return { x: part('x'), y: part('y'), z: part('z') };
  };
  for (let j = 0; j < rows; j++)
    for (let i = 0; i < columns; i++)
      addPolygon(hall, [at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)], material);
}

/** A convex solid on the floor. Its footprint runs anticlockwise, seen from above. */
function addPrism(hall: Hall, footprint: Spot[], heightAt: (x: number) => number): void {
  const top = footprint.map(([x, z]) => ({ x, y: heightAt(x), z }));
  addPolygon(hall, top, 'furniture');
  top.forEach((from, i) => {
    const to = top[(i + 1) % top.length]!;
    const feet = [from, to].filter(({ y }) => y > 0).map((corner) => ({ ...corner, y: 0 }));
    addPolygon(hall, [to, from, ...feet], 'furniture');
  });
}

function regularFootprint([x, z]: Spot, radius: number, sides: number, turn: number): Spot[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = turn + (2 * Math.PI * i) / sides;
    return [x + radius * Math.cos(angle), z - radius * Math.sin(angle)];
  });
}

export function buildHall(): Hall {
  const hall: Hall = { vertices: [], tags: [] };
  const { x, z } = hallHalf;
  const [width, depth, up] = [
    { x: 2 * x, y: 0, z: 0 },
    { x: 0, y: 0, z: 2 * z },
    { x: 0, y: hallHeight, z: 0 },
  ];
  addPanels(hall, { x: -x, y: 0, z: -z }, depth, width, 'floor');
  addPanels(hall, { x: -x, y: hallHeight, z: -z }, width, depth, 'wall');
  addPanels(hall, { x: -x, y: 0, z: -z }, width, up, 'wall');
  addPanels(hall, { x: -x, y: 0, z }, up, width, 'wall');
  addPanels(hall, { x: -x, y: 0, z: -z }, up, depth, 'wall');
  addPanels(hall, { x, y: 0, z: -z }, depth, up, 'wall');

  addPrism(hall, regularFootprint([-2.8, 1.8], 1.3, 4, Math.PI / 4), () => 1.6);
  addPrism(hall, regularFootprint([-0.4, -2], 0.9, 8, 0), () => 2.8);
  addPrism(
    hall,
    [
      [2, -1.6],
      [5, -1.6],
      [5, -3.6],
      [2, -3.6],
    ],
    (across) => 0.5 * (across - 2),
  );
  return hall;
}
