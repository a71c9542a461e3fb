// Each function makes one edit, or throws to refuse it, and gives the step that undoes it.

import { PlaysetError, Transform, type Component, type Entity, type Resource } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import type { Store } from '#core/kernel/ecs/store.js'
import { readField } from '#core/kernel/ecs/table.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { shortName } from '../short-name.js'
import { Bin } from './bin.js'
import type { Step } from './history.js'
import { componentIn, restoreParts, savePart, savePose, storesOf, type SavedPart } from './parts.js'
import { moveToRank, rankOf } from './subtree.js'

export function labelOf(world: WorldInternals, entity: Entity): string {
  return `${world.nameOf(entity) ?? ''} #${entity}`.trim()
}

/** A step between two states, which `apply` puts in place. */
function between<State>(label: string, before: State, after: State, apply: (state: State) => boolean): Step {
  return { label, undo: () => apply(before), redo: () => apply(after) }
}

/** With no entity, the store is a resource. */
export function setField(
  world: WorldInternals,
  store: Store,
  entity: Entity | undefined,
  name: string,
  value: unknown,
): Step | undefined {
  const read = (): unknown => readField(store.table.slotNamed.get(name)!, entity ? world.entities.indexOf(entity) : 0)
  const write = (next: unknown): boolean => {
    if (!store.table.slotNamed.has(name) || (entity && !world.has(entity, componentIn(store)))) return false
    if (entity) world.set(entity, componentIn(store), { [name]: next as never })
    else Object.assign(world.resource(store.definition as Resource), { [name]: next })
    return true
  }
  const before = read()
  // A hook may remove what was written.
  if (!write(value) || (entity && !world.has(entity, componentIn(store))) || Object.is(read(), before)) return undefined
  const label = `${shortName(store.definition.name)}.${name}`
  return { ...between(label, before, read(), write), key: `${entity}/${label}` }
}

/** For a pose that has been changed already. */
export function posed(world: WorldInternals, entity: Entity, verb: string, before: AnyValues): Step {
  return between(`${verb} ${labelOf(world, entity)}`, before, savePose(world, entity), (pose) =>
    setPose(world, entity, pose),
  )
}

/** A jump, which is neither interpolated nor taken for a velocity. */
export function setPose(world: WorldInternals, entity: Entity, pose: AnyValues): boolean {
  if (!world.isAlive(entity)) return false
  world.set(entity, Transform, pose)
  world.teleport(entity)
  return true
}

export function rename(world: WorldInternals, entity: Entity, name: string | undefined): Step | undefined {
  if (name === world.nameOf(entity)) return undefined
  const step = between(`rename ${labelOf(world, entity)}`, world.nameOf(entity), name, (next) => {
    if (world.isAlive(entity)) world.setName(entity, next)
    return world.isAlive(entity)
  })
  step.redo()
  return step
}

export function reparent(world: WorldInternals, entity: Entity, newParent: Entity | undefined): Step | undefined {
  if (newParent === world.parent(entity)) return undefined
  const place = () => ({ parent: world.parent(entity), rank: rankOf(world, entity), pose: savePose(world, entity) })
  const before = place()
  world.reparent(entity, newParent)
  return between(`reparent ${labelOf(world, entity)}`, before, place(), ({ parent, rank, pose }) => {
    const { entities, hierarchy } = world
    if (!world.isAlive(entity)) return false
    if (parent && (!world.isAlive(parent) || hierarchy.isInSubtree(entities.indexOf(parent), entities.indexOf(entity))))
      return false
    world.reparent(entity, parent)
    moveToRank(world, entity, rank)
    return setPose(world, entity, pose)
  })
}

/** For an entity that has been made already. `onBack` is told each time that it returns. */
export function added(world: WorldInternals, entity: Entity, verb: string, onBack: (entity: Entity) => void): Step {
  let bin: Bin | undefined
  return {
    label: `${verb} ${labelOf(world, entity)}`,
    undo() {
      bin = world.isAlive(entity) ? new Bin(world, entity) : undefined
      return bin !== undefined
    },
    redo() {
      if (!bin?.restore()) return false
      bin = undefined
      onBack(entity)
      return true
    },
  }
}

export function deleteEntity(world: WorldInternals, entity: Entity, onBack: (entity: Entity) => void): Step {
  return doneBackwards(added(world, entity, 'delete', onBack))
}

export function addComponent(world: WorldInternals, entity: Entity, component: Component): Step {
  const had = storesOf(world, entity)
  world.add(entity, component)
  const brought = world.isAlive(entity) ? storesOf(world, entity).filter((store) => !had.includes(store)) : []
  return componentsAdded(world, entity, brought, `add ${shortName(component.name)}`)
}

export function removeComponent(world: WorldInternals, entity: Entity, store: Store): Step {
  const name = shortName(store.definition.name)
  const user = storesOf(world, entity).find((other) => other.requirements.some((part) => part.store === store))
  if (user) {
    const message = `${shortName(user.definition.name)} requires ${name}. Remove that first.`
    throw new PlaysetError('INVALID_DEFINITION', message, { entity })
  }
  return doneBackwards(componentsAdded(world, entity, [store], `remove ${name}`))
}

function componentsAdded(world: WorldInternals, entity: Entity, stores: readonly Store[], label: string): Step {
  let saved: SavedPart[] = []
  return {
    label,
    undo() {
      saved = stores
        .filter((store) => world.has(entity, componentIn(store)))
        .map((store) => savePart(world, entity, store))
      for (const [component] of saved.toReversed()) world.remove(entity, component)
      return saved.length > 0
    },
    redo() {
      if (!world.isAlive(entity)) return false
      restoreParts(world, entity, saved)
      return true
    },
  }
}

/** Makes the edit that is the opposite of a step. */
function doneBackwards({ label, undo, redo }: Step): Step {
  undo()
  return { label, undo: redo, redo: undo }
}
