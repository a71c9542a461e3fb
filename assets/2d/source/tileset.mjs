// Lays the tiles out in one image, and describes them as a Tiled tileset.
import { drawing, picture } from './picture.mjs'
import { plants } from './plants.mjs'
import { crate, fence, ground, plank, spikes, stone, torch, water } from './terrain.mjs'

/**
 * @typedef {object} Tile
 * @property {string} name for the level script
 * @property {import('./picture.mjs').Picture} image
 * @property {string} [type] its class in Tiled
 * @property {string} [shape] attributes and content of its collision object
 * @property {string} [flag] a property that is true
 * @property {number} [frames] how many tiles, from this one on, it cycles through
 */

const COLUMNS = 16
const BLOCK = 'x="0" y="0" width="16" height="16">'
const level = () => 0

/** The height of the ground at the left and right side of each slope, in pixels from the top. */
const SLOPES = { '/': [16, 0], '\\': [0, 16], a: [16, 8], b: [8, 0], c: [0, 8], d: [8, 16] }

/** @type {Tile[]} */
const tiles = [
  // The bits say which sides are open: 1 above, 2 right, 4 below, 8 left.
  ...Array.from({ length: 16 }, (_, open) => ({
    name: `ground ${open}`,
    image: ground({
      surface: open & 1 ? level : undefined,
      right: !!(open & 2),
      below: !!(open & 4),
      left: !!(open & 8),
      variant: open % 3,
    }),
  })),
  ...[1, 2, 3, 4].map((variant) => ({ name: `soil ${variant}`, image: ground({ variant }) })),
  ...Object.entries(SLOPES).map(([sign, [from, to]]) => ({
    name: `under ${sign}`,
    image: ground({ surface: (x) => from + ((to - from) * x) / 16 - 16 }),
  })),
].map((tile) => ({ ...tile, type: 'ground', shape: BLOCK }))

for (const [sign, [from, to]] of Object.entries(SLOPES)) {
  const points = [...new Set([`0,${from}`, `16,${to}`, '16,16', '0,16'])].join(' ')
  const image = ground({ surface: (x) => from + ((to - from) * x) / 16 })
  tiles.push({ name: `slope ${sign}`, type: 'slope', image, shape: `x="0" y="0"><polygon points="${points}"/>` })
}

const PLANK = { type: 'plank', flag: 'oneWay', shape: 'x="0" y="0" width="16" height="4">' }
tiles.push(
  { name: 'stone', type: 'stone', image: stone, shape: BLOCK },
  { name: 'crate', type: 'crate', image: crate, shape: BLOCK },
  { name: 'plank left', image: plank(true), ...PLANK },
  { name: 'plank', image: plank(false), ...PLANK },
  { name: 'plank right', image: plank(true).mirrored(), ...PLANK },
  { name: 'spikes', type: 'spikes', image: spikes, shape: 'x="1" y="9" width="14" height="7">' },
  { name: 'wall', image: stone.recoloured('TSsK', 'sKKk') },
  { name: 'fence', image: fence },
  {
    name: 'vine',
    image: picture(16, 16).stamp(drawing('.G....G .Gh..hG hG....G .G....Gh .Gh...H hG .G .Gh .H'), 4, 0),
  },
)

const ANIMATED = {
  waves: (/** @type {number} */ n) => water(n, true),
  water: (/** @type {number} */ n) => water(n, false),
  torch,
}
for (const [name, draw] of Object.entries(ANIMATED)) {
  const type = name === 'torch' ? name : 'water'
  tiles.push(
    { name, type, image: draw(0), frames: 4 },
    ...[1, 2, 3].map((n) => ({ name: `${name} ${n}`, image: draw(n) })),
  )
}

/** Cuts a plant into tiles named `oak 0,0` and so on. @param {string} name @param {Tile['image']} image */
const cut = (name, image) =>
  Array.from({ length: (image.width * image.height) / 256 }, (_, i) => {
    const [column, row] = [i % (image.width / 16), Math.floor(i / (image.width / 16))]
    return { name: `${name} ${column},${row}`, image: image.cropped(column * 16, row * 16, 16, 16) }
  })

for (const [name, image] of Object.entries(plants)) if (image.height === 16) tiles.push(...cut(name, image))

// Trees keep their shape in the image, so that they can be picked up as one stamp in Tiled.
const treeRow = Math.ceil(tiles.length / COLUMNS)
Object.entries(plants)
  .filter(([, image]) => image.height > 16)
  .forEach(([name, image], n) =>
    cut(name, image).forEach((tile, i) => (tiles[(treeRow + Math.floor(i / 3)) * COLUMNS + n * 3 + (i % 3)] = tile)),
  )

const ROWS = Math.ceil(tiles.length / COLUMNS)

/** A tile's number in a map that has only this tileset. @param {string} name */
export function gidOf(name) {
  const gid = tiles.findIndex((tile) => tile?.name === name) + 1
  if (gid === 0) throw new Error(`There is no tile "${name}".`)
  return gid
}

export const tilesetImage = picture(COLUMNS * 16, ROWS * 16)
tiles.forEach(({ image }, id) => tilesetImage.stamp(image, (id % COLUMNS) * 16, Math.floor(id / COLUMNS) * 16))

/** @param {Tile} tile @param {number} id */
function describe({ type, shape, flag, frames }, id) {
  if (!type) return []
  const cycle = Array.from({ length: frames ?? 0 }, (_, n) => `<frame tileid="${id + n}" duration="160"/>`)
  return [
    ` <tile id="${id}" type="${type}">`,
    flag && `  <properties><property name="${flag}" type="bool" value="true"/></properties>`,
    shape && `  <objectgroup draworder="index"><object id="1" ${shape}</object></objectgroup>`,
    frames && `  <animation>${cycle.join('')}</animation>`,
    ' </tile>',
  ].filter(Boolean)
}

/** Lets Tiled's terrain brush paint the ground. */
const terrainBrush = Array.from({ length: 15 }, (_, open) => {
  const edges = [1, 2, 4, 8].map((side) => `${open & side ? 0 : 1},0`)
  return `   <wangtile tileid="${open}" wangid="${edges.join(',')}"/>`
})

export const tilesetXml = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="${COLUMNS * ROWS}" columns="${COLUMNS}">
 <image source="tiles.png" width="${tilesetImage.width}" height="${tilesetImage.height}"/>
${tiles.flatMap(describe).join('\n')}
 <wangsets>
  <wangset name="Ground" type="edge" tile="1">
   <wangcolor name="Earth" color="#a5663f" tile="0" probability="1"/>
${terrainBrush.join('\n')}
  </wangset>
 </wangsets>
</tileset>
`
