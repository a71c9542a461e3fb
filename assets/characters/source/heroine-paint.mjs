// The heroine's colours, as painters: each gives the colour at a spot on one of her parts.
import { fade, mix, near, oval, rgb, tones, zigzag } from './brush.mjs'

/** @typedef {import('./skin.mjs').Painter} Painter */

const skin = tones(0xdc9478, 0xfbcba6, 0xffe3c8)
const copper = tones(0x9a2c18, 0xea6a26, 0xffbb62)
const blue = tones(0x1c327e, 0x2f6fdc, 0x70b4ff)
const linen = tones(0xa9a5bc, 0xf2ebdc, 0xffffff)
const leather = tones(0x47261a, 0x8c532e, 0xcb9058)
const gold = tones(0xa8681a, 0xf6c03c, 0xfff2a8)
const steel = tones(0x6c80a8, 0xc6d6ea, 0xffffff)
const iris = tones(0x0c3446, 0x1a9a9c, 0x8cf2cc)
const [INK, WHITE, BLUSH, LIPS] = [0x3a1a20, 0xffffff, 0xf8827a, 0x9c2c38].map(rgb)

/** @param {number} x outwards from the eye's centre @param {number} y @param {number} side 1 for her left eye */
function eye(x, y, side) {
  if (oval(x, y, 1.95, 2.15) < 1) {
    if (oval(x * side + 0.55 + 0.2 * side, y - 0.85, 0.55) < 1) return WHITE
    if (oval(x + 0.2, y, 0.72, 1.05) < 1) return INK
    const fromPupil = oval(x + 0.2, y, 1.45, 2)
    if (fromPupil < 1) return iris(fromPupil > 0.88 ? 0.1 : 0.42 - y * 0.3)
    return linen(1 - fade(y, 0.4, 2) * 0.8)
  }
  const isLash = oval(x - 0.1, y - 0.4, 2.2, 2.3) < 1 || oval(x - 2, y - 1.3 - (x - 2) * 0.5, 0.95, 0.38) < 1
  return isLash && y > -0.3 ? INK : undefined
}

/** Her face without eyes, brows or mouth. @type {Painter} */
function complexion({ x, y, z }) {
  const base = skin(0.62 - fade(y, 44.5, 49) * 0.5 - fade(y, 37, 35) * 0.3 - fade(z, 4, 0) * 0.3)
  if (z < 2) return base
  if (oval(x, y - 39.6, 0.5, 0.26) < 1) return skin(0)
  return mix(base, BLUSH, fade(oval(Math.abs(x) - 5.2, y - 39.2, 2, 1.2), 1.1, 0.2) * 0.65)
}

/** @type {Painter} */
export function face(spot) {
  const { x, y, z } = spot
  const out = Math.abs(x)
  if (z < 2) return complexion(spot)
  if (oval(out - 3.9, y - 45.6 + 0.1 * (out - 4.3) ** 2, 1.9, 0.3) < 1) return copper(0)
  if (oval(x, y - 38.3, 1.6, 1.35) < 1 && y < 38.05 + 0.08 * x * x) return y < 37.45 ? BLUSH : LIPS
  return eye(out - 3.8, y - 42, Math.sign(x)) ?? complexion(spot)
}

/** Eyes screwed shut, and a gasp. @type {Painter} */
export function hurtFace(spot) {
  const [out, y] = [Math.abs(spot.x), spot.y]
  if (near(out, 3.9, 1.9) && near(Math.abs(y - 41.8), (out - 2.4) * 0.4, 0.38)) return INK
  if (oval(out - 3.9, y - 44.9 + 0.25 * (out - 3.9), 1.8, 0.3) < 1) return copper(0)
  return oval(out, y - 37.8, 1.1, 0.9) < 1 ? LIPS : complexion(spot)
}

/** @type {Painter} */
export function hair({ y, u, v }) {
  if (v < 0.2) return copper(0.05)
  const lock = zigzag(u * 16)
  const shine = fade(Math.abs(y - 51.2 - zigzag(u * 32) * 0.7), 1.1, 0.4) * 0.3
  return copper(0.25 + fade(y, 35, 50) * 0.3 + shine - fade(lock, 0.7, 1) * 0.2 * fade(y, 55, 50))
}

/** @type {Painter} */
export const ponytail = ({ y, u }) =>
  copper(
    0.32 +
      fade(y, 35, 52) * 0.26 +
      fade(Math.abs(y - 51 - zigzag(u * 12) * 1.4), 1.8, 0.5) * 0.28 -
      fade(zigzag(u * 9), 0.6, 1) * 0.2,
  )

/** @type {Painter} */
export const bow = ({ u, v }) => blue(0.3 + v * 0.6 - zigzag(u * 4) * 0.15)

/** @type {Painter} */
export function bodice({ x, y, z }) {
  if (z > 0 && oval(x, y - 32.6, 1.1) < 1) return oval(x, y - 32.6, 0.6) < 1 ? LIPS : gold(0.6)
  if (y > 32.6 + Math.abs(x) * 0.15) return blue(0.4)
  const opening = 1 + (y - 26) * 0.3
  if (z > 0 && Math.abs(x) < opening) {
    return y < 30 && near(Math.abs(x), zigzag(y / 2.4) * opening, 0.35) ? leather(0.3) : linen(0.6)
  }
  return z > 0 && Math.abs(x) < opening + 0.55 ? gold(0.55) : blue(0.3 + fade(y, 25, 31) * 0.35)
}

/** @type {Painter} */
export function skirt({ x, y, z, u, v }) {
  if (v < 1 / 3) return blue(0)
  if (y > 23.4) {
    const buckle = z > 0 ? Math.max(Math.abs(x) / 1.6, Math.abs(y - 24.7) / 1.3) : 1
    return buckle < 1 && buckle > 0.5 ? gold(0.7) : leather(0.55 - Math.abs(y - 24.7) * 0.25)
  }
  if (y < 17.9) return blue(0.5)
  if (y < 18.5) return gold(0.55)
  return linen(0.7 - fade(y, 21.5, 23.4) * 0.45 - fade(zigzag(u * 16), 0.5, 1) * 0.25)
}

/** @type {Painter} */
export function cape({ x, y, u }) {
  const star = Math.sqrt(Math.abs(x) / 4) + Math.sqrt(Math.abs(y - 24) / 5)
  if (star < 1.05) return gold(0.9 - star * 0.45)
  if (y < 16.5 || !near(u, 0.5, 0.45)) return gold(0.5)
  return blue(0.62 - fade(y, 26, 35) * 0.25 - fade(zigzag(u * 5 + 0.5), 0.4, 1) * 0.14)
}

/** @type {Painter} */
export function arm({ y }) {
  if (y > 30) return linen(0.35 + fade(y, 30, 33) * 0.5)
  if (y > 29.1) return blue(0.5)
  if (y > 24.8) return skin(0.55 - fade(y, 27.5, 29) * 0.35)
  return y > 23.8 ? gold(0.55) : leather(0.35 + fade(y, 21, 24) * 0.3)
}

/** @type {Painter} */
export const glove = ({ y }) => (y < 19.2 ? skin(0.45) : leather(0.6))

/** @type {Painter} */
export function leg({ x, y, z }) {
  if (y > 11) return blue(0.2 - fade(y, 13, 18) * 0.2)
  if (y > 8.8) return leather(0.9)
  if (z > 0 && y > 4.5 && near(Math.abs(x - 2.8), zigzag(y / 2) * 0.9, 0.25)) return gold(0.6)
  return leather(0.55 - fade(y, 7.2, 8.8) * 0.35)
}

/** @type {Painter} */
export const boot = ({ y, z }) => leather(y < 0.8 ? 0.05 : 0.5 + fade(z, 2, 5) * 0.25)

/** @type {Painter} */
export function blade({ y, z }) {
  const fromMiddle = Math.abs(y - 19.6)
  if (fromMiddle < 0.4 && z < 18) return blue(0.9)
  return steel(0.4 + fade(z, 3, 22) * 0.25 + fade(fromMiddle, 1, 1.5) * 0.4)
}

/** @type {Painter} */
export const guard = ({ y }) => (near(y, 19.6, 0.8) ? iris(0.65) : gold(0.4 + Math.abs(y - 19.6) * 0.08))

/** @type {Painter} */
export const grip = ({ z }) => (z < -2.8 ? gold(0.6) : blue(zigzag(z) * 0.5))
