import { useEffect } from 'react'
import { useLatest } from '../hooks/use-latest.js'
import { usePlace } from '../world/place.js'
import { mountPanel } from './mount-panel.js'

export interface InspectorProps {
  /** Starts as a title bar with the frame rate. Default false. */
  readonly collapsed?: boolean | undefined
}

/** A panel over the game's top right corner that shows and edits its world. Put it in `<Game>`, or in its `hud`. */
export function Inspector({ collapsed = false }: InspectorProps): null {
  const { world } = usePlace('<Inspector>')
  const startsCollapsed = useLatest(collapsed)
  useEffect(() => {
    if (typeof document !== 'undefined') return mountPanel(world, startsCollapsed.current)
  }, [world, startsCollapsed])
  return null
}
