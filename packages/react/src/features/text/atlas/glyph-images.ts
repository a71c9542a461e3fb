import { DataUtils } from 'three'
import { SHAPE, type GlyphPicture } from '../fonts/font.js'
import { distanceField } from './distance-field.js'

/** What the atlases hold of a picture. */
export interface GlyphImages {
  /** From each pixel to the edge, in pixels, as half floats. */
  readonly distances: Uint16Array
  /** Multiplied by alpha, so that clear pixels tint nothing when they are blended. A shape has none. */
  readonly colors: Uint8Array | undefined
}

export function imagesOf({ kind, rgba, width, height }: GlyphPicture): GlyphImages {
  const field = distanceField(rgba, width, height)
  const distances = new Uint16Array(field.length)
  for (let pixel = 0; pixel < field.length; pixel++) distances[pixel] = DataUtils.toHalfFloat(field[pixel])
  if (kind === SHAPE) return { distances, colors: undefined }
  const colors = new Uint8Array(rgba)
  for (let at = 0; at < colors.length; at++) if (at % 4 < 3) colors[at] = (rgba[at] * rgba[at | 3]) / 255 + 0.5
  return { distances, colors }
}
