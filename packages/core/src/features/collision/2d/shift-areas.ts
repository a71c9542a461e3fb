import { ONLY_POSITION, type IndexSet, type World } from '../../../engine.js'
import type { Shapes } from './shapes.js'
import { AREA, SWEPT } from './traits.js'

/** What a move adds to `travels` even if it ends where it began. */
export const LEAST_TRAVEL = 1e-30

/**
 * `Shapes.shift` for the shapes that move in thousands: areas that are not swept and have no parent or child. One loop
 * with its arrays in local variables is much faster. It removes the rows that it handled from `changed`.
 */
export function shiftAreas(shapes: Shapes, world: World, changed: IndexSet): void {
  const { hierarchy, teleported } = world
  const { spawned } = shapes
  const mayHaveJumped = teleported.size + spawned.size > 0
  const { at, traits, positions, extents, tightBoxes, boxes, travels, worldX, worldY, moved } = shapes
  const { items, flags, size } = changed
  let left = 0
  for (let i = 0; i < size; i++) {
    const index = items[i]
    const isPlain = index < at.length && (traits[index] & (AREA | SWEPT)) === AREA && at[index] !== undefined
    const hasJumped = mayHaveJumped && (teleported.has(index) || spawned.has(index))
    if (
      isPlain &&
      !hasJumped &&
      flags[index] === ONLY_POSITION &&
      hierarchy.parent(index) < 0 &&
      hierarchy.firstChild(index) < 0
    ) {
      const k = index * 4
      const x = worldX[index]
      const y = worldY[index]
      const minX = x + extents[k]
      const minY = y + extents[k + 1]
      const maxX = x + extents[k + 2]
      const maxY = y + extents[k + 3]
      if (minX >= boxes[k] && minY >= boxes[k + 1] && maxX <= boxes[k + 2] && maxY <= boxes[k + 3]) {
        const stepX = minX - tightBoxes[k]
        const stepY = minY - tightBoxes[k + 1]
        travels[index] += Math.sqrt(stepX * stepX + stepY * stepY) + LEAST_TRAVEL
        positions[k] = x
        positions[k + 1] = y
        tightBoxes[k] = minX
        tightBoxes[k + 1] = minY
        tightBoxes[k + 2] = maxX
        tightBoxes[k + 3] = maxY
        moved.add(index)
        flags[index] = 0
        continue
      }
    }
    items[left++] = index
  }
  changed.size = left
}
