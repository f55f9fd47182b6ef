/** Gives a number from `low` up to `high`. */
export type Random = (low: number, high: number) => number;

/** Marsaglia's xorshift. Every reset of a scene draws the same numbers. */
export function seededRandom(): Random {
  let state = 0x9e3779b9;
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((high - low) * (state >>> 0)) / 2 ** 32;
  };
}
