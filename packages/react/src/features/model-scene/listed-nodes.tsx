import type { ReactNode } from 'react'
import { getModelNodes, ModelNodes, type ModelNode } from '#core'
import { useEntity } from '../../bindings/index.js'
import { useWorldFor, useWorldValue, withMergingJsx } from '../../engine.js'

/** The game may have a `<ModelNodes>` of its own on the entity. */
const NodesTag = /* @__PURE__ */ withMergingJsx(ModelNodes)

const NO_NODES: readonly ModelNode[] = []

/** The nodes of the surrounding entity's model, once the `<ListNodes>` that the caller renders has loaded them. */
export function useListedNodes(tag: string): readonly ModelNode[] {
  const world = useWorldFor(tag)
  const model = useEntity()
  return useWorldValue(world, () => (world.has(model.current, ModelNodes) ? getModelNodes(world, model) : NO_NODES))
}

export function ListNodes(): ReactNode {
  return <NodesTag />
}
