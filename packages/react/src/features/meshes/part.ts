import { createElement, type ReactNode } from 'react'
import { Part as CorePart, type Component, type NoFields } from '#core'
import { Entity, withJsx, type EntityProps } from '../../bindings/index.js'

/** The props of `<Part>`. */
export interface PartProps extends Pick<EntityProps, 'ref'> {
  /** The node or bone, exactly as the file names it. */
  readonly name: string
  /** False hides the node's meshes and those below it. Entities attached to it stay. Default true. */
  readonly visible?: boolean | undefined
  /** A `<Material>` for the node, and entities or three.js elements to attach to it. */
  readonly children?: ReactNode
}

/** One value that is both the component's key in the world and its JSX. */
type PartComponent = Component<(typeof CorePart)['schema'], NoFields> & ((props: PartProps) => ReactNode)

function definePart(): PartComponent {
  const Tag = withJsx(CorePart)
  function PartEntity({ ref, children, ...fields }: PartProps): ReactNode {
    // The children are passed one by one, so that the entity can tell tags from three.js elements.
    const inside: ReactNode[] = Array.isArray(children) ? children : [children]
    return createElement(Entity, { ref }, createElement(Tag, fields), ...inside)
  }
  const { name, ...definition } = CorePart
  return Object.defineProperty(Object.assign(PartEntity, definition), 'name', { value: name })
}

/**
 * A child entity that stands for a node or bone of a glTF model. Put it directly inside the model's entity. Without
 * JSX, give a child of the model `[Part, { name }]`.
 *
 * A `<Material>` inside restyles the meshes of the node and of those below it, in place of the model's own
 * `<Material>`. A still model with a hidden or restyled part leaves its batch. Entities inside are drawn on the node,
 * in the same frame, and take its scale.
 *
 * A node's pose is only drawn. To `worldPosition`, colliders and the rest of the simulation, a part is an ordinary
 * child at the model's origin.
 */
export const Part: PartComponent = /* @__PURE__ */ definePart()
