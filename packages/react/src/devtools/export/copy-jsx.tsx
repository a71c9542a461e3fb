import type { ReactNode } from 'react'
import type { View } from '../../view/view.js'
import type { Selection } from '../selection.js'

export function CopyJsx(_: { readonly view: View; readonly selection: Selection }): ReactNode {
  return null
}
