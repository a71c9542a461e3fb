import type { SpriteGrid } from '#core'
import type { SpriteFrame, SpriteSheet } from '#core/formats.js'

const MAX_FRAMES = 65_536
const GRID_KEYS = ['width', 'height', 'columns', 'rows', 'margin', 'spacing', 'left', 'top']

interface Size {
  readonly width: number
  readonly height: number
}

/** The frames of an image, or what is wrong, worded to follow "the sprite hero.png". */
export function cutIntoFrames(
  image: Size,
  sheet: SpriteSheet | undefined,
  grid: SpriteGrid | null,
): readonly SpriteFrame[] | string {
  const size = `${image.width} by ${image.height} pixels`
  if (sheet) {
    const outside = sheet.frames.find(
      ({ region: { x, y, width, height } }) => x + width > image.width || y + height > image.height,
    )
    if (!outside) return sheet.frames
    return `has its frame "${outside.name}" outside its image, which is ${size}. Export the sheet and the image together.`
  }
  const { margin = 0, spacing = 0, left = 0, top = 0 } = grid ?? {}
  const { length: width, count: columns } = cutAxis(image.width - left, grid?.width, grid?.columns, margin, spacing)
  const { length: height, count: rows } = cutAxis(image.height - top, grid?.height, grid?.rows, margin, spacing)
  const isWellFormed = typeof grid === 'object' && Object.keys(grid ?? {}).every((key) => GRID_KEYS.includes(key))
  const startsInside = [left, top].every((part) => Number.isInteger(part) && part >= 0)
  if (!isWellFormed || !startsInside || !(columns * rows >= 1 && columns * rows <= MAX_FRAMES)) {
    return `is ${size}, which the grid ${JSON.stringify(grid)} does not cut into 1 to ${MAX_FRAMES} frames. Give { width, height } or { columns, rows }.`
  }
  return Array.from({ length: columns * rows }, (_, i) => ({
    name: '',
    duration: 0,
    region: {
      x: left + margin + (i % columns) * (width + spacing),
      y: top + margin + Math.floor(i / columns) * (height + spacing),
      width,
      height,
    },
    rotated: false,
    trimmed: false,
    width,
    height,
    offset: { x: 0, y: 0 },
    pivot: { x: 0.5, y: 0.5 },
  }))
}

/** A frame's length and the number of frames along one side of the image; no frames where they do not fit. */
function cutAxis(
  side: number,
  length: number | undefined,
  count: number | undefined,
  margin: number,
  spacing: number,
): { length: number; count: number } {
  const room = side - 2 * margin + spacing
  length ??= Math.floor(room / (count ?? 1)) - spacing
  const fitting = Math.floor(room / (length + spacing))
  count ??= fitting
  const isValid = [length - 1, count - 1, margin, spacing].every((part) => Number.isInteger(part) && part >= 0)
  return { length, count: isValid && count <= fitting ? count : 0 }
}
