import { Fragment, useInsertionEffect, type ReactNode } from 'react'
import {
  getModelNodes,
  MeshRenderer,
  ModelNodes as NodesData,
  PlaysetError,
  Transform,
  type ModelNode,
  type Target,
  type World,
} from '#core'
import { NodeLists } from '#core/features/meshes/model-nodes.js'
import { namesOf, planEntities, type NodeEntity } from '#core/features/meshes/plan-entities.js'
import { Entity, useEntity, useWorld, withJsx, type EntityRef } from '../../bindings/index.js'
import { useWorldFor, useWorldValue, withMergingJsx, withPose } from '../../engine.js'
import { Omissions } from './omitted-nodes.js'

/** The props of `<ModelNodes>`. */
export interface ModelNodesProps {
  /**
   * Is called for each node of the model. What it returns goes into an entity with the node's pose, and its name as `name`
   * and `id`. A `<Transform>` at the top of the result keeps that pose for the props that it leaves out. If it returns
   * nothing there is no entity, and the node stays part of the model. It is not a component, so put hooks in the
   * components that it returns.
   */
  readonly children?: ((node: ModelNode) => ReactNode) | undefined
}

/** One value that is both the component's key in the world and its JSX. */
type ModelNodesComponent = typeof NodesData & ((props: ModelNodesProps) => ReactNode)

/** Places a node whose content has no `<Transform>` at its top. One inside a game's component merges with this. */
const PlacedTransform = /* @__PURE__ */ withMergingJsx(Transform)

function entityOf({ node, content, pose, children }: NodeEntity<ReactNode>): ReactNode {
  const posed = withPose(content, pose)
  return (
    <Entity key={node.name} id={node.name} name={node.name}>
      {posed ? null : <PlacedTransform {...pose} />}
      {posed ?? content}
      {children.length > 0 && children.map(entityOf)}
    </Entity>
  )
}

function NodeEntities({ render }: { readonly render: (node: ModelNode) => ReactNode }): ReactNode {
  if (typeof render !== 'function') {
    const message = '<ModelNodes> takes a function as its child, as in {(node) => <Coin />}. Put other JSX beside it.'
    throw new PlaysetError('INVALID_MAP_CHILD', message)
  }
  const world = useWorld()
  const model = useEntity()
  const list = useWorldValue(world, () => world.service(NodeLists).listOn(model.current))
  const planned = list ? planEntities(list, (node) => contentOf(render(node))) : []
  useOmitted(world, model, list && namesOf(planned))
  // Another model's nodes are other entities, whatever their names.
  return <Fragment key={list?.src}>{planned.map(entityOf)}</Fragment>
}

function contentOf(result: ReactNode): ReactNode {
  return result == null || typeof result === 'boolean' || result === '' ? undefined : result
}

/** Keeps the nodes that have become entities out of the model. `names` is `undefined` while the model loads. */
function useOmitted(world: World, model: EntityRef, names: readonly string[] | undefined): void {
  // A restore can bring other names, which the render that this causes puts right.
  useWorldValue(world, () => world.tryGet(model.current, MeshRenderer)?.omit)
  useInsertionEffect(() => names && world.service(Omissions).set(model.current, names))
  useInsertionEffect(
    () => () => {
      const omissions = world.tryService(Omissions)
      omissions?.set(model.current, [])
      omissions?.forget(model.current)
    },
    [world, model],
  )
}

function defineModelNodes(): ModelNodesComponent {
  const Tag = withJsx(NodesData)
  function NodesElement({ children }: ModelNodesProps): ReactNode {
    return (
      <>
        <Tag />
        {children && <NodeEntities render={children} />}
      </>
    )
  }
  const { name, ...definition } = NodesData
  return Object.defineProperty(Object.assign(NodesElement, definition), 'name', { value: name })
}

/**
 * Turns the nodes of a glTF model into entities, as `<TileMap>` does a map's objects. Put it beside the model's
 * `<MeshRenderer>`. No tick runs while the model loads, and the next one sees all the entities.
 *
 * - A node that has become an entity is no longer drawn or collided with as part of the model, nor are the nodes below it,
 *   even once the entity is destroyed. `<MeshRenderer {...node.mesh} />` draws them on the entity, and `<></>` drops them.
 *   This tag adds their names to the `omit` of the model's `MeshRenderer`, after any of your own.
 * - An entity goes inside that of the nearest node above it that has one, and else inside the model's.
 * - Saves know the entities by the names of their nodes, so they outlast a new export of the level.
 *
 * Without JSX, give the model `ModelNodes`, and call `getModelNodes` or `spawnModelNodes` once it has loaded.
 */
export const ModelNodes: ModelNodesComponent = /* @__PURE__ */ defineModelNodes()

/** The nodes of an entity with `ModelNodes`, as `getModelNodes` gives them: none until its model has loaded. */
export function useModelNodes(model: Target | null | undefined): readonly ModelNode[] {
  const world = useWorldFor('useModelNodes')
  return useWorldValue(world, () => getModelNodes(world, model))
}
