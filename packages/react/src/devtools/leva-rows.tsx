import { LevaPanel } from 'leva'
import { memo, type FocusEvent, type ReactNode } from 'react'
import type { LevaStore } from './leva-store.js'
import { LEVA_THEME } from './styles.js'

function BareLevaPanel({ store }: { readonly store: LevaStore }): ReactNode {
  return (
    <div onFocus={keepKeysInPopUps}>
      <LevaPanel store={store} theme={LEVA_THEME} titleBar={false} fill flat hideCopyButton />
    </div>
  )
}

/**
 * Keeps keys that are typed in Leva's colour picker from the game. The picker is in the page's body, outside the panel.
 */
function keepKeysInPopUps({ currentTarget, target }: FocusEvent): void {
  if (!currentTarget.contains(target)) target.setAttribute('data-playset-ignore-input', '')
}

/** The inputs of a Leva store, as part of the inspector. */
export const LevaRows = /* @__PURE__ */ memo(BareLevaPanel)
