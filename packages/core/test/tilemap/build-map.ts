const shapes = (...objects: object[]) => ({ type: 'objectgroup', objects })
export const flag = (name: string) => [{ name, type: 'bool', value: true }]
export const points = (...xy: number[]) => xy.flatMap((x, i) => (i % 2 ? [] : [{ x, y: xy[i + 1] }]))

/** Gids. `CORNER` is solid in the 8 × 4 pixels at its top left, and `TALL`, of 16 × 32, in its top half. */
export const [BLOCK, CORNER, LEDGE, SLOPE, BOW_TIE, TALL] = [1, 2, 3, 4, 5, 9]

const tilesets = [
  {
    firstgid: 1,
    name: 'cave',
    image: 'cave.png',
    tilewidth: 16,
    tileheight: 16,
    tilecount: 8,
    columns: 8,
    tiles: [
      { id: 1, objectgroup: shapes({ x: 0, y: 0, width: 8, height: 4 }) },
      { id: 2, type: 'Ledge', properties: flag('oneWay') },
      { id: 3, objectgroup: shapes({ x: 0, y: 16, polygon: points(0, 0, 16, 0, 16, -16) }) },
      { id: 4, objectgroup: shapes({ x: 0, y: 0, polygon: points(0, 0, 16, 16, 16, 0, 0, 12) }) },
    ],
  },
  {
    firstgid: 9,
    name: 'trees',
    image: 'trees.png',
    tilewidth: 16,
    tileheight: 32,
    tilecount: 1,
    columns: 1,
    tileoffset: { x: 2, y: 3 },
    tiles: [{ id: 0, objectgroup: shapes({ x: 0, y: 0, width: 16, height: 16 }) }],
  },
]

export function tileLayer(name: string, rows: number[][], more: object = {}) {
  return { type: 'tilelayer', name, width: rows[0].length, height: rows.length, data: rows.flat(), ...more }
}

export const objectLayer = (name: string, objects: object[], more: object = {}) => ({
  ...shapes(...objects),
  name,
  ...more,
})

export function rowsOf(width: number, height: number, cell: (x: number, y: number) => number): number[][] {
  return Array.from({ length: height }, (_row, y) => Array.from({ length: width }, (_cell, x) => cell(x, y)))
}

/** A JSON map of 16-pixel tiles, as large as its first layer. */
export function mapFile(layers: object[], more: object = {}): Uint8Array {
  const { width = 4, height = 4 } = layers[0] as { width?: number; height?: number }
  const map = { type: 'map', width, height, tilewidth: 16, tileheight: 16, tilesets, layers, ...more }
  return new TextEncoder().encode(JSON.stringify(map))
}
