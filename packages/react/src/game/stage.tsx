import { observe } from '#core'
import { useFrame, useStore } from '@react-three/fiber'
import {
  createContext,
  Suspense,
  useContext,
  useLayoutEffect,
  useMemo,
  useRef,
  type ReactNode,
  type RefObject,
} from 'react'
import { attachInput, type AttachedInput } from '../input/attach-input.js'
import { View } from '../view/view.js'
import { PlaceContext, usePlace, type Place } from '../world/place.js'
import { fiberHost } from './fiber-host.js'

export interface StageProps {
  /** `'focus'` (the default) hears keys while the game has the focus; `'window'` suits a full-page game. */
  readonly keyboard?: 'focus' | 'window' | undefined
  readonly children?: ReactNode
}

/** The box round canvas and HUD, inside a `<Game>`. Elsewhere the canvas alone takes the input. */
export const GameBoxContext = /* @__PURE__ */ createContext<RefObject<HTMLElement | null> | undefined>(undefined)

/** Ahead of every `useFrame` at the default priority, so those see this frame's poses. */
const FRAME_PRIORITY = -1

/**
 * Runs and draws the enclosing `<WorldProvider>`'s world inside your own `<Canvas>`. It keeps the canvas's settings,
 * and its camera unless the world has a `Camera`.
 */
export function Stage({ keyboard = 'focus', children }: StageProps): ReactNode {
  const place = usePlace('<Stage>')
  const { world } = place
  const store = useStore()
  const box = useContext(GameBoxContext)
  const view = useRef<View>(null)
  const input = useRef<AttachedInput>(null)
  const isResting = useRef(false)

  useLayoutEffect(() => {
    const host = fiberHost(store)
    const shown = (view.current = new View(world, host))
    host.scene.add(shown.root)
    const redraw = (): void => store.getState().invalidate()
    const stopObserving = observe(world, { woke: redraw })
    const canvas = host.renderer.domElement as Partial<HTMLCanvasElement> | undefined
    canvas?.addEventListener?.('webglcontextrestored', redraw)
    redraw()
    return () => {
      view.current = null
      stopObserving()
      canvas?.removeEventListener?.('webglcontextrestored', redraw)
      shown.dispose()
    }
  }, [world, store])

  useLayoutEffect(() => {
    const canvas = store.getState().gl.domElement
    if (!canvas?.ownerDocument) return
    const element = (view.current!.element = box?.current ?? canvas)
    const attached = (input.current = attachInput(world.inputHub, element, { keyboard, canvas }))
    return () => attached.detach()
  }, [world, store, box, keyboard])

  useFrame((state, seconds) => {
    input.current?.poll()
    // Time at rest is not owed: making it up would start every movement with a leap.
    view.current?.update(isResting.current ? Math.min(seconds, 1 / world.tickRate) : seconds)
    const isOnDemand = state.frameloop === 'demand'
    isResting.current = isOnDemand && !view.current?.needsFrame
    if (isOnDemand && !isResting.current) state.invalidate()
  }, FRAME_PRIORITY)

  const inside = useMemo((): Place => ({ ...place, onStage: true }), [place])
  // Without this boundary, a child that suspends would hide the canvas itself.
  return (
    <PlaceContext value={inside}>
      <Suspense fallback={null}>{children}</Suspense>
    </PlaceContext>
  )
}
