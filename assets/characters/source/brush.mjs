// Colours and shapes for painters.
import { MathUtils } from 'three'

/** @typedef {number[]} Colour sRGB red, green and blue, from 0 to 255 */

/** @param {number} hex @returns {Colour} */
export const rgb = (hex) => [hex >> 16, (hex >> 8) & 255, hex & 255]

/** @param {Colour} from @param {Colour} to @param {number} amount clamped to 0 to 1 @returns {Colour} */
export const mix = (from, to, amount) =>
  from.map((value, i) => MathUtils.lerp(value, to[i], MathUtils.clamp(amount, 0, 1)))

/** A material's tones: 0 is its shadow, 0.5 its own colour and 1 its highlight.
 * @param {number} shadow @param {number} base @param {number} light @returns {(tone: number) => Colour} */
export function tones(shadow, base, light) {
  const [low, middle, high] = [shadow, base, light].map(rgb)
  return (tone) => (tone < 0.5 ? mix(low, middle, tone * 2) : mix(middle, high, tone * 2 - 1))
}

/** Goes smoothly from 0 at `from` to 1 at `to`. @param {number} value @param {number} from @param {number} to */
export const fade = (value, from, to) => MathUtils.smoothstep((value - from) / (to - from), 0, 1)

/** Below 1 inside an oval round the origin. @param {number} x @param {number} y @param {number} rx @param {number} [ry] */
export const oval = (x, y, rx, ry = rx) => Math.hypot(x / rx, y / ry)

/** @param {number} value @param {number} centre @param {number} reach */
export const near = (value, centre, reach) => Math.abs(value - centre) < reach

/** 0 at whole numbers and 1 halfway between them. @param {number} value */
export const zigzag = (value) => Math.abs(value - Math.round(value)) * 2
