import type { ScreenRect } from '#core'

/** A sliver that is thinner than this, as a share of the picture, comes from rounding and counts as nothing. */
const THINNEST = 1e-9

/** Whether two parts of the picture have any of it in common. */
export function rectsOverlap(a: ScreenRect, b: ScreenRect): boolean {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y)
  return width > THINNEST && height > THINNEST
}

/** What is left of a part of the picture where others cover it, as rectangles that do not overlap. */
export function uncoveredParts(rect: ScreenRect, covers: readonly ScreenRect[]): ScreenRect[] {
  return covers.reduce((parts, cover) => parts.flatMap((part) => subtract(part, cover)), [rect])
}

function subtract(rect: ScreenRect, cover: ScreenRect): ScreenRect[] {
  if (!rectsOverlap(rect, cover)) return [rect]
  const { x, y, width, height } = rect
  const top = Math.max(y, cover.y)
  const bottom = Math.min(y + height, cover.y + cover.height)
  const right = cover.x + cover.width
  const parts = [
    { x, y, width, height: top - y },
    { x, y: bottom, width, height: y + height - bottom },
    { x, y: top, width: cover.x - x, height: bottom - top },
    { x: right, y: top, width: x + width - right, height: bottom - top },
  ]
  return parts.filter((part) => part.width > THINNEST && part.height > THINNEST)
}
