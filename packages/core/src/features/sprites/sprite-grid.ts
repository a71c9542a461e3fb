import type { ImageSize } from '../../formats.js'

/** How an image is cut into equal frames, numbered from 0 in reading order. Give a size or a count for each axis. */
export interface SpriteGrid {
  /** The width of one frame, in pixels. Default: what `columns` leaves. */
  readonly width?: number
  /** The height of one frame, in pixels. Default: what `rows` leaves. */
  readonly height?: number
  /** The frames across. Default: as many of `width` as fit, or else 1. */
  readonly columns?: number
  /** The frames down. Default: as many of `height` as fit, or else 1. */
  readonly rows?: number
  /** Pixels round the whole grid. Default 0. */
  readonly margin?: number
  /** Pixels between frames. Default 0. */
  readonly spacing?: number
  /** Pixels at the left of the image to leave out, besides the margin. Default 0. */
  readonly left?: number
  /** Pixels at the top of the image to leave out, besides the margin. Default 0. */
  readonly top?: number
}

/** A grid, worked out for one image. */
export interface GridLayout {
  /** The size of one frame. */
  readonly width: number
  readonly height: number
  readonly columns: number
  readonly rows: number
}

export const MAX_GRID_FRAMES = 65_536
const GRID_KEYS = ['width', 'height', 'columns', 'rows', 'margin', 'spacing', 'left', 'top']

/** `undefined` if the grid is malformed, or does not cut the image into 1 to `MAX_GRID_FRAMES` frames. */
export function layOutGrid(grid: SpriteGrid, image: ImageSize): GridLayout | undefined {
  const { margin = 0, spacing = 0, left = 0, top = 0 } = grid
  const { length: width, count: columns } = cutAxis(image.width - left, grid.width, grid.columns, margin, spacing)
  const { length: height, count: rows } = cutAxis(image.height - top, grid.height, grid.rows, margin, spacing)
  const isWellFormed = typeof grid === 'object' && Object.keys(grid).every((key) => GRID_KEYS.includes(key))
  const startsInside = [left, top].every((part) => Number.isInteger(part) && part >= 0)
  return isWellFormed && startsInside && isFrameCount(columns * rows) ? { width, height, columns, rows } : undefined
}

/** Whether the number of a grid's frames depends on the size of its image. */
export function needsImageSize({ width, height, columns, rows }: SpriteGrid): boolean {
  return (columns === undefined && width !== undefined) || (rows === undefined && height !== undefined)
}

/** The number of a grid's frames. It is 1 for a grid that does not fit, and for one that lacks the size that it needs. */
export function countFrames(grid: SpriteGrid, image: ImageSize | undefined): number {
  const counts = needsImageSize(grid) ? image && layOutGrid(grid, image) : grid
  const count = (counts?.columns ?? 1) * (counts?.rows ?? 1)
  return isFrameCount(count) ? count : 1
}

function isFrameCount(count: number): boolean {
  return Number.isInteger(count) && count >= 1 && count <= MAX_GRID_FRAMES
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
