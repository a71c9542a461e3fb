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
 * A child entity that stands for a node or bone of the enclosing entity's glTF model. A `<Material>` inside restyles
 * that node, and entities inside are drawn on it. To the simulation it is an ordinary child of the model.
 */
export const Part: PartComponent = /* @__PURE__ */ definePart()
