import { useFrame, useStore } from '@react-three/fiber'
import { Suspense, useLayoutEffect, useMemo, useRef, type ReactNode } from 'react'
import { PlaceContext, usePlace, type Place } from '../../bindings/world/place.js'
import { TreeRoot } from '../../bindings/world/tree-roots.js'
import { createDaylight } from '../../features/lights/daylight.js'
import { Frames } from '../../render/view/frames.js'
import { ViewInternals } from '../../render/view/view-internals.js'
import { fiberHost } from './fiber-host.js'
import type { PageRefs } from './page-input.js'

/** Ahead of every `useFrame` at the default priority, so those see this frame's poses. */
const FRAME_PRIORITY = -1

/** Runs and draws the enclosing world in fiber's frames. */
export function WorldView({ box, input, children }: PageRefs & { readonly children?: ReactNode }): ReactNode {
  const place = usePlace('<Stage>')
  const { world } = place
  const store = useStore()
  const view = useRef<ViewInternals>(null)
  const isResting = useRef(false)

  useLayoutEffect(() => {
    const host = fiberHost(store)
    const shown = new ViewInternals(world, host)
    view.current = shown
    shown.addHostDrawer(createDaylight, 'playset/lights')
    shown.element = box.current ?? undefined
    host.scene.add(shown.root)
    const redraw = (): void => store.getState().invalidate()
    const stopObserving = world.observe({ woke: redraw })
    // The stand-in renderer has no canvas.
    const canvas = host.renderer.domElement as Partial<EventTarget> | undefined
    canvas?.addEventListener?.('webglcontextrestored', redraw)
    redraw()
    return () => {
      stopObserving()
      shown.dispose()
      canvas?.removeEventListener?.('webglcontextrestored', redraw)
    }
  }, [world, store, box])

  useFrame(({ frameloop, invalidate }, seconds) => {
    input.current?.poll()
    // The time since the last frame was spent asleep. Simulating it would start every movement with a jump.
    if (isResting.current) seconds = Math.min(seconds, 1 / world.tickRate)
    // While a test steps the world by hand, real time must not move cameras and frame callbacks either.
    if (world.service(Frames).isSteppedByHand && frameloop !== 'never') seconds = 0
    // Whoever draws frames by hand also decides when time passes.
    view.current!.update(seconds, frameloop !== 'never')
    const isOnDemand = frameloop === 'demand'
    isResting.current = isOnDemand && !view.current!.needsFrame
    if (isOnDemand && !isResting.current) invalidate()
  }, FRAME_PRIORITY)

  const inside = useMemo((): Place => ({ ...place, onStage: true }), [place])
  // Without this boundary, a child that suspends would hide the canvas itself.
  return (
    <PlaceContext value={inside}>
      <TreeRoot world={world} kind="stage">
        <Suspense>{children}</Suspense>
      </TreeRoot>
    </PlaceContext>
  )
}
