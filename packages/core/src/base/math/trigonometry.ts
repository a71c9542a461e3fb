import { sineAndCosine } from './sine-cosine.js'

const scratch = /* @__PURE__ */ new Float64Array(2)

/** `Math.sin` to within a rounding error, with the same bits in every JavaScript engine, so that a replay can travel. */
export function sin(radians: number): number {
  scratch[0] = radians
  sineAndCosine(scratch, 0)
  return scratch[0]
}

/** `Math.cos`, in the way of `sin`. */
export function cos(radians: number): number {
  sin(radians)
  return scratch[1]
}
