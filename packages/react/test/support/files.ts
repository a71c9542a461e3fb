/** A `read` option over files in memory, which notes what it is asked for. */
export function readFrom(files: Record<string, string | Uint8Array>) {
  const asked: string[] = []
  async function read(url: string): Promise<Uint8Array> {
    asked.push(url)
    const file = files[url]
    if (file === undefined) throw new Error('no such file')
    return typeof file === 'string' ? new TextEncoder().encode(file) : file
  }
  return { read, asked }
}

/** A PNG with a square of 16 pixels for each CSS colour, top row first. */
export async function pngOf(rows: string[][]): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(rows[0].length * 16, rows.length * 16)
  const context = canvas.getContext('2d')!
  rows.forEach((row, y) =>
    row.forEach((color, x) => {
      context.fillStyle = color
      context.fillRect(x * 16, y * 16, 16, 16)
    }),
  )
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
}

/** A square of side 2 that faces +Z, with the material `paint` of `square.mtl`. */
export const SQUARE_OBJ = `mtllib square.mtl
v -1 -1 0
v 1 -1 0
v 1 1 0
v -1 1 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl paint
f 1/1 2/2 3/3 4/4
`

/** The square, with red and green above blue and white. */
export async function texturedSquare(mapOptions = '') {
  return {
    '/square.obj': SQUARE_OBJ,
    '/square.mtl': `newmtl paint\nmap_Kd ${mapOptions} square.png\n`,
    '/square.png': await pngOf([
      ['#f00', '#0f0'],
      ['#00f', '#fff'],
    ]),
  }
}
