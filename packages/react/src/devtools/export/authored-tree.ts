import { byAge, getModelNodes, ModelNodes, PlaysetError, TileMap, type Entity } from '#core'
import { TileMaps } from '#core/features/tile-maps/tile-map.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Sync } from '../../bindings/world/react-sync.js'

/** A scene beyond these limits is too large to keep as source code. */
const MAX_ENTITIES = 20_000
const MAX_DEPTH = 200

/** An entity that the export includes, with those of its children that it includes. */
export interface Authored {
  readonly entity: Entity
  readonly children: readonly Authored[]
  /** Whether it has a map whose function child made entities, which are left out. */
  readonly hasMapObjects: boolean
  /** Whether the entities of its model's nodes were left out. */
  readonly hasModelNodes: boolean
}

/** The tree under `root`, or the whole scene, without presentation-only entities and what a map has made. */
export function authoredTree(world: WorldInternals, root?: Entity): Authored[] {
  let count = 0

  function visit(entity: Entity, depth: number): Authored {
    count++
    if (count > MAX_ENTITIES || depth > MAX_DEPTH) {
      const excess = depth > MAX_DEPTH ? `${MAX_DEPTH} levels of entities` : '20,000 entities'
      throw new PlaysetError('SCENE_TOO_LARGE', `There are over ${excess} to copy. Select a part of the scene.`)
    }
    const { colliders, objects } = madeByMap(world, entity)
    const nodes = madeFromNodes(world, entity)
    const children = world
      .children(entity)
      .filter((child) => (child > 0 || entity < 0) && !colliders.has(child) && !objects.has(child) && !nodes.has(child))
    return {
      entity,
      children: children.map((child) => visit(child, depth + 1)),
      hasMapObjects: objects.size > 0,
      hasModelNodes: nodes.size > 0,
    }
  }

  if (root !== undefined) return [visit(root, 0)]
  const tops = world.entities.at.filter((entity) => entity > 0 && world.parent(entity) === undefined)
  return tops.toSorted(byAge).map((entity) => visit(entity, 0))
}

function madeFromNodes(world: WorldInternals, entity: Entity): ReadonlySet<Entity> {
  const store = world.registry.components.find(({ definition }) => definition.name === ModelNodes.name)
  if (!store?.has(world.entities.indexOf(entity))) return new Set()
  return childrenPlacedAt(world, entity, getModelNodes(world, entity))
}

/** The entity of a map's object or a model's node is recognised by its `position` prop, which is that one's own vector. */
function childrenPlacedAt(
  world: WorldInternals,
  entity: Entity,
  sources: readonly { position: object }[],
): Set<Entity> {
  const { declared } = world.service(Sync)
  const positions = new Set<unknown>(sources.map(({ position }) => position))
  const isPlaced = (child: Entity): boolean =>
    !!declared.get(child)?.tags.some((tag) => positions.has(tag.props.position))
  return new Set(world.children(entity).filter(isPlaced))
}

function madeByMap(world: WorldInternals, entity: Entity): Record<'colliders' | 'objects', ReadonlySet<Entity>> {
  // The store is found by name, since asking for the component would install it in a game that has no map.
  const store = world.registry.components.find(({ definition }) => definition.name === TileMap.name)
  const placed = store?.has(world.entities.indexOf(entity)) ? world.service(TileMaps).placedOn(entity) : undefined
  if (!placed) return { colliders: new Set(), objects: new Set() }
  return {
    colliders: new Set(placed.colliders.save().flatMap(([, made]) => made.map(([, child]) => child))),
    objects: childrenPlacedAt(world, entity, placed.objects),
  }
}
