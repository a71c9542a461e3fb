import type { Entity } from '#core'
import type { ReactNode } from 'react'
import type { View } from '../../view/view.js'
import type { Selection } from '../selection.js'

interface ImportDropProps {
  readonly view: View
  readonly selection: Selection
  /** Told of each entity that a drop makes. */
  readonly onAdded?: ((entity: Entity) => void) | undefined
}

export function ImportDrop(_: ImportDropProps): ReactNode {
  return null
}
