import { createElement, type ReactNode } from 'react'
import { Part as CorePart, type Component, type NoFields } from '#core'
import { Entity, withJsx, type EntityProps } from '../../bindings/index.js'

/** The props of `<Part>`. */
export interface PartProps extends Pick<EntityProps, 'ref'> {
  /** The node or bone, exactly as the file names it, or as `node_` and its index in the file. */
  readonly name: string
  /** False hides the node's meshes and those below it. Entities attached to it stay. Default true. */
  readonly visible?: boolean | undefined
  /** Tags for the node, such as a `<Material>` or a `<LookAt>`, and entities or three.js elements to attach to it. */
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
 * It has the node's pose, scale included, as the last tick left it, so `worldPosition`, colliders and children follow the
 * clip. Only the bones above a part are worked out in a tick. With no `Animator` the simulation has the pose at rest, and
 * what is on a part is only drawn on the clip that plays for show.
 *
 * - A `<Transform>` inside applies to the node after the clip, in the node's own space.
 * - An `<Animator>` inside is a layer, for the node and those below it, unless the part has a model or sprite of its own.
 * - A `<Material>` inside restyles the meshes of the node and of those below it, in place of the model's own.
 *
 * Entities that hide the same parts share a batch, and each restyled part adds a draw call to that.
 */
export const Part: PartComponent = /* @__PURE__ */ definePart()
