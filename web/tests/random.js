/** Whole numbers below a bound, the same for the same seed. KEYMAZE_SEED gives others. */
export function seeded(seed) {
  let state = seed + 1000 * Number(process.env.KEYMAZE_SEED ?? 0);
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}
