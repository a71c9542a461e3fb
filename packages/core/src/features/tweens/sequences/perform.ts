// What the steps of a sequence do to the world.

import {
  findDefinition,
  PlaysetError,
  withSavedCameraWrites,
  Transform,
  type Entity,
  type World,
} from '../../../engine.js'
import { planTracks, type Owner } from '../plan-tracks.js'
import { Problems } from '../problems.js'
import { requireComponent, Tweens } from '../tweens.js'
import { ownerKindOf, type Node, type Write } from './program.js'

type Action = Extract<Node, { kind: 'tween' | 'set' | 'destroy' | 'emit' }>

function defined<Found>(found: Found | undefined, name: string): Found {
  if (found) return found
  throw new PlaysetError(
    'INVALID_DEFINITION',
    `Nothing is defined as "${name}". Import it before the sequence gets there.`,
  )
}

function set(world: World, entity: Entity, owner: Owner, { values }: Write): void {
  if (owner.kind === 'resource') return void Object.assign(world.resource(owner), values)
  if (owner.options.presentation && !world.has(entity, owner)) return
  requireComponent(world, entity, owner)
  if (owner.name === Transform.name && 'position' in values) world.teleport(entity)
  if (owner.options.presentation) withSavedCameraWrites(world, () => world.set(entity, owner, values))
  else world.set(entity, owner, values)
}

function carryOut(world: World, node: Action, whileFrozen: boolean): number {
  if (node.kind === 'emit') {
    world.emit(defined(findDefinition(world, 'event', node.event), node.event), node.values)
    return 0
  }
  const entity = node.target === null ? 0 : world.service(Problems).resolve(node.target)
  if (entity === undefined) return 0
  if (node.kind === 'destroy') {
    world.destroy(entity)
    return 0
  }
  const owner = defined(findDefinition(world, ownerKindOf(node), node.owner), node.owner)
  if (node.kind === 'set') {
    set(world, entity, owner, node)
    return 0
  }
  const plans = planTracks(owner, node.values, node.from)
  const timing = { ...node.timing, whileFrozen }
  return world.service(Tweens).start({ entity, owner, plans, timing, scope: 0, listener: 0 })
}

/** Gives the id of the tween that it has started, or 0. A step that cannot be done is reported, and the sequence goes on. */
export function perform(world: World, node: Action, whileFrozen: boolean): number {
  try {
    return carryOut(world, node, whileFrozen)
  } catch (cause) {
    if (!(cause instanceof PlaysetError) || cause.code === 'SYSTEM_FAILED') throw cause
    const key = `${node.kind} ${cause.code} ${'owner' in node ? node.owner : 'event' in node && node.event}`
    const message = `A sequence has left out a Step.${node.kind}: ${cause.message}`
    world.service(Problems).report(key, new PlaysetError(cause.code, message, { cause }))
    return 0
  }
}
