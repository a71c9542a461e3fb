// Nine-slice borders, as TexturePacker writes them on a frame, and Aseprite's slices, which are named parts of frames.

import { excerpt } from '../../base/files/file-error.js'
import type { SpriteFrame } from './read-frame.js'
import { checkLimit, member, readList, readNumber, readText, withSubject, type SheetValue } from './sheet-value.js'

/** How many pixels along each edge of a picture keep their size when it is stretched. */
export interface SpriteBorders {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

type Rectangle = SpriteFrame['region']

/** Where a slice is from one frame on, until its next key. */
interface SliceKey {
  readonly frame: number
  /** Within the untrimmed frame. */
  readonly bounds: Rectangle
  /** The part that stretches, within `bounds`. */
  readonly center: Rectangle | undefined
  readonly pivot: SpriteFrame['pivot']
}

const MAX_PIXELS = 65_536
const MAX_KEYS = 65_536

/** The borders of a frame of this untrimmed size: `borders` as written for PixiJS, or `scale9Borders` as for Phaser. */
export function readBorders(frame: SheetValue, width: number, height: number): Pick<SpriteFrame, 'borders'> {
  const center = readRectangle(member(frame, 'scale9Borders'))
  if (center) return { borders: bordersRound(center, width, height) }
  const borders = member(frame, 'borders')
  if (borders.value === undefined) return {}
  const read = (side: string): number => Math.max(0, readOffset(borders, side, 0))
  return { borders: { left: read('left'), top: read('top'), right: read('right'), bottom: read('bottom') } }
}

/**
 * Reads `meta.slices`, each as a picture cut from the frame of its first key. Where just one slice has a centre, the
 * frames get the borders that lie round that centre.
 */
export function readSlices(
  sheet: SheetValue,
  frames: readonly SpriteFrame[],
): { frames: readonly SpriteFrame[]; slices: SpriteFrame[] } {
  const slices: SpriteFrame[] = []
  const centered: SliceKey[][] = []
  let keyCount = 0
  for (const [index, value] of readList(member(member(sheet, 'meta'), 'slices')).entries()) {
    const name = readText(member(withSubject(sheet, `slice ${index}`, value), 'name'), '')
    const slice = withSubject(sheet, `slice ${excerpt(name)}`, value)
    const listed = readList(member(slice, 'keys'))
    keyCount += listed.length
    checkLimit(slice, keyCount, MAX_KEYS, 'keys in all slices')
    const keys = listed
      .flatMap((key) => readKey({ ...slice, value: key }) ?? [])
      // An export of some of a file's frames still lists the keys of all.
      .filter(({ frame }) => frame in frames)
      .toSorted((a, b) => a.frame - b.frame)
    if (keys.length > 0) slices.push(cutOut(name, frames[keys[0].frame], keys[0]))
    if (keys.some(({ center }) => center)) centered.push(keys)
  }
  return { frames: centered.length === 1 ? withBorders(frames, centered[0]) : frames, slices }
}

function readKey(key: SheetValue): SliceKey | undefined {
  const bounds = readRectangle(member(key, 'bounds'))
  if (!bounds) return undefined
  const pivot = member(key, 'pivot')
  const share = (axis: string, length: number): number =>
    length > 0 ? readOffset(pivot, axis, length / 2) / length : 0.5
  return {
    frame: readOffset(key, 'frame', 0),
    bounds,
    center: readRectangle(member(key, 'center')),
    pivot: { x: share('x', bounds.width), y: share('y', bounds.height) },
  }
}

function withBorders(frames: readonly SpriteFrame[], keys: readonly SliceKey[]): SpriteFrame[] {
  let passed = 0
  return frames.map((frame, number) => {
    while (passed < keys.length && keys[passed].frame <= number) passed++
    const key: SliceKey | undefined = keys[passed - 1]
    if (!key?.center) return frame
    const center = { ...key.center, x: key.bounds.x + key.center.x, y: key.bounds.y + key.center.y }
    return { ...frame, borders: bordersRound(center, frame.width, frame.height) }
  })
}

/** What lies outside the frame's trimmed pixels becomes the trimmed edge of the slice. */
function cutOut(name: string, frame: SpriteFrame, { bounds, center, pivot }: SliceKey): SpriteFrame {
  const { region, rotated, offset, duration } = frame
  const storedWidth = rotated ? region.height : region.width
  const storedHeight = rotated ? region.width : region.height
  const left = clamp(bounds.x - offset.x, storedWidth)
  const top = clamp(bounds.y - offset.y, storedHeight)
  const width = clamp(bounds.x + bounds.width - offset.x, storedWidth) - left
  const height = clamp(bounds.y + bounds.height - offset.y, storedHeight) - top
  return {
    name,
    duration,
    region: rotated
      ? { x: region.x + storedHeight - top - height, y: region.y + left, width: height, height: width }
      : { x: region.x + left, y: region.y + top, width, height },
    rotated,
    trimmed: width < bounds.width || height < bounds.height,
    width: bounds.width,
    height: bounds.height,
    offset: { x: offset.x + left - bounds.x, y: offset.y + top - bounds.y },
    pivot,
    ...(center && { borders: bordersRound(center, bounds.width, bounds.height) }),
  }
}

function bordersRound(center: Rectangle, width: number, height: number): SpriteBorders {
  return {
    left: clamp(center.x, width),
    top: clamp(center.y, height),
    right: clamp(width - center.x - center.width, width),
    bottom: clamp(height - center.y - center.height, height),
  }
}

function readRectangle(source: SheetValue): Rectangle | undefined {
  if (source.value === undefined) return undefined
  return {
    x: readOffset(source, 'x'),
    y: readOffset(source, 'y'),
    width: Math.max(0, readOffset(source, 'w')),
    height: Math.max(0, readOffset(source, 'h')),
  }
}

function readOffset(parent: SheetValue, key: string, fallback?: number): number {
  return readNumber(member(parent, key), -MAX_PIXELS, MAX_PIXELS, fallback)
}

function clamp(value: number, max: number): number {
  return Math.max(0, Math.min(max, value))
}
