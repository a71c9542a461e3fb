import { sineAndCosine } from './sine-cosine.js'

const scratch = /* @__PURE__ */ new Float64Array(2)

/**
 * `Math.sin` to within a rounding error, with the same bits in every JavaScript engine, so that a replay is exact in
 * all of them.
 */
export function sin(radians: number): number {
  scratch[0] = radians
  sineAndCosine(scratch, 0)
  return scratch[0]
}

/** `Math.cos` to within a rounding error, with the same bits in every JavaScript engine. */
export function cos(radians: number): number {
  sin(radians)
  return scratch[1]
}
