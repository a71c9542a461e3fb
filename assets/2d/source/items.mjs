import { drawing, picture } from './picture.mjs'

/** @param {number} rx half the width, as it turns */
function coin(rx) {
  const face = picture(16, 16).ball(8, 8, rx, 5.2, 'oyyY')
  if (rx > 2) face.box(7, 5, 1, 6, 'w').box(8, 5, 1, 6, 'o')
  return face.outline('d')
}

const HEART = picture(16, 16).stamp(
  drawing(`
    .RRR...RRR.
    RwnRR.RRRRR
    RnRRRRRRRRr
    RRRRRRRRRRr
    RRRRRRRRRrr
    .RRRRRRRrr.
    ..RRRRRrr..
    ...RRRrr...
    ....Rrr....
    .....r.....`),
  2,
  3,
)

/** @param {number} age from 0 to 4 */
function dust(age) {
  const radius = [2.4, 3.2, 2.8, 2, 1.2][age]
  const puffs = picture(16, 16)
  for (const side of [-1, 0, 1]) puffs.ball(8 + side * (2 + age), 13 - age * (side ? 0.6 : 1.6), radius, radius, 'Tww')
  return puffs
}

/** @param {number} reach */
function sparkle(reach) {
  return picture(16, 16, (x, y) => {
    const [near, far] = [Math.abs(x - 8), Math.abs(y - 8)].toSorted((a, b) => a - b)
    if (near === 0) return far <= reach && far > reach - 4 + (reach > 5 ? 2 : 0) && 'w'
    return near === far && far === Math.floor(reach / 2) && 'y'
  })
}

/** @type {import('./sheets.mjs').Clips} */
export const items = {
  coin: { milliseconds: [220, 90, 70, 70, 70, 90], frames: [5.2, 4, 2.4, 1.2, 2.4, 4].map(coin) },
  heart: { milliseconds: 350, frames: [0, 1].map((lift) => HEART.cropped(0, lift, 16, 16).outline()) },
  'heart-empty': { frames: [HEART.recoloured('Rrwn', 'KKss').outline()] },
  dust: { milliseconds: 60, frames: [0, 1, 2, 3, 4].map(dust) },
  sparkle: { milliseconds: 60, frames: [2, 3, 5, 7].map(sparkle) },
}

/** @param {number} leaf how many pixels of the doorway the door covers */
function doorway(leaf) {
  return picture(32, 32, (x, y) => {
    const distance = Math.hypot(x - 15.5, Math.min(0, y - 14))
    if (distance > 12.6) return false
    if (distance > 8.6) {
      const along = y > 14 ? y : Math.round(Math.atan2(14 - y, Math.abs(x - 15.5)) * 11) + 4
      return along % 6 === 0 ? 's' : along % 6 === 1 || distance > 11.6 ? 'T' : 'S'
    }
    if (distance > 7.6 || x === 8 + leaf) return 'k'
    if (x > 8 + leaf) return y > 28 ? 'w' : distance > 6 ? 'o' : distance > 4 ? 'y' : 'Y'
    if (x === 5 + leaf && (y === 20 || y === 21)) return 'y'
    return y === 13 || y === 26 ? 'K' : 'fEEe'[x % 4]
  }).outline()
}

/** @type {import('./sheets.mjs').Clips} */
export const door = {
  closed: { frames: [doorway(16)] },
  opening: { milliseconds: 80, frames: [13, 9, 5, 2].map(doorway) },
  open: { frames: [doorway(2)] },
}

/** @param {number} top how far down the pole the cloth hangs @param {string} ramp @param {number} gust */
function banner(top, ramp, gust) {
  return picture(32, 32, (x, y) => {
    const fold = Math.sin(x * 0.6 - (gust * Math.PI) / 2)
    const fromMiddle = Math.abs(y - top - 4 - (fold * (x - 16)) / 10)
    return x > 16 && fromMiddle < (30 - x) * 0.36 && ramp[fold > 0.3 ? 0 : 1]
  })
    .box(15, 4, 1, 27, 'T')
    .box(16, 4, 1, 27, 'S')
    .box(13, 29, 6, 3, 's')
    .ball(16, 3, 2, 2, 'oyY')
    .outline()
}

/** @type {import('./sheets.mjs').Clips} */
export const flag = {
  lowered: { frames: [banner(18, 'ST', 0)] },
  raised: { milliseconds: 120, frames: [0, 1, 2, 3].map((gust) => banner(6, 'rR', gust)) },
}

/** Three tiles wide and half a tile high. */
export const platform = picture(48, 8, (x, y) => {
  const fromEnd = Math.min(x, 47 - x)
  if (fromEnd < 1 || y < 1 || y > 6) return false
  if (fromEnd < 6) return fromEnd === 3 && y === 3 ? 'y' : '.TSSSss'[y]
  return x % 9 === 6 ? 'e' : '.FffEEe'[y]
}).outline()
