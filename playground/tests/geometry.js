// Plain references for the tests, which owe nothing to the library.

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

/** Unpacks a flat array into points with the given axes. */
export function unpack(flat, axes = 'xy') {
  const pointAt = (i) =>
    Object.fromEntries([...axes].map((axis, k) => [axis, flat[i * axes.length + k]]));
  return Array.from({ length: flat.length / axes.length }, (_, i) => pointAt(i));
}

export const sidesOf = (corners) =>
  corners.map((from, i) => ({ from, to: corners[(i + 1) % corners.length] }));

/** By the even-odd rule. */
export function isInside({ x, y }, outlines) {
  const crosses = ({ from, to }) =>
    from.y > y !== to.y > y && x < from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
  return outlines.flatMap(sidesOf).filter(crosses).length % 2 === 1;
}

export function distanceToSegment(point, { from, to }) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
  const share = Math.min(Math.max(along, 0), 1);
  return distance(point, { x: from.x + share * dx, y: from.y + share * dy });
}
