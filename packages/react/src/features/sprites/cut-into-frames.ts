import type { SpriteGrid } from '#core'
import { layOutGrid, MAX_GRID_FRAMES } from '#core/features/sprites/sprite-grid.js'
import type { ImageSize, SpriteFrame, SpriteSheet } from '#core/formats.js'

/** The frames of an image, or what is wrong, worded to follow "the sprite hero.png". */
export function cutIntoFrames(
  image: ImageSize,
  sheet: SpriteSheet | undefined,
  grid: SpriteGrid | null,
): readonly SpriteFrame[] | string {
  const size = `${image.width} by ${image.height} pixels`
  if (sheet) {
    const outside = sheet.frames.find(
      ({ region: { x, y, width, height } }) => x + width > image.width || y + height > image.height,
    )
    if (!outside) return [...sheet.frames, ...sheet.slices]
    return `has its frame "${outside.name}" outside its image, which is ${size}. Export the sheet and the image together.`
  }
  const layout = layOutGrid(grid ?? {}, image)
  if (!layout) {
    return `is ${size}, which the grid ${JSON.stringify(grid)} does not cut into 1 to ${MAX_GRID_FRAMES} frames. Give { width, height } or { columns, rows }.`
  }
  const { width, height, columns, rows } = layout
  const { margin = 0, spacing = 0, left = 0, top = 0 } = grid ?? {}
  return Array.from({ length: columns * rows }, (_, i) =>
    plainFrame('', {
      x: left + margin + (i % columns) * (width + spacing),
      y: top + margin + Math.floor(i / columns) * (height + spacing),
      width,
      height,
    }),
  )
}

/** A frame that is all of a region, about its centre. */
export function plainFrame(name: string, region: SpriteFrame['region']): SpriteFrame {
  const { width, height } = region
  const points = { offset: { x: 0, y: 0 }, pivot: { x: 0.5, y: 0.5 } }
  return { name, duration: 0, region, rotated: false, trimmed: false, width, height, ...points }
}
