import type { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import type { Entity } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Pieces } from './pieces.js'
import type { RigidBodies } from './rigid-bodies.js'
import { counterpart, NO_HANDLE, TapeReader, TapeWriter } from './tape.js'

/** `settings` has a list for each body in `numbers`, in the order of the schema: a field added later goes last. */
export type SavedRigids = [steps: number, numbers: Float64Array, settings: unknown[][], awake: Entity[]]

export function saveRigids({ world }: PhysicsContext, rigids: RigidBodies, pieces: Pieces): SavedRigids {
  const tape = new TapeWriter()
  const all = [...rigids.byEntity.values()].sort((a, b) => a.entity - b.entity)
  rigids.collectChanges()
  for (const rigid of all) {
    tape.put(rigid.entity, rigid.twin?.handle ?? NO_HANDLE, rigid.movedAt, rigid.awakeAt)
    tape.vector(rigid.position)
    tape.quaternion(rigid.quaternion)
    tape.list(rigid.watch.poses)
    const wasWritten = world.isAlive(rigid.entity) && rigids.changed.has(rigid.index)
    tape.put(rigids.nested.has(rigid), pieces.rebuilt.has(rigid), wasWritten)
  }
  return [rigids.steps, tape.finish(), all.map(({ settings }) => settings), rigids.awake.map(({ entity }) => entity)]
}

/** Comes after the pieces, which have found their bodies. */
export function restoreRigids(
  { world, colliders }: PhysicsContext,
  rigids: RigidBodies,
  pieces: Pieces,
  rapier: RapierWorld,
  [steps, numbers, settings, awake]: SavedRigids,
): void {
  const tape = new TapeReader(numbers)
  rigids.steps = steps
  for (const given of settings) {
    const entity = tape.number()
    const rigid = rigids.rigidOf({ entity, index: world.entities.indexOf(entity) })
    rigid.twin = counterpart(tape.number(), rapier.bodies)
    rigid.movedAt = tape.number()
    rigid.awakeAt = tape.number()
    rigid.position = tape.vector()
    rigid.quaternion = tape.quaternion()
    rigid.watch.poses = tape.list()
    rigid.settings = given
    const blockedBy = given[rigids.writer.blockedBySetting] as string[] | null | undefined
    rigid.blockedBy = blockedBy == null ? undefined : colliders.layers.maskId(blockedBy)
    if (rigid.twin) rigids.byHandle.set(rigid.twin.handle, rigid)
    if (tape.flag()) rigids.nested.add(rigid)
    if (tape.flag() || rigid.pieces.length === 0) pieces.rebuilt.add(rigid)
    if (tape.flag() && rigid.index >= 0) rigids.changed.add(rigid.index)
  }
  for (const entity of awake) if (rigids.byEntity.has(entity)) rigids.awake.push(rigids.byEntity.get(entity)!)
}
