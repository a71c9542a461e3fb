import { Canvas, useFrame, useStore, useThree, type CanvasProps, type RootStore } from '@react-three/fiber'
import { Suspense, useEffect, useLayoutEffect, useMemo, useRef, useState, type ReactNode, type RefObject } from 'react'
import type { PerspectiveCamera } from 'three'
import { useLatest } from '../../bindings/hooks/use-latest.js'
import { guardFrames } from '../../bindings/peer-internals.js'
import { usePlace } from '../../bindings/world/place.js'
import { PageInput } from '../game/page-input.js'
import { pointerEvents } from '../game/pointer-events.js'
import { isStandIn, standInRenderer } from '../game/renderer.js'
import { WorldView } from '../game/world-view.js'
import type { AttachedInput } from '../input/attach-input.js'
import { Director, type Loaded } from './director.js'
import { holdTouchAction } from './use-activation.js'
import { createViewRenderer } from './view-renderer.js'

interface SceneProps {
  readonly box: RefObject<HTMLElement | null>
  readonly isRunning: boolean
  readonly isActive: boolean
  /** Radians per second that the camera turns by itself. */
  readonly spin: number
  readonly shadows: boolean | undefined
  readonly onLoaded: (outcome: Loaded) => void
  readonly children: ReactNode
}

interface EmbedCanvasProps extends SceneProps, Pick<CanvasProps, 'dpr' | 'frameloop' | 'onCreated'> {
  readonly onThrow: (thrown: unknown) => void
  readonly onRefused: () => void
}

/** A longer lens than a game's, which flatters a single object. */
const CAMERA = { fov: 35, position: [0, 2, 6] as [number, number, number] }
/** The size in the layout, which neither scrolling nor a transform changes. */
const MEASURE = { offsetSize: true, scroll: false, debounce: 0 }
/** Either side of the stage's. */
const BEFORE_STAGE = -2
const AFTER_STAGE = -0.5

/** A fiber root that draws with the page's shared renderer. */
export function EmbedCanvas({ dpr, frameloop, onCreated, onThrow, onRefused, ...scene }: EmbedCanvasProps): ReactNode {
  const hasLoaded = useRef(false)
  const isCovered = (): boolean => !hasLoaded.current
  const onLoaded = (outcome: Loaded): void => {
    hasLoaded.current = true
    scene.onLoaded(outcome)
  }
  const gl: CanvasProps['gl'] = ({ canvas }) => {
    const renderer = createViewRenderer(canvas as HTMLCanvasElement, { isCovered, onThrow })
    if (!renderer) onRefused()
    return renderer ?? standInRenderer()
  }
  const events = (store: RootStore): ReturnType<typeof pointerEvents> => {
    // fiber shows its store nowhere else before the children mount.
    guardFrames(store, onThrow)
    return pointerEvents(store)
  }
  return (
    <Canvas
      flat
      shadows={scene.shadows ? 'percentage' : false}
      camera={CAMERA}
      resize={MEASURE}
      onCreated={(state) => (isStandIn(state.gl) ? undefined : onCreated?.(state))}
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
  const { world } = usePlace('<Embed>')
  const store = useStore()
  const input = useRef<AttachedInput>(null)
  const canvas = useThree(({ gl }) => gl.domElement)
  const [camera] = useState(() => store.getState().camera as PerspectiveCamera)
  const latestOnLoaded = useLatest(onLoaded)
  const director = useMemo(
    () => new Director(world, store, camera, (outcome) => latestOnLoaded.current(outcome)),
    [world, store, camera, latestOnLoaded],
  )

  useLayoutEffect(() => {
    director.spin = spin
    director.orbit.isActive = isActive
    store.getState().invalidate()
    // fiber asks for no frame when its shadows are switched.
  }, [director, store, spin, isActive, shadows])

  // Not a layout effect, as fiber starts the root after those.
  useEffect(() => director.setRunning(isRunning), [director, isRunning])
  useEffect(() => (box.current ? director.orbit.attach(box.current, canvas) : undefined), [director, box, canvas])
  useEffect(() => {
    const wrapper = canvas.parentElement?.parentElement
    return holdTouchAction(wrapper ? [canvas, wrapper] : [canvas], isActive ? 'none' : 'auto')
  }, [canvas, isActive])
  useEffect(() => {
    // A 2D canvas can lose its picture too.
    const redraw = (): void => store.getState().invalidate()
    canvas.addEventListener('contextrestored', redraw)
    return () => canvas.removeEventListener('contextrestored', redraw)
  }, [canvas, store])

  useFrame((state, seconds) => director.beforeStage(state, seconds), BEFORE_STAGE)
  useFrame((state) => director.afterStage(state), AFTER_STAGE)

  return (
    <>
      <PageInput box={box} input={input} />
      <WorldView box={box} input={input}>
        <Suspense fallback={<Waiting director={director} />}>{children}</Suspense>
      </WorldView>
    </>
  )
}

function Waiting({ director }: { director: Director }): null {
  useLayoutEffect(() => {
    director.setSuspended(true)
    return () => director.setSuspended(false)
  }, [director])
  return null
}
