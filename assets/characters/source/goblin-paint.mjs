// The goblins' colours, as painters: each gives the colour at a spot on one of his parts.
import { fade, mix, near, oval, rgb, tones, zigzag } from './brush.mjs'

/** @typedef {Record<'hide' | 'cloth' | 'hair', ReturnType<typeof tones>>} Colours */

/** @type {Colours} */
export const GREEN = {
  hide: tones(0x2c6a34, 0x72b83c, 0xcde878),
  cloth: tones(0x5c3018, 0xb06e30, 0xe4b064),
  hair: tones(0x381c50, 0x7a3ea4, 0xc48ae4),
}

/** @type {Colours} */
export const RED = {
  hide: tones(0x7c1c2c, 0xde4a38, 0xffac78),
  cloth: tones(0x22223a, 0x4a4e70, 0x8c94b4),
  hair: tones(0xb87818, 0xf8d050, 0xfff8c8),
}

const leather = tones(0x2c1810, 0x5c3620, 0x966038)
const wood = tones(0x4e2e18, 0x96643a, 0xd4a468)
const ivory = tones(0xb09c70, 0xf2e8c8, 0xffffff)
const amber = tones(0xe08a14, 0xffdc38, 0xfff8b0)
const [INK, WHITE, PINK, GULLET] = [0x221418, 0xffffff, 0xe8867c, 0x54141e].map(rgb)

/** @param {number} x outwards from the eye's centre @param {number} y @param {number} side 1 for his left eye */
function eye(x, y, side) {
  const brow = 1.35 + x * 0.36
  if (oval(x, y - brow - 0.4, 3, 0.62) < 1) return INK
  const fromCentre = oval(x, y, 2.35, 2.2)
  if (y > brow || fromCentre > 1.12) return undefined
  if (fromCentre > 1) return INK
  if (oval(x * side + 0.35 + 0.4 * side, y - 0.35, 0.36) < 1) return WHITE
  return oval(x + 0.4, y + 0.15, 0.85, 1.2) < 1 ? INK : amber(0.5 - y * 0.22)
}

/** A wide grin, with a row of pointed teeth. @param {number} x @param {number} y */
function grin(x, y) {
  const [top, bottom] = [24 + 0.04 * x * x, 21.8 + 0.1 * x * x]
  if (y > top + 0.2 || y < bottom - 0.2) return undefined
  if (y > top || y < bottom) return INK
  return y > top - 0.3 - zigzag(x / 1.6) * 0.9 ? ivory(0.8) : GULLET
}

/** @param {Colours} colours @returns {Record<string, import('./skin.mjs').Painter>} */
export function goblinPainters({ hide, cloth, hair }) {
  /** His head without eyes or mouth. @type {import('./skin.mjs').Painter} */
  function complexion({ x, y, z }) {
    const out = Math.abs(x)
    const isSpot =
      Math.min(oval(out - 4.2, z + 1.5, 1.2), oval(out - 3.2, z - 1.6, 0.7), oval(out - 6, z - 0.8, 0.6)) < 1 && y > 30
    const socket = z > 3 ? fade(oval(out - 3.9, y - 28.8, 3.4), 1.1, 0.6) : 0
    const muzzle = fade(oval(x, y - 24, 9, 4), 1, 0.3) * fade(z, 2, 6)
    return hide(0.32 + fade(y, 20, 34) * 0.3 + muzzle * 0.32 - socket * 0.2 - (isSpot ? 0.22 : 0))
  }

  return {
    face(spot) {
      const { x, y, z } = spot
      if (z < 3) return complexion(spot)
      return eye(Math.abs(x) - 3.9, y - 28.8, Math.sign(x)) ?? grin(x, y) ?? complexion(spot)
    },
    hurtFace(spot) {
      const { x, y } = spot
      const [across, up] = [Math.abs(Math.abs(x) - 3.9), Math.abs(y - 28.8)]
      if (near(across, up, 0.6) && across + up < 3.4) return INK
      if (oval(x - 0.6, y - 22.4, 1.4, 1.3) < 1 && y < 23.2) return PINK
      return oval(x, y - 23.4, 3.2, 1.3) < 1 ? GULLET : complexion(spot)
    },
    ear({ u, v }) {
      const hollow = fade(oval(u - 0.5, v - 0.36, 0.19, 0.5), 1, 0.75)
      return mix(hide(0.42 + v * 0.3), mix(GULLET, PINK, 0.55 + v), hollow)
    },
    torso({ x, y, z }) {
      const fromStrap = Math.abs(y - 16.6 - x * 0.75)
      if (fromStrap < 1.1) return fromStrap < 0.4 && zigzag(x / 2) < 0.3 ? ivory(0.5) : leather(0.8 - fromStrap * 0.4)
      if (z > 0 && oval(x, y - 14, 0.4) < 1) return hide(0.1)
      const belly = z > 0 ? fade(oval(x, y - 14.6, 4.2), 1, 0.7) : 0
      return hide(0.48 + belly * 0.42 - fade(y, 17.5, 21) * 0.3)
    },
    kilt({ x, y, z, u, v }) {
      if (v < 1 / 3) return cloth(0)
      if (z > 0 && oval(x, y - 11.7, 1.5, 1.2) < 1)
        return oval(Math.abs(x) - 0.55, y - 11.8, 0.35) < 1 ? INK : ivory(0.6)
      if (y > 11) return leather(0.5)
      return cloth(0.3 + fade(y, 11, 7.5) * 0.4 - fade(zigzag(u * 15), 0.6, 1) * 0.15)
    },
    club({ z, u }) {
      if (z < 4.6) return cloth(0.2 + zigzag(z / 1.4 + u) * 0.5)
      return wood(0.4 + fade(z, 5, 16) * 0.35 - fade(zigzag(u * 8 + Math.sin(z * 0.7) * 0.2), 0.6, 1) * 0.25)
    },
    arm: ({ y }) => (y < 12.4 ? leather(near(y, 11.5, 0.25) ? 1 : 0.55) : hide(0.52)),
    fist: ({ y }) => hide(0.45 + fade(y, 10, 6.5) * 0.25),
    leg: ({ y }) => hide(0.5 - fade(y, 5, 9) * 0.35),
    foot({ x, y, z }) {
      const isNail = z > 4.2 && y > 0.5 && zigzag((x - 3) / 1.5) < 0.6
      return isNail ? ivory(0.5) : hide(0.3 + fade(y, 0, 2) * 0.3)
    },
    nose: ({ v }) => mix(hide(0.65), PINK, v * 0.6),
    crest: ({ v }) => hair(0.2 + v * 0.7),
    bone: ({ v }) => ivory(0.35 + v * 0.6),
  }
}
