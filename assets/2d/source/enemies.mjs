// Both face right.
import { drawing, picture } from './picture.mjs'

const FACE = drawing('.k...k. .k...k. n..k..n')

/** @param {number} rx half the width @param {number} height */
function blob(rx, height, lift = 0, face = FACE) {
  const [top, floor] = [15 - lift - height, 15 - lift]
  return picture(16, 16)
    .ball(8, top + height * 0.62, rx, height * 0.62, 'pPPPn')
    .paint((_, y, old) => (y >= floor ? '.' : y === floor - 1 && old !== '.' && 'p'))
    .stamp(drawing('.w w.'), Math.round(8 - rx / 2) - 1, top + 2)
    .stamp(face, 6, top + Math.floor(height / 2) - 1)
    .outline()
}

/** @type {import('./sheets.mjs').Clips} */
export const slime = {
  walk: { milliseconds: 110, frames: [blob(6.5, 10), blob(7, 8), blob(6, 11), blob(5.5, 11, 2), blob(6, 10, 1)] },
  squashed: { milliseconds: 80, frames: [6, 4].map((height) => blob(7, height, 0, drawing('kk..kk'))) },
}

/** @type {import('./sheets.mjs').Clips} */
export const hopper = Object.fromEntries(
  Object.entries(slime).map(([name, clip]) => [
    name,
    { ...clip, frames: clip.frames.map((frame) => frame.recoloured('pPn', 'Roy')) },
  ]),
)

const WINGS = [
  drawing('.ww.ww. wwwCwww wwCCwwC .wCCwC. ..CCC..'),
  drawing('....... www.... wwwwww. .CwwwC. ..CCC..'),
  drawing('....... ....... ....... wwwwww. CCCCC..'),
]

/** @param {number} wings @param {number} bob */
function buzz(wings, bob) {
  return picture(16, 16)
    .ball(9, 10 + bob, 6, 4.4, 'oyyY')
    .paint((x, _, old) => old !== '.' && [4, 7, 8].includes(x) && 'd')
    .stamp(drawing('.k.k .k.k n...'), 10, 8 + bob)
    .stamp(drawing('wT'), 1, 10 + bob)
    .stamp(WINGS[wings], 4, 1 + bob)
    .outline()
}

/** @type {import('./sheets.mjs').Clips} */
export const bee = { fly: { milliseconds: 60, frames: [buzz(0, 1), buzz(1, 1), buzz(2, 0), buzz(1, 0)] } }
