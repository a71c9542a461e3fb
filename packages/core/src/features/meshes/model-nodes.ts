import {
  defineComponent,
  defineService,
  PlaysetError,
  Transform,
  type Component,
  type ComponentEntry,
  type Entity,
  type NoFields,
  type Service,
  type Target,
  type World,
} from '../../engine.js'
import { MeshRenderer } from './mesh-renderer.js'
import type { ModelNode, NodeList } from './model-node.js'
import { namesOf, planEntities, type NodeEntity } from './plan-entities.js'
import { WorldNodes } from './world-nodes.js'

/** The nodes of each entity with `ModelNodes`. */
export const NodeLists: Service<WorldNodes> = /* @__PURE__ */ defineService('playset/NodeLists', {
  create: (world) => new WorldNodes(world, ModelNodes),
  save: (lists) => lists.save(),
  restore: (lists, saved) => lists.restore(saved as Entity[] | undefined),
  dispose: (lists) => lists.dispose(),
})

/**
 * Gives the game the nodes of the glTF model in its entity's `MeshRenderer`, or those below that renderer's `node`. No tick
 * runs while the model loads, and the next one sees its nodes. Models and maps appear in the order they were asked for,
 * once every load that holds the clock has ended, so entity numbers do not depend on the network.
 *
 * This one is the data alone. The `ModelNodes` of `playset` also makes entities from JSX.
 */
export const ModelNodes: Component<NoFields, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/ModelNodes',
  {},
  {
    services: [NodeLists],
    onAdd: ({ world, entity }) => world.service(NodeLists).load(entity),
    onRemove: ({ world, entity }) => world.service(NodeLists).unload(entity),
  },
)

const NO_NODES: readonly ModelNode[] = []

/** The nodes of an entity with `ModelNodes`, parents first. None while its model loads, or if that failed to. */
export function getModelNodes(world: World, model: Target | null | undefined): readonly ModelNode[] {
  return listOn(world, world.resolve(model))?.nodes ?? NO_NODES
}

/**
 * Does without JSX what the child of `<ModelNodes>` does: each node that `componentsOf` gives components for becomes a named
 * entity below the model, with the node's pose, and is added to the `omit` of the model's `MeshRenderer`. Call it once the
 * model has loaded. It gives the new entities, parents first.
 */
export function spawnModelNodes(
  world: World,
  model: Target,
  componentsOf: (node: ModelNode) => readonly ComponentEntry[] | false | null | undefined,
): Entity[] {
  const entity = world.resolve(model)
  const list = listOn(world, entity)
  if (entity === undefined || !list) return []
  const spawned: Entity[] = []
  function spawn(parent: Entity, { node, pose, content, children }: NodeEntity<readonly ComponentEntry[]>): void {
    const own = content.find((entry) => Array.isArray(entry) && entry[0].name === Transform.name)
    const given: object = (own as readonly [Component, object?] | undefined)?.[1] ?? {}
    const values = { ...('rotation' in given ? { position: pose.position, scale: pose.scale } : pose), ...given }
    const child = world.spawnChild(parent, [Transform, values], ...content.filter((entry) => entry !== own))
    world.setName(child, node.name)
    spawned.push(child)
    for (const below of children) spawn(child, below)
  }

  const planned = planEntities(list, (node) => componentsOf(node) || undefined)
  const { omit } = world.get(entity, MeshRenderer)
  world.set(entity, MeshRenderer, { omit: [...new Set([...omit, ...namesOf(planned)])] })
  for (const top of planned) spawn(entity, top)
  return spawned
}

function listOn(world: World, entity: Entity | undefined): NodeList | undefined {
  if (entity === undefined) return undefined
  if (world.has(entity, ModelNodes)) return world.service(NodeLists).listOn(entity)
  const message = `${world.describe(entity)} does not list the nodes of its model. Give it ModelNodes, beside its MeshRenderer.`
  throw new PlaysetError('MISSING_COMPONENT', message, { entity })
}
