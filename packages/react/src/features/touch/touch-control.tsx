import { useInsertionEffect, useLayoutEffect, useRef, type CSSProperties, type ReactNode } from 'react'
import { getInputChannel, type World } from '#core'
import { TouchInputs } from './touch-inputs.js'
import { TOUCH_STYLES } from './touch-styles.js'
import { trackFinger, type FingerHandler } from './track-finger.js'
import { useHasTouch } from './use-has-touch.js'

/**
 * What `<TouchStick>` and `<TouchButton>` both take. Each control follows its own finger, and a further finger on the
 * view is still the pointer. Controls on one action combine as keys do. A control lets go when its touch is cancelled,
 * the window loses the focus, its `action` changes or it unmounts.
 *
 * The default look is an inline `<style>` in the CSS layer `playset`. Where a content security policy forbids that,
 * style `[data-playset-touch]` yourself.
 */
export interface TouchControlProps {
  /** The action, or control, that it drives. */
  readonly action: string
  /**
   * The lower corner that it sits in, inside the safe area. Controls in one corner take the next free place. Default:
   * left for a stick, right for a button.
   */
  readonly side?: 'left' | 'right' | undefined
  /**
   * Whether it shows. By default it does once the main pointer is coarse or the page is touched, and never on the
   * server.
   */
  readonly visible?: boolean | undefined
  /** Its accessible name, and the face of a button that has no children. Default: the action. */
  readonly label?: string | undefined
  /** Overrules the default look. `[data-pressed]` matches while it is held. */
  readonly className?: string | undefined
  /** Overrules the default look and place. `--size` is the diameter. */
  readonly style?: CSSProperties | undefined
  /** A button's face, or a stick's knob. */
  readonly children?: ReactNode
}

interface Props extends TouchControlProps {
  readonly world: World
  readonly kind: 'stick' | 'button'
  /** Keep it the same between renders: a new function releases the control. */
  readonly createHandler: (element: HTMLElement) => FingerHandler
  readonly onClick?: ((event: { detail: number; currentTarget: HTMLElement }) => void) | undefined
}

const BEHAVIOUR: CSSProperties = {
  pointerEvents: 'auto',
  touchAction: 'none',
  userSelect: 'none',
  WebkitUserSelect: 'none',
  WebkitTouchCallout: 'none',
  WebkitTapHighlightColor: 'transparent',
}

/**
 * Puts an element into the first free cells of its corner's grid, which is two buttons wide. It takes `span` by `span`
 * cells. Gives a function that frees them.
 */
function placeInCorner(world: World, element: HTMLElement, side: string, span: number): () => void {
  const { takenCells } = world.service(TouchInputs)
  const cellsAt = (slot: number): string[] => Array.from({ length: span * span }, (_, i) => `${side} ${slot + i}`)
  let slot = 0
  while (cellsAt(slot).some((cell) => takenCells.has(cell))) slot += span * span
  for (const cell of cellsAt(slot)) takenCells.add(cell)
  element.style.setProperty('--column', `${slot % 2}`)
  element.style.setProperty('--row', `${Math.floor(slot / 2) / span}`)
  return () => cellsAt(slot).forEach((cell) => takenCells.delete(cell))
}

/** The element of a control: when it shows, where it sits, and its fingers. */
export function TouchControl(props: Props): ReactNode {
  const { world, kind, action, label = action, className, style, children, createHandler, onClick } = props
  const hasTouch = useHasTouch(world)
  const { visible = hasTouch, side = kind === 'stick' ? 'left' : 'right' } = props
  const element = useRef<HTMLDivElement>(null)
  const hasOwnPosition = (style?.left ?? style?.right ?? style?.top ?? style?.bottom ?? style?.inset) !== undefined

  // Even a hidden control makes its action known, so that reading the action is not warned of as a typo.
  useInsertionEffect(() => {
    getInputChannel(world, action)
  }, [world, action])
  useLayoutEffect(() => {
    if (visible) return trackFinger(element.current!, createHandler(element.current!))
  }, [visible, createHandler])
  useLayoutEffect(() => {
    if (visible && !hasOwnPosition) return placeInCorner(world, element.current!, side, kind === 'stick' ? 2 : 1)
  }, [visible, hasOwnPosition, world, side, kind])

  if (!visible) return null
  // Not focusable: the game keeps the focus, and keyboards have their own bindings.
  return (
    <>
      <style href="playset-touch" precedence="playset">
        {TOUCH_STYLES}
      </style>
      <div
        ref={element}
        role={kind === 'stick' ? 'application' : 'button'}
        aria-label={label}
        data-playset-touch={kind}
        data-side={side}
        className={className}
        style={{ ...BEHAVIOUR, ...style }}
        onClick={onClick}
      >
        {children}
      </div>
    </>
  )
}
