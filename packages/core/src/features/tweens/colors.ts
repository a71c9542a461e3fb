// A colour is tweened as its red, green and blue in sRGB, as in CSS, each from 0 to 255.

import { colord, extend } from 'colord'
import names from 'colord/plugins/names'
import type { ColorLike } from '../../engine.js'

/** A colour as its field stores it. */
export const colorText = (color: ColorLike): string =>
  typeof color === 'number' ? `#${(color & 0xffffff).toString(16).padStart(6, '0')}` : color

/** Its red, green and blue, or `undefined` for a text that is no CSS colour. */
export function channelsOf(text: string): number[] | undefined {
  // It does nothing the second time. At the top of the module, it would keep the names in games that tween nothing.
  extend([names])
  const color = colord(text)
  if (!color.isValid()) return undefined
  const { r, g, b } = color.toRgb()
  return [r, g, b]
}

const toByte = (channel: number): number => Math.max(0, Math.min(255, Math.round(channel)))

export function textOfChannels(channels: Float64Array): string {
  return colorText((toByte(channels[0]) << 16) | (toByte(channels[1]) << 8) | toByte(channels[2]))
}
