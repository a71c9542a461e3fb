import { useFrame, useStore } from '@react-three/fiber'
import { Suspense, useLayoutEffect, useMemo, useRef, type ReactNode } from 'react'
import { PlaceContext, usePlace, type Place } from '../../bindings/world/place.js'
import { TreeRoot } from '../../bindings/world/tree-roots.js'
import { fiberHost } from './fiber-host.js'
import { HostedView } from './hosted-view.js'
import type { PageRefs } from './page-input.js'

/** Ahead of every `useFrame` at the default priority, so those see this frame's poses. */
const FRAME_PRIORITY = -1

/** Runs and draws the enclosing world in fiber's frames. */
export function WorldView({ box, input, children }: PageRefs & { readonly children?: ReactNode }): ReactNode {
  const place = usePlace('<Stage>')
  const { world } = place
  const store = useStore()
  const hosted = useRef<HostedView>(null)

  useLayoutEffect(() => {
    const shown = new HostedView(world, fiberHost(store), () => store.getState().invalidate())
    shown.view.element = box.current ?? undefined
    hosted.current = shown
    return () => shown.dispose()
  }, [world, store, box])

  useFrame(({ frameloop }, seconds) => {
    input.current?.poll()
    hosted.current!.update(seconds, frameloop)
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
