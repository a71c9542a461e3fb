// What a snapshot holds of a `Simulation2D`. The order of the tuple and of the numbers is a file format.

import { SerializationPipeline, version, World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat'
import type { Entity, EntityIndices } from '../../../../engine.js'
import { NumberReader, NumberWriter, rapierObject } from '../../shared/number-stream.js'
import type { BodyKind } from '../../shared/collider-info.js'
import { byEntity, Rigid2D, SolidPart, SolidShape } from './rapier-state.js'
import type { Simulation2D } from './simulation-2d.js'

/** `settings` has a list for each body, in the order of the schema: a field added later goes last. */
export type SavedSimulation = [rapierVersion: string, rapier: Uint8Array, numbers: Float64Array, settings: unknown[][]]

const KINDS: readonly BodyKind[] = ['static', 'kinematic', 'character', 'rigid']

export function saveSimulation({ rapier, rigids, reader, solids, pairs }: Simulation2D): SavedSimulation {
  const stream = new NumberWriter()
  const bodies = [...rigids.byEntity.values()].sort(byEntity)
  for (const rigid of bodies) {
    stream.put(rigid.entity, rigid.handle, reader.isAwake(rigid), rigid.load.mass, rigid.load.x, rigid.load.y)
  }
  const shapes = [...solids.at, ...solids.orphans].filter((solid) => solid !== undefined).sort(byEntity)
  stream.put(shapes.length)
  for (const { entity, kind, body, ownBody, pose, outline, parts } of shapes) {
    stream.put(entity, KINDS.indexOf(kind), body, ownBody, pose.x, pose.y, pose.angle, parts.length)
    for (const { place, handle } of parts) stream.put(place, handle)
    stream.list(outline)
  }
  for (const { a, b, touches } of pairs.all.sort((p, q) => byEntity(p.a, q.a) || byEntity(p.b, q.b))) {
    stream.put(a.entity, b.entity, touches)
  }
  return [version(), rapier.takeSnapshot(), stream.finish(), bodies.map(({ settings }) => settings)]
}

/** The saved Rapier world, or `undefined` if another version of Rapier wrote it. */
export function restoreRapier([rapierVersion, snapshot]: SavedSimulation): RapierWorld | undefined {
  if (rapierVersion !== version()) return undefined
  // `World.restoreSnapshot` frees neither of these, and so holds their memory until the garbage collector comes by.
  const pipeline = new SerializationPipeline()
  const parts = pipeline.raw.deserializeAll(snapshot)
  pipeline.free()
  if (!parts) throw new Error('Rapier cannot read its 2D physics. Use another copy of the save.')
  const rapier = RapierWorld.fromRaw(parts)
  parts.free()
  return rapier
}

/** Fills a new simulation, which has the Rapier world that was saved with it. */
export function restoreSimulation(
  { rapier, rigids, reader, solids, pairs, characters }: Simulation2D,
  entities: EntityIndices,
  [, , numbers, settings]: SavedSimulation,
): void {
  const stream = new NumberReader(numbers)
  for (const given of settings) {
    const entity = stream.number()
    const rigid = new Rigid2D(entity, entities.indexOf(entity), rapierObject(stream.number(), rapier.bodies)!.handle)
    rigids.add(rigid)
    if (stream.flag()) reader.noteAwake(rigid.handle)
    Object.assign(rigid.load, { mass: stream.number(), x: stream.number(), y: stream.number() })
    if (rigid.load.mass > 0) characters.loaded.add(rigid)
    rigid.settings = given
    rigid.blockedBy = rigids.values.blockedBy(given)
    if (rigid.index >= 0) rigids.changed.add(rigid.index)
  }
  const shapes = new Map<Entity, SolidShape>()
  for (let count = stream.number(); count > 0; count--) {
    const entity = stream.number()
    const solid = new SolidShape(entity, entities.indexOf(entity), KINDS[stream.number()], stream.number())
    if (solid.kind === 'rigid') solid.rigid = rigids.byEntity.get(solid.body)
    solid.ownBody = stream.number()
    rapierObject(solid.ownBody, rapier.bodies)
    Object.assign(solid.pose, { x: stream.number(), y: stream.number(), angle: stream.number() })
    for (let parts = stream.number(); parts > 0; parts--) {
      solid.parts.push(new SolidPart(solid, stream.number(), rapierObject(stream.number(), rapier.colliders)!.handle))
    }
    solid.outline = Array.from(stream.list())
    solids.list(solid)
    shapes.set(entity, solid)
  }
  while (stream.hasMore) pairs.restore(shapes.get(stream.number())!, shapes.get(stream.number())!, stream.number())
}
