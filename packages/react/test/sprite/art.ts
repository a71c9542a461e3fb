const COLORS: Record<string, number[]> = {
  r: [255, 0, 0, 255],
  g: [0, 255, 0, 255],
  b: [0, 0, 255, 255],
  w: [255, 255, 255, 255],
  y: [255, 255, 0, 255],
  '.': [0, 0, 0, 0],
}

export async function pngOfPixels(width: number, rgba: number[]): Promise<Uint8Array> {
  const image = new ImageData(new Uint8ClampedArray(rgba), width)
  const canvas = new OffscreenCanvas(width, image.height)
  canvas.getContext('2d')!.putImageData(image, 0, 0)
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
}

/** An image with a letter for each pixel. */
export const drawing = (...rows: string[]) =>
  pngOfPixels(
    rows[0].length,
    rows.flatMap((row) => row.split('').flatMap((letter) => COLORS[letter])),
  )

/** The letter of a colour, or `?`. */
export const letterOf = (rgb: number[]) =>
  Object.keys(COLORS).find((letter) => rgb.every((value, i) => value === COLORS[letter][i])) ?? '?'

/** An Aseprite sheet of one row of single pixels. */
export function stripSheet(durations: number[], frameTags: object[] = [], image = 'strip.png') {
  const frames = durations.map((duration, x) => ({ filename: `f${x}`, frame: { x, y: 0, w: 1, h: 1 }, duration }))
  return JSON.stringify({ frames, meta: { image, frameTags } })
}
