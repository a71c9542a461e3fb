/** The kinds of image file that Playset reads. */
export type ImageFormat = 'PNG' | 'JPEG' | 'GIF' | 'WebP' | 'AVIF' | 'BMP' | 'PCX' | 'TGA' | 'KTX2'

/** Each format's first bytes in hexadecimal. TGA has no signature, so it is known by the values its header allows. */
const SIGNATURES: readonly (readonly [ImageFormat, RegExp])[] = [
  ['PNG', /^89504e470d0a1a0a/],
  ['JPEG', /^ffd8ff/],
  ['GIF', /^474946383[79]61/],
  ['WebP', /^52494646.{8}57454250/],
  ['AVIF', /^.{8}66747970617669/],
  ['KTX2', /^ab4b5458203230bb0d0a1a0a/],
  ['BMP', /^424d.{26}000000/],
  ['PCX', /^0a0[02-5]0[01]0[1248]/],
  ['TGA', /^..(?:000[23ab]|010[1239ab]).{26}(?:08|0f|10|18|20)/],
]

/** Tells the format by content, since names lie and URLs need not have one. */
export function imageFormatOf(bytes: Uint8Array): ImageFormat | undefined {
  const start = Array.from(bytes.subarray(0, 18), (byte) => byte.toString(16).padStart(2, '0')).join('')
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0]
}
