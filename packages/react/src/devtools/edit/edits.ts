// Each function makes one edit, or throws to refuse it, and gives the step that undoes it.

import { PlaysetError, Transform, type Component, type Entity, type Resource } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import type { Store } from '#core/kernel/ecs/store.js'
import { readField } from '#core/kernel/ecs/table.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { shortName } from '../short-name.js'
import { DeletedSubtree } from './deleted-subtree.js'
import type { Step } from './history.js'
import {
  componentIn,
  restoreComponents,
  saveComponent,
  savePose,
  storesOf,
  type SavedComponent,
} from './saved-components.js'
import { moveToSiblingIndex, siblingIndexOf } from './subtree.js'

export function labelOf(world: WorldInternals, entity: Entity): string {
  return `${world.nameOf(entity) ?? ''} #${entity}`.trim()
}

/** A step between two states, which `apply` puts in place. */
function stepBetween<State>(label: string, before: State, after: State, apply: (state: State) => boolean): Step {
  return { label, undo: () => apply(before), redo: () => apply(after) }
}

/** Sets a field of a component, or of a resource if `entity` is `undefined`. */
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
  // An `onChange` hook may remove the component that was written.
  if (!write(value) || (entity && !world.has(entity, componentIn(store))) || Object.is(read(), before)) return undefined
  const label = `${shortName(store.definition.name)}.${name}`
  return { ...stepBetween(label, before, read(), write), key: `${entity}/${label}` }
}

/** The step for a change of pose that has been made already. */
export function poseStep(world: WorldInternals, entity: Entity, verb: string, before: AnyValues): Step {
  return stepBetween(`${verb} ${labelOf(world, entity)}`, before, savePose(world, entity), (pose) =>
    setPose(world, entity, pose),
  )
}

/** Teleports an entity to a pose, so that the move is neither interpolated nor counted as a velocity. */
export function setPose(world: WorldInternals, entity: Entity, pose: AnyValues): boolean {
  if (!world.isAlive(entity)) return false
  world.set(entity, Transform, pose)
  world.teleport(entity)
  return true
}

export function rename(world: WorldInternals, entity: Entity, name: string | undefined): Step | undefined {
  if (name === world.nameOf(entity)) return undefined
  const step = stepBetween(`rename ${labelOf(world, entity)}`, world.nameOf(entity), name, (next) => {
    if (world.isAlive(entity)) world.setName(entity, next)
    return world.isAlive(entity)
  })
  step.redo()
  return step
}

export function reparent(world: WorldInternals, entity: Entity, newParent: Entity | undefined): Step | undefined {
  if (newParent === world.parent(entity)) return undefined
  const place = () => ({
    parent: world.parent(entity),
    siblingIndex: siblingIndexOf(world, entity),
    pose: savePose(world, entity),
  })
  const before = place()
  world.reparent(entity, newParent)
  return stepBetween(`reparent ${labelOf(world, entity)}`, before, place(), ({ parent, siblingIndex, pose }) => {
    const { entities, hierarchy } = world
    if (!world.isAlive(entity)) return false
    if (parent && (!world.isAlive(parent) || hierarchy.isInSubtree(entities.indexOf(parent), entities.indexOf(entity))))
      return false
    world.reparent(entity, parent)
    moveToSiblingIndex(world, entity, siblingIndex)
    return setPose(world, entity, pose)
  })
}

/** The step for an entity that has been made already. `onRestored` is called each time that a redo restores it. */
export function additionStep(
  world: WorldInternals,
  entity: Entity,
  verb: string,
  onRestored: (entity: Entity) => void,
): Step {
  let deleted: DeletedSubtree | undefined
  return {
    label: `${verb} ${labelOf(world, entity)}`,
    undo() {
      deleted = world.isAlive(entity) ? new DeletedSubtree(world, entity) : undefined
      return deleted !== undefined
    },
    redo() {
      if (!deleted?.restore()) return false
      deleted = undefined
      onRestored(entity)
      return true
    },
  }
}

export function deleteEntity(world: WorldInternals, entity: Entity, onRestored: (entity: Entity) => void): Step {
  return applyInverse(additionStep(world, entity, 'delete', onRestored))
}

export function addComponent(world: WorldInternals, entity: Entity, component: Component): Step {
  const had = storesOf(world, entity)
  world.add(entity, component)
  const brought = world.isAlive(entity) ? storesOf(world, entity).filter((store) => !had.includes(store)) : []
  return componentAdditionStep(world, entity, brought, `add ${shortName(component.name)}`)
}

export function removeComponent(world: WorldInternals, entity: Entity, store: Store): Step {
  const name = shortName(store.definition.name)
  const dependent = storesOf(world, entity).find((other) => other.requirements.some((part) => part.store === store))
  if (dependent) {
    const message = `${shortName(dependent.definition.name)} requires ${name}. Remove that first.`
    throw new PlaysetError('INVALID_DEFINITION', message, { entity })
  }
  return applyInverse(componentAdditionStep(world, entity, [store], `remove ${name}`))
}

function componentAdditionStep(world: WorldInternals, entity: Entity, stores: readonly Store[], label: string): Step {
  let saved: SavedComponent[] = []
  return {
    label,
    undo() {
      saved = stores
        .filter((store) => world.has(entity, componentIn(store)))
        .map((store) => saveComponent(world, entity, store))
      for (const { component } of saved.toReversed()) world.remove(entity, component)
      return saved.length > 0
    },
    redo() {
      if (!world.isAlive(entity)) return false
      restoreComponents(world, entity, saved)
      return true
    },
  }
}

/** Undoes a step, and returns the opposite step. A removal is made this way from the step of an addition. */
function applyInverse({ label, undo, redo }: Step): Step {
  undo()
  return { label, undo: redo, redo: undo }
}
