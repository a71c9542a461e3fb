import { LevaPanel } from 'leva'
import { memo, type ReactNode } from 'react'
import type { LevaStore } from './leva-store.js'
import { LEVA_THEME } from './styles.js'

function BareLevaPanel({ store }: { readonly store: LevaStore }): ReactNode {
  return <LevaPanel store={store} theme={LEVA_THEME} titleBar={false} fill flat hideCopyButton />
}

/** The inputs of a Leva store, as part of the inspector. */
export const LevaRows = /* @__PURE__ */ memo(BareLevaPanel)
