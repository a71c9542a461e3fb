import { useEffect } from 'react'
import { useLatest } from '../bindings/hooks/use-latest.js'
import { usePlace } from '../bindings/world/place.js'
import type { CollisionDrawing } from './collision-overlay.js'
import { mountPanel } from './mount-panel.js'

/** How an `<Inspector>` starts. Each is read once, as it mounts; after that the panel's own switches rule. */
export interface InspectorProps {
  /** Starts as a title bar with the frame rate. Default false. */
  readonly collapsed?: boolean | undefined
  /** Starts with the Edit switch on: clicks in the view select, and do not reach the game. Default false. */
  readonly editing?: boolean | undefined
  /** Starts with the Timeline keeping the last 30 seconds. Default false. */
  readonly timeline?: boolean | undefined
  /** What of collision it starts by drawing over the scene. Default: nothing. */
  readonly draw?: readonly CollisionDrawing[] | undefined
}

/** A panel over the game's top right corner that shows and edits its world. Put it in `<Game>`, or in its `hud`. */
export function Inspector({ collapsed = false, editing = false, timeline = false, draw = [] }: InspectorProps): null {
  const { world } = usePlace('<Inspector>')
  const start = useLatest({ collapsed, editing, timeline, draw })
  useEffect(() => {
    if (typeof document !== 'undefined') return mountPanel(world, start.current)
  }, [world, start])
  return null
}
