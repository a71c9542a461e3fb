import type { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import type { Entity } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { NO_HANDLE, NumberReader, NumberWriter, rapierObject } from '../shared/number-stream.js'
import type { RigidBodies } from './rigid-bodies.js'
import type { Shapes3D } from './shapes-3d.js'

/** `settings` has a list for each body in `numbers`, in the order of the schema: a field added later goes last. */
export type SavedRigids = [steps: number, numbers: Float64Array, settings: unknown[][], awake: Entity[]]

export function saveRigids({ world }: PhysicsContext, rigids: RigidBodies, shapes: Shapes3D): SavedRigids {
  const stream = new NumberWriter()
  const all = [...rigids.byEntity.values()].sort((a, b) => a.entity - b.entity)
  rigids.collectChanges()
  for (const rigid of all) {
    stream.put(rigid.entity, rigid.rapierBody?.handle ?? NO_HANDLE, rigid.movedAt, rigid.awakeAt)
    stream.vector(rigid.position)
    stream.quaternion(rigid.quaternion)
    stream.list(rigid.poseCopy.poses)
    const wasWritten = world.isAlive(rigid.entity) && rigids.changed.has(rigid.index)
    stream.put(rigids.nested.has(rigid), shapes.rebuilt.has(rigid), wasWritten)
  }
  return [rigids.steps, stream.finish(), all.map(({ settings }) => settings), rigids.awake.map(({ entity }) => entity)]
}

/** Call it after the shapes have been restored, which attaches them to their bodies. */
export function restoreRigids(
  { world }: PhysicsContext,
  rigids: RigidBodies,
  shapes: Shapes3D,
  rapier: RapierWorld,
  [steps, numbers, settings, awake]: SavedRigids,
): void {
  const stream = new NumberReader(numbers)
  rigids.steps = steps
  for (const given of settings) {
    const entity = stream.number()
    const rigid = rigids.rigidOf({ entity, index: world.entities.indexOf(entity) })
    rigid.rapierBody = rapierObject(stream.number(), rapier.bodies)
    rigid.movedAt = stream.number()
    rigid.awakeAt = stream.number()
    rigid.position = stream.vector()
    rigid.quaternion = stream.quaternion()
    rigid.poseCopy.restore(stream.list())
    rigid.settings = given
    rigid.blockedBy = rigids.writer.values.blockedBy(given)
    if (rigid.rapierBody) rigids.byHandle.set(rigid.rapierBody.handle, rigid)
    if (stream.flag()) rigids.nested.add(rigid)
    if (stream.flag() || rigid.shapes.length === 0) shapes.rebuilt.add(rigid)
    if (stream.flag() && rigid.index >= 0) rigids.changed.add(rigid.index)
  }
  for (const entity of awake) if (rigids.byEntity.has(entity)) rigids.awake.push(rigids.byEntity.get(entity)!)
}
