// Turns a drawing of a level into a Tiled map, choosing each tile by its neighbours.
import { backdrops } from './backdrops.mjs'
import { noise, PALETTE } from './palette.mjs'
import { plants } from './plants.mjs'
import { gidOf } from './tileset.mjs'

const SLOPES = '/\\abcd'
/** @type {Record<string, keyof typeof plants>} */
const PLANTS = { O: 'oak', M: 'maple', P: 'pine', u: 'bush', m: 'mushroom', r: 'rock', '>': 'sign' }
/** Each stands on the floor of its cell. Sizes are in pixels. @type {Record<string, ObjectKind>} */
const OBJECTS = {
  '@': { type: 'hero', width: 10, height: 16 },
  o: { type: 'coin', width: 16, height: 16 },
  h: { type: 'heart', width: 16, height: 16 },
  s: { type: 'slime', width: 12, height: 10 },
  z: { type: 'bee', width: 12, height: 10 },
  D: { type: 'door', width: 32, height: 32 },
  _: { type: 'platform', width: 48, height: 8 },
}

/** @typedef {{ type: string, width: number, height: number, properties?: Record<string, number | string | boolean> }} ObjectKind */

/** @param {ObjectKind} kind @param {number} id @param {number} column @param {number} row */
function objectXml({ type, width, height, properties = {} }, id, column, row) {
  const list = Object.entries(properties).map(([name, value]) => {
    const kind = typeof value === 'number' ? 'float' : typeof value === 'boolean' ? 'bool' : 'string'
    return `<property name="${name}" type="${kind}" value="${value}"/>`
  })
  const place = `x="${column * 16 + 8 - width / 2}" y="${row * 16 + 16 - height}" width="${width}" height="${height}"`
  return `  <object id="${id}" name="${type}" type="${type}" ${place}${list.length ? `><properties>${list.join('')}</properties></object>` : '/>'}`
}

/**
 * The text of a .tmx file for `assets/2d/maps`.
 *
 * | Layer      | Signs                                                                                       |
 * | ---------- | ------------------------------------------------------------------------------------------- |
 * | Walls      | `:` dark wall, which also fills in behind other signs beside or above it                     |
 * | Decoration | `O` oak, `M` maple, `P` pine, `u` bush, `m` mushroom, `r` rock, `>` sign, `f` fence, `i` torch |
 * | Ground     | `#` earth, `/` `\` steep slopes, `ab` gently up, `cd` gently down, `S` stone, `X` crate, `=` plank |
 * | Hazards    | `^` spikes                                                                                  |
 * | Objects    | `@` hero, `o` coin, `h` heart, `s` slime, `z` bee, `D` door, `_` platform                   |
 * | Foreground | `~` water. Grass, flowers and vines grow by themselves                                      |
 *
 * @param {string} text rows of signs, with `.` for air
 * @param {Record<string, ObjectKind>} moreObjects further signs, such as platforms with their own properties
 * @param {keyof typeof backdrops} time
 */
export function levelToTmx(text, moreObjects = {}, time = 'day') {
  const rows = text.trim().split(/\s+/)
  const [width, height] = [rows[0].length, rows.length]
  const uneven = rows.findIndex((row) => row.length !== width)
  if (uneven >= 0) throw new Error(`Row ${uneven + 1} has ${rows[uneven].length} signs, and the first has ${width}.`)

  /** The level goes on past its edges. @param {number} x @param {number} y */
  const at = (x, y) => rows[Math.max(0, Math.min(height - 1, y))][Math.max(0, Math.min(width - 1, x))]
  /** @param {number} x @param {number} y */
  const isEarth = (x, y) => `#${SLOPES}`.includes(at(x, y))

  /** @param {number} x @param {number} y */
  const isWalled = (x, y) =>
    at(x, y) === ':' || (at(x, y) !== '.' && [at(x - 1, y), at(x + 1, y), at(x, y + 1)].includes(':'))

  /** @param {number} x @param {number} y */
  function groundAt(x, y) {
    const sign = at(x, y)
    if (SLOPES.includes(sign)) return `slope ${sign}`
    if (sign === '=') return at(x - 1, y) !== '=' ? 'plank left' : at(x + 1, y) !== '=' ? 'plank right' : 'plank'
    if (sign !== '#') return { S: 'stone', X: 'crate' }[sign]
    if (SLOPES.includes(at(x, y - 1))) return `under ${at(x, y - 1)}`
    const sides = [
      isEarth(x, y - 1) || 'S~'.includes(at(x, y - 1)),
      isEarth(x + 1, y),
      isEarth(x, y + 1),
      isEarth(x - 1, y),
    ]
    const open = sides.reduce((bits, isClosed, side) => bits + (isClosed ? 0 : 1 << side), 0)
    const luck = noise(x, y)
    return open || luck < 0.3 ? `ground ${open}` : `soil ${luck < 0.6 ? 1 : luck < 0.92 ? 2 : luck < 0.98 ? 3 : 4}`
  }

  /** @param {number} x @param {number} y */
  function foregroundAt(x, y) {
    if (at(x, y) === '~') return at(x, y - 1) === '~' ? 'water' : 'waves'
    if (at(x, y) !== '.') return undefined
    if (at(x, y + 1) === '#')
      return ['tuft 0,0', 'flowers 0,0', 'tuft 0,0', 'poppies 0,0'][Math.floor(noise(x, y, 1) * 8)]
    return at(x, y - 1) === '#' && noise(x, y, 2) < 0.6 ? 'vine' : undefined
  }

  /** @type {Map<string, string>} */
  const planted = new Map()
  /** @type {string[]} */
  const objects = []
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const kind = moreObjects[at(x, y)] ?? OBJECTS[at(x, y)]
      if (kind) objects.push(objectXml(kind, objects.length + 1, x, y))
      const plant = PLANTS[at(x, y)]
      if (!plant) continue
      const [across, high] = [plants[plant].width / 16, plants[plant].height / 16]
      for (let i = 0; i < across * high; i++) {
        const [column, row] = [i % across, Math.floor(i / across)]
        planted.set(`${x + column - ((across - 1) >> 1)},${y + row - high + 1}`, `${plant} ${column},${row}`)
      }
    }
  }

  const tint = time === 'night' ? ' tintcolor="#b8b8f0"' : ''
  let layerId = 0
  /** @param {string} name @param {(x: number, y: number) => string | false | undefined} tileAt */
  function layer(name, tileAt) {
    const cells = rows.map((row, y) =>
      Array.from(row, (_, x) => tileAt(x, y))
        .map((tile) => (tile ? gidOf(tile) : 0))
        .join(','),
    )
    return ` <layer id="${++layerId}" name="${name}" width="${width}" height="${height}"${tint}>
  <data encoding="csv">\n${cells.join(',\n')}\n</data>\n </layer>`
  }

  const layers = [
    ...backdrops[time].map(
      ({ name, file, parallax, image }) =>
        ` <imagelayer id="${++layerId}" name="${name}" offsetx="0" offsety="${height * 16 - image.height}" parallaxx="${parallax}" repeatx="1">
  <image source="${file}" width="${image.width}" height="${image.height}"/>\n </imagelayer>`,
    ),
    layer('Walls', (x, y) => isWalled(x, y) && 'wall'),
    layer('Decoration', (x, y) => ({ f: 'fence', i: 'torch' })[at(x, y)] ?? planted.get(`${x},${y}`)),
    layer('Ground', groundAt),
    layer('Hazards', (x, y) => at(x, y) === '^' && 'spikes'),
    ` <objectgroup id="${++layerId}" name="Objects">\n${objects.join('\n')}\n </objectgroup>`,
    layer('Foreground', foregroundAt),
  ]
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="${width}" height="${height}" tilewidth="16" tileheight="16" infinite="0" backgroundcolor="${PALETTE[time === 'night' ? 'A' : 1]}" nextlayerid="${layerId + 1}" nextobjectid="${objects.length + 1}">
 <tileset firstgid="1" source="tiles.tsx"/>
${layers.join('\n')}
</map>
`
}
