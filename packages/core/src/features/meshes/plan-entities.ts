import type { ModelNode, NodeList, NodePose } from './model-node.js'

/** A node that becomes an entity. */
export interface NodeEntity<Content> {
  readonly node: ModelNode
  /** What the game gave for it. */
  readonly content: Content
  /** In the space of the entity that it goes into. */
  pose: NodePose
  /** The nearest nodes below it that become entities too. */
  readonly children: readonly NodeEntity<Content>[]
}

/**
 * The nodes that `contentOf` gives something for, nested as in the file. It is asked about children before their parent,
 * since the parent's `mesh` has to leave out those that become entities.
 */
export function planEntities<Content>(
  list: NodeList,
  contentOf: (node: ModelNode) => Content | undefined,
): NodeEntity<Content>[] {
  const byParent = new Map<string | undefined, ModelNode[]>()
  for (const node of list.nodes) {
    if (!byParent.has(node.parent)) byParent.set(node.parent, [])
    byParent.get(node.parent)!.push(node)
  }

  function planBelow(parent: string | undefined): NodeEntity<Content>[] {
    return (byParent.get(parent) ?? []).flatMap((node) => {
      const children = planBelow(node.name)
      const content = contentOf(
        children.length > 0 ? { ...node, mesh: { ...node.mesh, omit: namesOf(children) } } : node,
      )
      if (content === undefined) return children
      for (const child of children) child.pose = list.poseIn(node, child.node)
      const { position, quaternion, scale } = node
      return [{ node, content, pose: { position, quaternion, scale }, children }]
    })
  }
  return planBelow(undefined)
}

export function namesOf(entities: readonly NodeEntity<unknown>[]): string[] {
  return entities.map(({ node }) => node.name)
}
