import { PlaysetError, Presentation, type Entity } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { restoreParts, savePart, storesOf, type SavedPart } from './parts.js'

/** All that a world holds of one entity. */
export interface SavedEntity {
  readonly entity: Entity
  /** 0 for none. */
  readonly parent: Entity
  readonly scope: number
  readonly name: string | undefined
  readonly groups: readonly string[]
  readonly parts: readonly SavedPart[]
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
      parts: storesOf(world, entity).map((store) => savePart(world, entity, store)),
    })
  }
  return saved
}

/** Makes an entity with its labels and none of its components, so that all of a subtree exists before any hook runs. */
export function createBare(world: WorldInternals, saved: SavedEntity, parent: Entity): Entity {
  const entity = world.create(parent, saved.entity < 0 ? [Presentation] : [], saved.scope)
  world.setName(entity, saved.name)
  for (const group of saved.groups) world.addToGroup(entity, group)
  return entity
}

/** Gives a bare entity its components. Children that their `onAdd` hooks spawn go again: the subtree has them already. */
export function fill(world: WorldInternals, entity: Entity, parts: readonly SavedPart[]): void {
  if (!world.isAlive(entity)) return
  const known = new Set(world.children(entity))
  restoreParts(world, entity, parts)
  if (world.isAlive(entity)) for (const child of world.children(entity)) if (!known.has(child)) world.destroy(child)
}

/** How many siblings come before an entity. Top-level entities have no order of their own. */
export function rankOf(world: WorldInternals, entity: Entity): number {
  const parent = world.parent(entity)
  return parent ? world.children(parent).indexOf(entity) : 0
}

/** Moves a last child up to a rank. */
export function moveToRank(world: WorldInternals, entity: Entity, rank: number): void {
  const { entities, hierarchy } = world
  const parent = world.parent(entity)
  if (!parent) return
  const others = world.children(parent).filter((child) => child !== entity)
  for (const later of others.slice(rank)) {
    hierarchy.detach(entities.indexOf(later))
    hierarchy.attach(entities.indexOf(later), entities.indexOf(parent))
  }
  hierarchy.version++
}

/** Throws before anything is made, so that no half of a subtree is left. */
export function checkRoom(world: WorldInternals, count: number): void {
  if (world.registry.base.count + count <= world.capacity) return
  throw new PlaysetError('WORLD_FULL', `The world has no room for ${count} more. Raise the "capacity" option.`)
}
