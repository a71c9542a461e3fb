// Saves and restores what has happened to 2D shapes since the last step, which the components do not record.

import type { EntityIndices } from '../../../engine.js'
import type { SavedMotion } from '../shared/saved-physics.js'
import type { Shapes } from './shapes.js'
import { KINEMATIC, RIGID, SWEPT } from './traits.js'

/** The flags of a `SavedMotion`. */
const HAS_MOVED = 1
const IS_RENEWED = 2
const IS_SPAWNED = 4
const IS_SWEPT_STALE = 8

export function saveMotions(shapes: Shapes, entities: EntityIndices): SavedMotion[] {
  const { at, owners, traits, positions, lastAxes } = shapes
  const motions: SavedMotion[] = []
  for (let index = 0; index < at.length; index++) {
    const entity = owners[index]
    // A rigid shape has no motion between steps, and whether it counts as moved depends on who has looked at it.
    const isRigid = (traits[index] & RIGID) !== 0
    const flags =
      (shapes.moved.has(index) && !isRigid ? HAS_MOVED : 0) |
      (shapes.renewed.has(index) ? IS_RENEWED : 0) |
      (shapes.spawned.has(index) ? IS_SPAWNED : 0) |
      (shapes.isSweptStale(index) ? IS_SWEPT_STALE : 0)
    if (flags === 0 || entity <= 0 || entity !== entities.at[index]) continue
    const axes = traits[index] & KINEMATIC && at[index] ? lastAxes.subarray(index * 4, index * 4 + 4) : []
    const last = isRigid ? [0, 0] : [positions[index * 4 + 2], positions[index * 4 + 3]]
    motions.push([entity, flags, [...last, ...axes]])
  }
  return motions
}

/** Makes every shape count as having been at rest where it is. List the pairs after this, and before `endTick`. */
export function forgetMotions(shapes: Shapes): void {
  shapes.spawned.clear()
  for (let index = 0; index < shapes.at.length; index++) {
    if (shapes.isSweptStale(index)) shapes.traits[index] ^= SWEPT
    if (!shapes.at[index] || !shapes.moved.has(index)) continue
    shapes.forgetMotion(index)
    if (shapes.loosened.has(index)) shapes.loosen(index)
  }
}

export function restoreMotions(shapes: Shapes, entities: EntityIndices, motions: readonly SavedMotion[]): void {
  for (const [entity, flags, [x, y, ...axes]] of motions) {
    const index = entities.indexOf(entity)
    if (index < 0) continue
    shapes.makeRoom(index + 1)
    shapes.owners[index] = entity
    shapes.positions[index * 4 + 2] = x
    shapes.positions[index * 4 + 3] = y
    if (flags & IS_RENEWED || !shapes.at[index]) shapes.renewed.add(index)
    if (flags & IS_SPAWNED) shapes.spawned.add(index)
    if (!shapes.at[index]) continue
    shapes.lastAxes.set(axes.slice(0, 4), index * 4)
    if (flags & IS_SWEPT_STALE) shapes.traits[index] ^= SWEPT
    if (flags & (HAS_MOVED | IS_RENEWED)) shapes.refit(index)
  }
  for (let index = 0; shapes.rigidCount > 0 && index < shapes.at.length; index++) {
    if (!shapes.at[index] || !(shapes.traits[index] & RIGID)) continue
    shapes.forgetMotion(index)
    shapes.retest(index)
  }
}
