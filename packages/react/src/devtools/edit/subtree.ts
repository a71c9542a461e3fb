import { PlaysetError, Presentation, type Entity } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { restoreComponents, saveComponent, storesOf, type SavedComponent } from './saved-components.js'

/** All that a world holds of one entity. */
export interface SavedEntity {
  readonly entity: Entity
  /** The parent, or 0 for a top-level entity. */
  readonly parent: Entity
  readonly scope: number
  readonly name: string | undefined
  readonly groups: readonly string[]
  readonly components: readonly SavedComponent[]
}

/** An entity and its descendants, parents first. */
export function saveSubtree(world: WorldInternals, root: Entity): SavedEntity[] {
  const { entities, hierarchy } = world
  const first = entities.indexOf(root)
  const saved: SavedEntity[] = []
  for (let index = first; index >= 0; index = hierarchy.nextInSubtree(index, first)) {
    const entity = entities.at[index]
    saved.push({
      entity,
      parent: world.parent(entity) ?? 0,
      scope: world.scopes[index],
      name: world.nameOf(entity),
      groups: world.groupsOf(entity),
      components: storesOf(world, entity).map((store) => saveComponent(world, entity, store)),
    })
  }
  return saved
}

/** Makes an entity with its labels and none of its components, so that all of a subtree exists before any hook runs. */
export function createWithoutComponents(world: WorldInternals, saved: SavedEntity, parent: Entity): Entity {
  const entity = world.create(parent, saved.entity < 0 ? [Presentation] : [], saved.scope)
  world.setName(entity, saved.name)
  for (const group of saved.groups) world.addToGroup(entity, group)
  return entity
}

/**
 * Gives a recreated entity its components. Children that their `onAdd` hooks spawn are destroyed, since the saved
 * subtree has those already.
 */
export function addSavedComponents(world: WorldInternals, entity: Entity, components: readonly SavedComponent[]): void {
  if (!world.isAlive(entity)) return
  const known = new Set(world.children(entity))
  restoreComponents(world, entity, components)
  if (world.isAlive(entity)) for (const child of world.children(entity)) if (!known.has(child)) world.destroy(child)
}

/** How many siblings come before an entity. Top-level entities have no order of their own. */
export function siblingIndexOf(world: WorldInternals, entity: Entity): number {
  const parent = world.parent(entity)
  return parent ? world.children(parent).indexOf(entity) : 0
}

/** Moves a parent's last child to a position among its siblings. */
export function moveToSiblingIndex(world: WorldInternals, entity: Entity, siblingIndex: number): void {
  const { entities, hierarchy } = world
  const parent = world.parent(entity)
  if (!parent) return
  const others = world.children(parent).filter((child) => child !== entity)
  for (const later of others.slice(siblingIndex)) {
    hierarchy.detach(entities.indexOf(later))
    hierarchy.attach(entities.indexOf(later), entities.indexOf(parent))
  }
  hierarchy.version++
}

/** Throws if the world has no room for `count` more entities. Call it first, so that no subtree is left half made. */
export function checkCapacity(world: WorldInternals, count: number): void {
  if (world.registry.base.count + count <= world.capacity) return
  throw new PlaysetError('WORLD_FULL', `The world has no room for ${count} more. Raise the "capacity" option.`)
}
