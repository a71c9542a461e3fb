import type { Vec2, Vec3 } from '#core'
import type { ReactNode } from 'react'

/** What a label shows, and where. */
export interface LabelProps {
  /** From the entity, in world units along the world's axes. Default `[0, 0, 0]`. */
  readonly offset?: readonly number[] | Readonly<Partial<Vec3>> | undefined
  /** The label's own point that is pinned, from `[0, 0]` at its bottom left to `[1, 1]`. Default `[0.5, 0.5]`. */
  readonly anchor?: readonly number[] | Readonly<Partial<Vec2>> | undefined
  /**
   * Hides it behind solid things, other than its own entity and descendants. That costs one pick per frame. Default
   * false.
   */
  readonly occlude?: boolean | undefined
  /** Scales it with distance, to its CSS size at this many world units from a perspective camera. Default: never. */
  readonly fullSizeAt?: number | undefined
  /** The class of the label's box. */
  readonly className?: string | undefined
  /**
   * DOM, in which Playset's hooks and the app's contexts work. Buttons, links and fields take the pointer. The rest
   * lets it through, unless you give it `pointer-events: auto`.
   */
  readonly children?: ReactNode
}
