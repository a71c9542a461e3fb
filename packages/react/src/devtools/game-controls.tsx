import type { World } from '#core'
import { useMemo, type MouseEvent, type ReactNode } from 'react'
import { LevaRows } from './leva-rows.js'
import { GameLevaStore, OWN_PATH, type LevaStore } from './leva-store.js'
import { Section } from './section.js'

/** What the game added with `useDebugControls`. */
export function GameControls({ world }: { readonly world: World }): ReactNode {
  const store = useMemo(() => withoutOwnFields(world.service(GameLevaStore)), [world])
  if (store.getVisiblePaths().length === 0) return null
  return (
    <Section title="Controls">
      <div onClick={keepLabelsInside}>
        <LevaRows store={store} />
      </div>
    </Section>
  )
}

function withoutOwnFields(store: LevaStore): LevaStore {
  return { ...store, getVisiblePaths: () => store.getVisiblePaths().filter((path) => !path.startsWith(OWN_PATH)) }
}

/**
 * Makes a click on a label reach this panel's control. Leva uses a control's name as its DOM id, so the browser would
 * pick the control of that name in the first game on the page.
 */
function keepLabelsInside(event: MouseEvent<HTMLElement>): void {
  const label = (event.target as Element).closest('label')
  if (!label?.htmlFor || event.currentTarget.contains(label.control)) return
  event.preventDefault()
  const control = event.currentTarget.querySelector<HTMLElement>(`#${CSS.escape(label.htmlFor)}`)
  control?.focus()
  control?.click()
}
