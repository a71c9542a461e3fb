// A small isometric map, with its tileset embedded.
import { noise } from './palette.mjs'
import { picture } from './picture.mjs'
import { plants } from './plants.mjs'

/** A slab 8 pixels thick, at the foot of a 48 by 64 tile. @param {string} top @param {string} sides lit, then shaded */
function slab(top, sides) {
  return picture(48, 64, (x, y) => {
    const across = Math.abs(x - 23.5) / 2
    const below = y + 0.5 - (56 - across)
    if (across > 8 || y + 0.5 < 40 + across || below > 8) return false
    if (below <= 0) return top[y + 0.5 < 41 + across || noise(x >> 1, y) < 0.06 ? 2 : 1]
    return below < 2 + noise(x) * 2 ? top[0] : sides[x < 24 ? 0 : 1]
  })
}

/** On the middle of the slab below. @param {import('./picture.mjs').Picture} plant */
const planted = (plant) => picture(48, 64).stamp(plant, 24 - plant.width / 2, 64 - plant.height)

const SLABS = { '#': slab('GhH', 'Ee'), ':': slab('fFY', 'Ee'), '~': slab('BBc', 'Bb') }
const PLANTS = {
  O: plants.oak,
  M: plants.maple,
  P: plants.pine,
  u: plants.bush,
  m: plants.mushroom,
  r: plants.rock,
  f: plants.flowers,
}
const SIGNS = [...Object.keys(SLABS), ...Object.keys(PLANTS)]

export const isometricImage = picture(SIGNS.length * 48, 64)
for (const [n, tile] of [...Object.values(SLABS), ...Object.values(PLANTS).map(planted)].entries()) {
  isometricImage.stamp(tile, n * 48, 0)
}

const ROWS = `
  .#P###P##...
  ###f####O#..
  P####:::##u.
  ##m#:~~~:###
  #O#:~~~~~:f#
  ###:~~~~~:##
  #f#:~~~~:##r
  M###:~~::#f#
  ##r##:~:####
  .###f:~:#m#.
  ..u##:~:##..
  ...##:~:#...`
  .trim()
  .split(/\s+/)

/** @param {number} id @param {string} attributes @param {(sign: string) => string} signOf */
function layer(id, attributes, signOf) {
  const cells = ROWS.map((row) => Array.from(row, (sign) => SIGNS.indexOf(signOf(sign)) + 1).join(','))
  return ` <layer id="${id}" ${attributes} width="12" height="12">\n  <data encoding="csv">\n${cells.join(',\n')}\n</data>\n </layer>`
}

export const isometricMap = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="isometric" renderorder="right-down" width="12" height="12" tilewidth="32" tileheight="16" infinite="0" nextlayerid="3" nextobjectid="1">
 <tileset firstgid="1" name="pond" tilewidth="48" tileheight="64" tilecount="${SIGNS.length}" columns="${SIGNS.length}">
  <tileoffset x="-8" y="8"/>
  <image source="pond.png" width="${isometricImage.width}" height="64"/>
 </tileset>
${layer(1, 'name="Ground"', (sign) => (sign in PLANTS ? '#' : sign))}
${layer(2, 'name="Plants" offsetx="0" offsety="-14"', (sign) => (sign in PLANTS ? sign : '.'))}
</map>
`
