// What has happened to 2D shapes since the last step, which the components do not tell.

import type { EntityIndices } from '../../../engine.js'
import type { SavedTrail } from '../shared/saved-physics.js'
import type { Shapes } from './shapes.js'
import { KINEMATIC, SWEPT } from './traits.js'

/** The flags of a `SavedTrail`. */
const HAS_MOVED = 1
const IS_RENEWED = 2
const IS_NEWCOMER = 4
const SWEPT_LAGS = 8

export function saveTrails(shapes: Shapes, entities: EntityIndices): SavedTrail[] {
  const { at, owners, traits, positions, lastAxes } = shapes
  const trails: SavedTrail[] = []
  for (let index = 0; index < at.length; index++) {
    const entity = owners[index]
    const flags =
      (shapes.moved.has(index) ? HAS_MOVED : 0) |
      (shapes.renewed.has(index) ? IS_RENEWED : 0) |
      (shapes.newcomers.has(index) ? IS_NEWCOMER : 0) |
      (shapes.sweptLags(index) ? SWEPT_LAGS : 0)
    if (flags === 0 || entity <= 0 || entity !== entities.at[index]) continue
    const axes = traits[index] & KINEMATIC && at[index] ? lastAxes.subarray(index * 4, index * 4 + 4) : []
    trails.push([entity, flags, [positions[index * 4 + 2], positions[index * 4 + 3], ...axes]])
  }
  return trails
}

/** Makes every shape one that has long been where it is. Its pairs must be listed before `endTick`. */
export function forgetTrails(shapes: Shapes): void {
  shapes.newcomers.clear()
  for (let index = 0; index < shapes.at.length; index++) {
    if (shapes.sweptLags(index)) shapes.traits[index] ^= SWEPT
    if (!shapes.at[index] || !shapes.moved.has(index)) continue
    shapes.forgetTrail(index)
    if (shapes.loosened.has(index)) shapes.loosen(index)
  }
}

export function restoreTrails(shapes: Shapes, entities: EntityIndices, trails: readonly SavedTrail[]): void {
  for (const [entity, flags, [x, y, ...axes]] of trails) {
    const index = entities.indexOf(entity)
    if (index < 0) continue
    shapes.makeRoom(index + 1)
    shapes.owners[index] = entity
    shapes.positions[index * 4 + 2] = x
    shapes.positions[index * 4 + 3] = y
    if (flags & IS_RENEWED || !shapes.at[index]) shapes.renewed.add(index)
    if (flags & IS_NEWCOMER) shapes.newcomers.add(index)
    if (!shapes.at[index]) continue
    shapes.lastAxes.set(axes.slice(0, 4), index * 4)
    if (flags & SWEPT_LAGS) shapes.traits[index] ^= SWEPT
    if (flags & (HAS_MOVED | IS_RENEWED)) shapes.refit(index)
  }
}
