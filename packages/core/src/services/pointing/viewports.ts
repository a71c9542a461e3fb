// Points on the screen go from -1 to 1 with y up, over the whole picture or over one viewport.

import type { Vec2 } from '../../kernel/ecs/fields.js'
import type { ScreenRect } from '../../kernel/input/tick-input.js'

/** The layer of every entity that is given no other, and the one that a camera sees by default. */
export const DEFAULT_LAYER = 'default'

/** The viewport of a camera that fills the picture. */
export const WHOLE_PICTURE: ScreenRect = { x: 0, y: 0, width: 1, height: 1 }

/** Turns a point of the whole picture into one of a viewport. Both go from -1 to 1, with y up. */
export function toViewport({ x, y, width, height }: ScreenRect, point: Readonly<Vec2>): Vec2 {
  return { x: (point.x - (2 * x + width - 1)) / width, y: (point.y + (2 * y + height - 1)) / height }
}

/** The reverse of `toViewport`. */
export function fromViewport({ x, y, width, height }: ScreenRect, point: Readonly<Vec2>): Vec2 {
  return { x: point.x * width + (2 * x + width - 1), y: point.y * height - (2 * y + height - 1) }
}

/** Whether a point of the whole picture lies in a viewport, or on its edge. */
export function isInViewport(viewport: ScreenRect, point: Readonly<Vec2>): boolean {
  const { x, y } = toViewport(viewport, point)
  return Math.abs(x) <= 1 && Math.abs(y) <= 1
}
