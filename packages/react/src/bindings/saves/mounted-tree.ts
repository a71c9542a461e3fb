import type { World } from '#core'
import { encodeDeclaration, encodeTree } from '#core/services/saves/declared-tree.js'
import type { MountedNode, MountedTree } from '#core/services/saves/declared.js'
import type { EntityHandle } from '../entity/entity-handle.js'
import { isSuspended, memoisedAt, valueProvidedBy, type TreeNode } from '../peer-internals.js'
import { PlaceContext } from '../world/place.js'
import type { SceneScope } from '../world/scene-scope.js'
import { walkJsx } from '../world/tree-roots.js'

/** Where something stands in React's tree, from the enclosing `<Entity>`. */
interface Position {
  readonly place: string
  readonly entity: EntityHandle | undefined
  readonly scene: SceneScope | undefined
}

const TOP: Position = { place: '', entity: undefined, scene: undefined }

/** What one walk of React's tree finds. */
interface Positions {
  /** In the order of the JSX. */
  readonly entities: Map<EntityHandle, Position>
  /** By scope. */
  readonly scenes: Map<number, string>
}

/** The position of the `useMemo` that holds an `<Entity>`'s handle, among those of its hooks that have state. */
const HANDLE_HOOK = 1

function findPositions(world: World, mounted: ReadonlySet<EntityHandle>): Positions {
  const found: Positions = { entities: new Map(), scenes: new Map() }
  const path = [TOP]
  function enter(node: TreeNode): boolean {
    const above = path.at(-1)!
    // React keeps an element's state for as long as its key, or else its index, stays the same. So does a save.
    const step = node.key === null ? node.index : JSON.stringify(node.key)
    let position: Position = { ...above, place: `${above.place}.${step}` }
    const handle = memoisedAt(node, HANDLE_HOOK) as EntityHandle
    const inside = valueProvidedBy(node, PlaceContext)
    if (mounted.has(handle) && !handle.lent && handle.entity >= 0) {
      // Saves give an entity the place of its element's first child.
      found.entities.set(handle, { ...position, place: `${position.place}.0`, scene: handle.place.scene })
    } else if (inside?.entity && inside.entity.inside === inside) {
      if (inside.entity.lent || inside.entity.entity < 0) return false
      position = { ...TOP, entity: inside.entity, scene: inside.scene }
    } else if (inside?.scene && inside.scene !== above.scene) {
      if (!found.scenes.has(inside.scene.scope)) found.scenes.set(inside.scene.scope, position.place)
      position = { ...position, scene: inside.scene }
    }
    path.push(position)
    return true
  }
  walkJsx(world, { enter, leave: () => path.pop() })
  return found
}

/** Whether a `<Suspense>` in a world's JSX shows its fallback. One inside `<Each>` holds no simulated entity. */
export function isAnySuspended(world: World): boolean {
  let found = false
  function enter(node: TreeNode): boolean {
    found ||= isSuspended(node)
    return !found && !valueProvidedBy(node, PlaceContext)?.entity?.lent
  }
  walkJsx(world, { enter })
  return found
}

/** Describes a world's mounted JSX for saves, and keeps the description until the JSX changes. */
export class MountedTreeCache {
  #entities: Map<EntityHandle, Position> | undefined
  #scenes: string[] = []
  #scopes = ''
  #tree: MountedTree | undefined
  readonly #texts = new WeakMap<EntityHandle, string>()

  constructor(
    private readonly world: World,
    private readonly mounted: ReadonlySet<EntityHandle>,
  ) {}

  /** An `<Entity>` has mounted or unmounted. */
  noteMount(): void {
    this.#entities = undefined
  }

  /** An `<Entity>` declares something else. */
  noteChange(handle: EntityHandle): void {
    if (this.#texts.delete(handle)) this.#tree = undefined
  }

  get tree(): MountedTree {
    const { openScopes } = this.world
    if (!this.#entities || this.#scopes !== openScopes.join()) {
      const { entities, scenes } = findPositions(this.world, this.mounted)
      this.#entities = this.#withStrays(entities)
      this.#scenes = openScopes.map((scope) => scenes.get(scope) ?? '')
      this.#scopes = openScopes.join()
      this.#tree = undefined
    }
    this.#tree ??= this.#describe(this.#entities)
    return this.#tree
  }

  /** Adds those in a React root that only carries the world's context over, which are known by mount order alone. */
  #withStrays(entities: Map<EntityHandle, Position>): Map<EntityHandle, Position> {
    for (const handle of this.mounted) {
      if (!entities.has(handle) && !handle.lent && handle.entity >= 0)
        entities.set(handle, { ...TOP, scene: handle.place.scene })
    }
    return entities
  }

  #describe(entities: ReadonlyMap<EntityHandle, Position>): MountedTree {
    const sceneNumbers = new Map(this.world.openScopes.map((scope, i) => [scope, i + 1]))
    const positions = new Map<EntityHandle | undefined, number>()
    const nodes: MountedNode[] = []
    for (const [handle, { place, scene }] of entities) {
      const text = this.#texts.get(handle) ?? encodeDeclaration(handle.declaration())
      this.#texts.set(handle, text)
      positions.set(handle, nodes.length)
      const parent = positions.get(handle.parent) ?? -1
      nodes.push({
        handle,
        parent,
        label: handle.label,
        place,
        scene: sceneNumbers.get(scene?.scope ?? 0) ?? 0,
        text,
      })
    }
    const scenes = this.#scenes
    return { nodes, scenes, bytes: encodeTree({ nodes, scenes }) }
  }
}
