import { readBorders, type SpriteBorders } from './read-slices.js'
import { member, readFlag, readNumber, type SheetValue } from './sheet-value.js'

/** One picture in a sheet. Lengths are in pixels from the top left, with Y down. */
export interface SpriteFrame {
  /** Its key or `filename` in the file, or else its number. */
  readonly name: string
  /** In seconds; 0.1 if the file gives none. */
  readonly duration: number
  /** The rectangle that it takes up in the image. If `rotated`, its width is the picture's height. */
  readonly region: { readonly x: number; readonly y: number; readonly width: number; readonly height: number }
  /** Whether it is stored turned 90° clockwise. */
  readonly rotated: boolean
  /** Whether the file says that its clear edges were cut off. */
  readonly trimmed: boolean
  /** The upright picture's width before its clear edges were trimmed. */
  readonly width: number
  /** The upright picture's height before its clear edges were trimmed. */
  readonly height: number
  /** Where the upright, trimmed pixels sit within `width` and `height`. */
  readonly offset: { readonly x: number; readonly y: number }
  /** In fractions of `width` and `height`; the centre if the file gives none. */
  readonly pivot: { readonly x: number; readonly y: number }
  /** Its nine-slice borders within `width` and `height`, if the file gives any. */
  readonly borders?: SpriteBorders
}

export const MAX_FRAMES = 65_536
export const MAX_PIXELS = 65_536
const DEFAULT_MILLISECONDS = 100
const MAX_MILLISECONDS = 3_600_000

export function readFrame(name: string, frame: SheetValue): SpriteFrame {
  const stored = member(frame, 'frame')
  const width = readLength(stored, 'w')
  const height = readLength(stored, 'h')
  const rotated = readFlag(member(frame, 'rotated'))
  const whole = member(frame, 'sourceSize')
  const offset = readPoint(member(frame, 'spriteSourceSize'), 0)
  const wholeWidth = readLength(whole, 'w', Math.max(0, offset.x) + width)
  const wholeHeight = readLength(whole, 'h', Math.max(0, offset.y) + height)
  // TexturePacker calls the pivot an anchor when it writes for PixiJS and Phaser.
  const pivot = member(frame, 'pivot')
  return {
    name,
    duration: readNumber(member(frame, 'duration'), 0, MAX_MILLISECONDS, DEFAULT_MILLISECONDS) / 1000,
    region: {
      x: readLength(stored, 'x'),
      y: readLength(stored, 'y'),
      width: rotated ? height : width,
      height: rotated ? width : height,
    },
    rotated,
    trimmed: readFlag(member(frame, 'trimmed')),
    width: wholeWidth,
    height: wholeHeight,
    offset,
    pivot: readPoint(pivot.value === undefined ? member(frame, 'anchor') : pivot, 0.5),
    ...readBorders(frame, wholeWidth, wholeHeight),
  }
}

export function readLength(parent: SheetValue, key: string, fallback?: number): number {
  return readNumber(member(parent, key), 0, MAX_PIXELS, fallback)
}

function readPoint(point: SheetValue, fallback: number): { x: number; y: number } {
  const read = (key: string): number => readNumber(member(point, key), -MAX_PIXELS, MAX_PIXELS, fallback)
  return { x: read('x'), y: read('y') }
}
