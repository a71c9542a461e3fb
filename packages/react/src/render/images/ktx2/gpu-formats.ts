import {
  RGB_ETC2_Format,
  RGB_S3TC_DXT1_Format,
  RGBA_ASTC_4x4_Format,
  RGBA_BPTC_Format,
  RGBA_ETC2_EAC_Format,
  RGBA_S3TC_DXT5_Format,
  RGBAFormat,
  type CompressedPixelFormat,
} from 'three'

/** What a KTX2 image is transcoded to, by the transcoder's number and by three.js's. */
export interface Target {
  readonly basis: number
  readonly three: CompressedPixelFormat | typeof RGBAFormat
}

interface GpuFormat {
  readonly extension: string
  readonly opaque: Target
  /** For an image with alpha, where that needs another. */
  readonly clear?: Target
}

export const UNCOMPRESSED: Target = { basis: 13, three: RGBAFormat }

const ASTC: GpuFormat = {
  extension: 'WEBGL_compressed_texture_astc',
  opaque: { basis: 10, three: RGBA_ASTC_4x4_Format },
}
const BC7: GpuFormat = { extension: 'EXT_texture_compression_bptc', opaque: { basis: 7, three: RGBA_BPTC_Format } }
const ETC2: GpuFormat = {
  extension: 'WEBGL_compressed_texture_etc',
  opaque: { basis: 0, three: RGB_ETC2_Format },
  clear: { basis: 1, three: RGBA_ETC2_EAC_Format },
}
const S3TC: GpuFormat = {
  // Colour maps need the sRGB kind, which no GPU has without the plain one.
  extension: 'WEBGL_compressed_texture_s3tc_srgb',
  opaque: { basis: 2, three: RGB_S3TC_DXT1_Format },
  clear: { basis: 3, three: RGBA_S3TC_DXT5_Format },
}

let extensions: readonly string[] | undefined

/** The best format that this device has for an image. */
export function gpuTargetFor(isUastc: boolean, hasAlpha: boolean): Target {
  extensions ??= listExtensions()
  // BC7 is first because desktop drivers that have it may also offer ASTC and ETC2, which they unpack in software.
  const ranked = isUastc ? [BC7, ASTC, ETC2, S3TC] : [BC7, ETC2, S3TC]
  const format = ranked.find(({ extension }) => extensions!.includes(extension))
  return (hasAlpha ? format?.clear : undefined) ?? format?.opaque ?? UNCOMPRESSED
}

/** A loaded file is shared by all renderers and knows none, so a context of its own is asked. */
function listExtensions(): readonly string[] {
  const canvas = typeof document === 'undefined' ? undefined : document.createElement('canvas')
  const context = canvas?.getContext('webgl2')
  const names = context?.getSupportedExtensions() ?? []
  context?.getExtension('WEBGL_lose_context')?.loseContext()
  return names
}
