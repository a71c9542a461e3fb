/** Every colour of the 2D art, by the letter that stands for it in drawings. Each line runs from dark to light. */
// prettier-ignore
export const PALETTE = /** @type {Record<string, string>} */ ({
  k: '#2b1d3a', K: '#463a5c', s: '#625f82', S: '#8b8fad', T: '#b9c0d4', w: '#fff8ec',
  d: '#57323a', e: '#7d4a3e', E: '#a5663f', f: '#cf9254', F: '#f3cf94',
  g: '#1f5550', G: '#2f8050', h: '#5cb24c', H: '#a6dc58',
  r: '#a52f4b', R: '#e5504f', o: '#f58b3c', y: '#ffcf45', Y: '#fff2a0',
  b: '#2d4f9e', B: '#3c86d6', c: '#6cc4ee', C: '#bdeef7',
  p: '#6a3f96', P: '#a462c4', n: '#ff9db0',
  // Hazy colours for the distance: the sky, mountains, and woods.
  1: '#62b4ee', 2: '#7fc8f2', 3: '#a0daf4', 4: '#e0f6f8',
  5: '#7fa9dc', 6: '#98c0e6',
  7: '#3f8f88', 8: '#54a794', 9: '#74bfa4', 0: '#94d2b8',
  // The same by night.
  A: '#171a3d', D: '#232858', I: '#373472', J: '#5b4488', L: '#8d5596',
  M: '#3b3674', N: '#4d4689',
  O: '#1b2144', Q: '#252d56', U: '#303b6a',
})

/** The same number from 0 to 1 for the same integers. @param {number} x */
export function noise(x, y = 0, seed = 0) {
  let n = Math.imul(x + 57, 0x27d4eb2d) ^ Math.imul(y + 131, 0x165667b1) ^ Math.imul(seed + 7, 0x2c1b3c6d)
  n = Math.imul(n ^ (n >>> 15), 0x85ebca6b)
  return (Math.imul(n ^ (n >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32
}
