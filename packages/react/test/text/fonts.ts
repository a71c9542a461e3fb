/** A BMFont file of size 2 whose characters are 2 by 2 pixels, side by side. Each string has those of one page. */
export function bitmapFont(pages: string[], extra = ''): string {
  const chars = pages.flatMap((letters, page) =>
    Array.from(letters).map(
      (letter, i) =>
        `char id=${letter.codePointAt(0)} x=${i * 2} y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2 page=${page}`,
    ),
  )
  const files = pages.map((_, id) => `page id=${id} file="${id}.png"`)
  return ['info size=2', 'common lineHeight=2 base=2', ...files, ...chars, extra].join('\n')
}

const zeros = (count: number): number[] => Array.from({ length: count }, () => 0)

/** A TrueType font whose one letter, A, fills its em. It makes tests independent of the machine's fonts. */
export function squareFont(): Uint8Array<ArrayBuffer> {
  const box = [0, -200, 1000, 800]
  // Each table is a list of 16-bit words.
  const tables: Record<string, number[]> = {
    'OS/2': [1, 1000, 400, 5, ...zeros(27), 0x40, 65, 65, 800, -200, 0, 800, 200, 0, 1, 0, 0],
    cmap: [0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, 65, 0xffff, 0, 65, 0xffff, -64, 1, 0, 0],
    glyf: [1, ...box, 3, 0, 0x101, 0x101, 0, 0, 1000, 0, -200, 1000, 0, -1000],
    head: [1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, 1000, ...zeros(8), ...box, 0, 8, 2, 0, 0],
    hhea: [1, 0, 800, -200, 0, 1000, 0, 0, 1000, 1, ...zeros(7), 2],
    hmtx: [1000, 0, 1000, 0],
    loca: [0, 0, 17],
    maxp: [1, 0, 2, 4, 1, 0, 0, 1, ...zeros(8)],
    name: [0, 1, 18, 3, 1, 0x409, 1, 2, 0, 83],
    post: [3, ...zeros(15)],
  }
  const directory = [1, 0, 10, 128, 3, 32]
  const body: number[] = []
  for (const [tag, words] of Object.entries(tables)) {
    const name = [0, 2].map((at) => tag.charCodeAt(at) * 256 + tag.charCodeAt(at + 1))
    directory.push(...name, 0, 0, 0, 172 + body.length * 2, 0, words.length * 2)
    body.push(...words, ...zeros(words.length % 2))
  }
  return Uint8Array.from([...directory, ...body].flatMap((word) => [(word >> 8) & 255, word & 255]))
}
