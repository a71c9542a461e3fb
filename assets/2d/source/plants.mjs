// Things that stand on the ground, at the middle of their lower edge.
import { noise } from './palette.mjs'
import { drawing, picture } from './picture.mjs'

/** Breaks bands of light into scales like leaves. @param {number} x @param {number} y */
export function leafy(x, y) {
  const row = Math.floor((y + (x % 4 === 0 ? 1 : 0)) / 3)
  return (noise(Math.floor((x + row * 2) / 4), row) - 0.5) * 0.3
}

const FRUIT = drawing('nR Rr')

/** 48 by 64. @param {string} ramp */
function broadleaf(ramp, hasFruit = false) {
  const tree = picture(48, 64, (x, y) => {
    const half = 3 + Math.max(0, y - 57) ** 2 / 10
    if (y < 30 || Math.abs(x - 23.5) > half) return false
    return y < 47 - (x % 3) || x > 25 ? 'd' : x < 23 ? 'E' : noise(x, y >> 2) < 0.3 ? 'd' : 'e'
  })
  // prettier-ignore
  for (const [x, y, r] of [[24, 14, 12], [13, 21, 10], [35, 21, 10], [10, 32, 8.5], [38, 32, 8.5], [30, 34, 9], [19, 34, 9], [24, 23, 10]])
    tree.ball(x, y, r, r * 0.92, ramp, (u, v) => leafy(u, v) + (24 - v) / 90)
  if (hasFruit) for (const [x, y] of [[12, 22], [28, 12], [35, 30], [20, 33], [26, 25]]) tree.stamp(FRUIT, x, y) // prettier-ignore
  return tree.outline()
}

function pine() {
  const tree = picture(48, 64).box(21, 50, 6, 14, 'd').box(21, 58, 3, 6, 'e')
  for (const tier of [3, 2, 1, 0]) {
    tree.paint((x, y) => {
      const [down, side] = [y - 3 - tier * 10, x - 23.5]
      const hem = 15 + tier * 2 - Math.abs(side) / 5 + (x % 4 < 2 ? 1 : 0)
      if (down < 0 || Math.abs(side) > 0.6 + down * (0.62 + tier * 0.08) || down > hem) return false
      const light = -side / (down + 3) + leafy(x, y) * 1.5 + (tier && down < 9 ? -1 : 0)
      return down > hem - 1.5 || light < -0.3 ? 'g' : light < 0.2 ? 'G' : 'h'
    })
  }
  return tree.outline()
}

const bush = picture(32, 16)
  .ball(16, 9, 8, 7.5, 'gGhH', leafy)
  .ball(8, 13, 6.5, 6, 'gGhH', leafy)
  .ball(24, 13, 6.5, 6, 'gGhH', leafy)
  .stamp(drawing('w........... ............ ........n... ............ ...n.......w'), 11, 6)
  .outline('g')

/** Puts a drawing on the floor of a tile. @param {string} text */
function standing(text) {
  const thing = drawing(text)
  return picture(16, 16).stamp(thing, 8 - (thing.width >> 1), 16 - thing.height)
}

const flowers = standing(`
  ..w.........
  .wyw........
  ..w......n..
  ..G.....nYn.
  ..G.h....n..
  h.Gh.....G..
  .hG....h.G.h
  ..G.....hGh.`)

export const plants = {
  oak: broadleaf('gGhH', true),
  maple: broadleaf('rRoy'),
  pine: pine(),
  bush,
  flowers,
  poppies: flowers.recoloured('wynY', 'RdyE').mirrored(),
  tuft: standing('....H...... .H..h...H.. .h..h..Hh.. ..h.hG.h..H H.hGhGhG.h. .hGGGGhGGG.'),
  mushroom: standing('..RRRR.. .RwwRRR. RRwRRwRr RRRRRRrr .rrrrrr. ...wF... ...wF... ..wwFF..').outline(),
  rock: picture(16, 16).ball(7, 14, 5.5, 6, 'sST').ball(12, 15, 3, 3, 'sST').outline(),
  sign: standing(`
    .....Ee.....
    FFFFFFFFFFFf
    ffffffdffffE
    ffddddddfffE
    ffffffdffffE
    EEEEEEEEEEEe
    .....dd.....
    .....Ee.....
    .....Ee.....
    .....Ee.....`).outline(),
}
