export type ImageFormat = 'PNG' | 'JPEG' | 'GIF' | 'WebP' | 'AVIF' | 'BMP' | 'PCX' | 'TGA'

/** Each format's first bytes in hexadecimal. TGA has no signature, so it is known by the values its header allows. */
const SIGNATURES: readonly (readonly [ImageFormat, RegExp])[] = [
  ['PNG', /^89504e470d0a1a0a/],
  ['JPEG', /^ffd8ff/],
  ['GIF', /^474946383[79]61/],
  ['WebP', /^52494646.{8}57454250/],
  ['AVIF', /^.{8}66747970617669/],
  ['BMP', /^424d.{26}000000/],
  ['PCX', /^0a0[02-5]0[01]0[1248]/],
  ['TGA', /^..(?:000[23ab]|010[1239ab]).{26}(?:08|0f|10|18|20)/],
]

/** Tells the format by content, since names lie and URLs need not have one. */
export function imageFormatOf(bytes: Uint8Array): ImageFormat | undefined {
  const start = Array.from(bytes.subarray(0, 18), (byte) => byte.toString(16).padStart(2, '0')).join('')
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0]
}

/** The width and height in the header of a PNG, GIF, BMP or JPEG that is long enough to have one. */
export function declaredSize(bytes: Uint8Array, format: ImageFormat): [width: number, height: number] | undefined {
  if (bytes.length < 26) return undefined
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  if (format === 'PNG') return [view.getUint32(16), view.getUint32(20)]
  if (format === 'GIF') return [view.getUint16(6, true), view.getUint16(8, true)]
  if (format === 'JPEG') return jpegSize(view)
  if (format !== 'BMP') return undefined
  const hasOs2Header = bytes[14] === 12
  if (hasOs2Header) return [view.getUint16(18, true), view.getUint16(20, true)]
  // A negative height means that the top row is first.
  return [view.getInt32(18, true), Math.abs(view.getInt32(22, true))]
}

function jpegSize(view: DataView): [number, number] | undefined {
  for (let at = 2; at + 9 <= view.byteLength && view.getUint8(at) === 0xff;) {
    const marker = view.getUint8(at + 1)
    const startsFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)
    if (startsFrame) return [view.getUint16(at + 7), view.getUint16(at + 5)]
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2)
  }
  return undefined
}
