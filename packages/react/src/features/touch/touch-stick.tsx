import { useCallback, type ReactNode } from 'react'
import { getInputChannel, type World } from '#core'
import { useLatest, useWorldFor } from '../../engine.js'
import { TouchControl, type TouchControlProps } from './touch-control.js'
import { setPush } from './touch-inputs.js'

/** What an on-screen stick drives, how it responds, and where it sits. */
export interface TouchStickProps extends TouchControlProps {
  /** The part of its travel, 0 to 1, that counts as no push. Default 0.15. */
  readonly deadZone?: number | undefined
  /** Keeps it to one direction, read with `input.axis`. Default: `'x'` for an action that is bound to an axis. */
  readonly axis?: 'x' | 'y' | undefined
}

/** How far the knob goes, as a part of the stick's width. */
const TRAVEL = 0.35

function isBoundToAxis(world: World, action: string): boolean {
  const channel = getInputChannel(world, action)
  return channel.hasDirection('left') && !channel.hasDirection('up') && !channel.hasDirection('down')
}

/** A thumb stick for the HUD that drives an action's vector, with up as +y. Dragging it renders no React. */
export function TouchStick({ deadZone = 0.15, axis, children, ...props }: TouchStickProps): ReactNode {
  const world = useWorldFor('<TouchStick>')
  const { action } = props
  const latestDeadZone = useLatest(deadZone > 0 ? Math.min(deadZone, 0.99) : 0)

  const createHandler = useCallback(
    (element: HTMLElement) => {
      const knob = element.firstElementChild as HTMLElement
      function hold({ clientX, clientY }: PointerEvent): void {
        const { left, top, width, height } = element.getBoundingClientRect()
        const only = axis ?? (isBoundToAxis(world, action) ? 'x' : undefined)
        const travel = width * TRAVEL || 1
        const x = only === 'y' ? 0 : (clientX - left - width / 2) / travel
        const y = only === 'x' ? 0 : (top + height / 2 - clientY) / travel
        const length = Math.hypot(x, y)
        const knobScale = (element.offsetWidth * TRAVEL) / Math.max(length, 1)
        knob.style.translate = `${x * knobScale}px ${-y * knobScale}px`
        // The push rises from 0 at the dead zone's edge, so that the slowest speeds can be reached.
        const dead = latestDeadZone.current
        const scale = length > dead ? (Math.min(length, 1) - dead) / (1 - dead) / length : 0
        // `input.axis` reads x, so a stick that only goes up and down reports there.
        if (only === 'y') setPush(world, action, element, y * scale, 0)
        else setPush(world, action, element, x * scale, y * scale)
      }
      function release(): void {
        knob.style.translate = ''
        setPush(world, action, element, 0, 0)
      }
      return { hold, release }
    },
    [world, action, axis, latestDeadZone],
  )

  return (
    <TouchControl {...props} kind="stick" world={world} createHandler={createHandler}>
      <div data-playset-knob="">{children}</div>
    </TouchControl>
  )
}
