import type { Vec } from 'carom/2d';

const zero: Vec = { x: 0, y: 0 };

/** `from` + `amount` × `way`. */
export function along(from: Vec, way: Vec, amount = 1): Vec {
  return { x: from.x + amount * way.x, y: from.y + amount * way.y };
}

export function between(from: Vec, to: Vec, share: number): Vec {
  return along(from, along(to, from, -1), share);
}

export function scaled(way: Vec, amount: number): Vec {
  return along(zero, way, amount);
}

export function distance(a: Vec, b: Vec): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The unit vector at an angle anticlockwise from the x axis. */
export function direction(angle: number): Vec {
  return { x: Math.cos(angle), y: Math.sin(angle) };
}

export function angleOf(way: Vec): number {
  return Math.atan2(way.y, way.x);
}

/** Unpacks x, y, x, y and so on. */
export function unpack(flat: Float32Array): Vec[] {
  return Array.from({ length: flat.length / 2 }, (_, i) => ({
    x: flat[2 * i]!,
    y: flat[2 * i + 1]!,
  }));
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}
