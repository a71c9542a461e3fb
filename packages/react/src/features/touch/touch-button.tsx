import { useCallback, type ReactNode } from 'react'
import { useLatest, useWorldFor } from '../../engine.js'
import { TouchControl, type TouchControlProps } from './touch-control.js'
import { setPush } from './touch-inputs.js'

/** What an on-screen button drives, and where it sits. */
export interface TouchButtonProps extends TouchControlProps {
  /** What the action is while it is held: -1 suits the left of an axis, and `[0, 1]` the up of a vector. Default 1. */
  readonly value?: number | readonly [x: number, y: number] | undefined
}

/** A button for the HUD that holds an action while a finger is on it. */
export function TouchButton({ value = 1, children, ...props }: TouchButtonProps): ReactNode {
  const world = useWorldFor('<TouchButton>')
  const { action } = props
  const latest = useLatest(typeof value === 'number' ? { x: value, y: 0 } : { x: value[0], y: value[1] })
  const createHandler = useCallback(
    (element: HTMLElement) => ({
      hold: () => setPush(world, action, element, latest.current.x, latest.current.y),
      release: () => setPush(world, action, element, 0, 0),
    }),
    [world, action, latest],
  )

  /** A screen reader or voice control sends a click with no finger. */
  function tap({ detail, currentTarget }: { detail: number; currentTarget: HTMLElement }): void {
    if (detail > 0 || currentTarget.hasAttribute('data-pressed')) return
    const handler = createHandler(currentTarget)
    handler.hold()
    handler.release()
  }

  return (
    <TouchControl {...props} kind="button" world={world} createHandler={createHandler} onClick={tap}>
      {children ?? props.label ?? action}
    </TouchControl>
  )
}
