import { Canvas, useFrame, useStore, useThree, type CanvasProps, type RootStore } from '@react-three/fiber'
import { Suspense, useEffect, useLayoutEffect, useMemo, useRef, useState, type ReactNode, type RefObject } from 'react'
import type { PerspectiveCamera } from 'three'
import { useLatest } from '../../bindings/hooks/use-latest.js'
import { useWorldFor } from '../../bindings/hooks/use-world.js'
import { guardFrames } from '../../bindings/peer-internals.js'
import { PageInput } from '../game/page-input.js'
import { pointerEvents } from '../game/pointer-events.js'
import { isStandIn, standInRenderer } from '../game/renderer.js'
import { WorldView } from '../game/world-view.js'
import type { AttachedInput } from '../input/attach-input.js'
import { EmbedController, type LoadOutcome } from './embed-controller.js'
import { createEmbedRenderer } from './embed-renderer.js'
import { forceTouchAction } from './use-activation.js'

interface SceneProps {
  readonly box: RefObject<HTMLElement | null>
  readonly isRunning: boolean
  readonly isActive: boolean
  /** Radians per second that the camera turns by itself. */
  readonly spin: number
  readonly shadows: boolean | undefined
  readonly onLoaded: (outcome: LoadOutcome) => void
  readonly children: ReactNode
}

interface EmbedCanvasProps extends SceneProps, Pick<CanvasProps, 'dpr' | 'frameloop' | 'onCreated'> {
  readonly onThrow: (thrown: unknown) => void
  readonly onNoWebGL: () => void
}

/** A narrower field of view than a game's, which distorts a single object less. */
const CAMERA = { fov: 35, position: [0, 2, 6] as [number, number, number] }
/** Makes fiber measure the size in the layout, which neither scrolling nor a transform changes. */
const MEASURE = { offsetSize: true, scroll: false, debounce: 0 }
/** Frame priorities on either side of that of `WorldView`, which is -1. */
const BEFORE_VIEW_UPDATE = -2
const AFTER_VIEW_UPDATE = -0.5

/** A fiber root that draws with the page's shared renderer. */
export function EmbedCanvas({ dpr, frameloop, onCreated, onThrow, onNoWebGL, ...scene }: EmbedCanvasProps): ReactNode {
  const hasLoaded = useRef(false)
  const isCovered = (): boolean => !hasLoaded.current
  const onLoaded = (outcome: LoadOutcome): void => {
    hasLoaded.current = true
    scene.onLoaded(outcome)
  }
  const gl: CanvasProps['gl'] = ({ canvas }) => {
    const renderer = createEmbedRenderer(canvas as HTMLCanvasElement, { isCovered, onThrow })
    if (!renderer) onNoWebGL()
    return renderer ?? standInRenderer()
  }
  const events = (store: RootStore): ReturnType<typeof pointerEvents> => {
    // This callback is the only place where fiber hands out its store before the children mount.
    guardFrames(store, onThrow)
    return pointerEvents(store)
  }
  return (
    <Canvas
      flat
      shadows={scene.shadows ? 'percentage' : false}
      camera={CAMERA}
      resize={MEASURE}
      onCreated={(state) => {
        if (!isStandIn(state.gl)) onCreated?.(state)
      }}
      {...{ gl, events, dpr, frameloop }}
    >
      <SceneIfDrawable {...scene} onLoaded={onLoaded} />
    </Canvas>
  )
}

function SceneIfDrawable(props: SceneProps): ReactNode {
  return useThree(({ gl }) => isStandIn(gl)) ? null : <Scene {...props} />
}

function Scene({ box, isRunning, isActive, spin, shadows, onLoaded, children }: SceneProps): ReactNode {
  const world = useWorldFor('<Embed>')
  const store = useStore()
  const input = useRef<AttachedInput>(null)
  const canvas = useThree(({ gl }) => gl.domElement)
  const [camera] = useState(() => store.getState().camera as PerspectiveCamera)
  const latestOnLoaded = useLatest(onLoaded)
  const controller = useMemo(
    () => new EmbedController(world, store, camera, (outcome) => latestOnLoaded.current(outcome)),
    [world, store, camera, latestOnLoaded],
  )

  useLayoutEffect(() => {
    controller.spin = spin
    controller.orbit.isActive = isActive
    store.getState().invalidate()
    // `shadows` is listed because fiber asks for no frame when they are switched.
  }, [controller, store, spin, isActive, shadows])

  // Not a layout effect, as fiber starts the root after those.
  useEffect(() => controller.setRunning(isRunning), [controller, isRunning])
  useEffect(() => (box.current ? controller.orbit.attach(box.current, canvas) : undefined), [controller, box, canvas])
  useEffect(() => {
    const wrapper = canvas.parentElement?.parentElement
    return forceTouchAction(wrapper ? [canvas, wrapper] : [canvas], isActive ? 'none' : 'auto')
  }, [canvas, isActive])
  useEffect(() => {
    // The browser can lose a 2D context too, and the picture with it.
    const redraw = (): void => store.getState().invalidate()
    canvas.addEventListener('contextrestored', redraw)
    return () => canvas.removeEventListener('contextrestored', redraw)
  }, [canvas, store])

  useFrame((state, seconds) => controller.beforeViewUpdate(state, seconds), BEFORE_VIEW_UPDATE)
  useFrame((state) => controller.afterViewUpdate(state), AFTER_VIEW_UPDATE)

  return (
    <>
      <PageInput box={box} input={input} />
      <WorldView box={box} input={input}>
        <Suspense fallback={<SuspenseWatcher controller={controller} />}>{children}</Suspense>
      </WorldView>
    </>
  )
}

/** A Suspense fallback that shows nothing, and tells the controller for how long the scene is suspended. */
function SuspenseWatcher({ controller }: { controller: EmbedController }): null {
  useLayoutEffect(() => {
    controller.setSuspended(true)
    return () => controller.setSuspended(false)
  }, [controller])
  return null
}
