import { Canvas, useFrame, useStore, useThree, type CanvasProps, type RootStore } from '@react-three/fiber'
import { Suspense, useEffect, useLayoutEffect, useMemo, useRef, useState, type ReactNode, type RefObject } from 'react'
import type { PerspectiveCamera } from 'three'
import type { World } from '#core'
import { useWorldFor } from '../../bindings/hooks/use-world.js'
import { guardFrames, setRootRunning } from '../../bindings/peer-internals.js'
import { Frames } from '../../render/view/frames.js'
import { PageInput } from '../game/page-input.js'
import { pointerEvents } from '../game/pointer-events.js'
import { isStandIn, standInRenderer } from '../game/renderer.js'
import { WorldView } from '../game/world-view.js'
import type { AttachedInput } from '../input/attach-input.js'
import { EmbedController, type EmbedHost } from './embed-controller.js'
import type { EmbedCore } from './embed-core.js'
import { createEmbedRenderer } from './embed-renderer.js'

interface SceneProps {
  readonly core: EmbedCore
  readonly box: RefObject<HTMLElement | null>
  readonly shadows: boolean | undefined
  readonly children: ReactNode
}

type EmbedCanvasProps = SceneProps & Pick<CanvasProps, 'dpr' | 'frameloop' | 'onCreated'>

/** Makes fiber measure the size in the layout, which neither scrolling nor a transform changes. */
const MEASURE = { offsetSize: true, scroll: false, debounce: 0 }
/** Frame priorities on either side of that of `WorldView`, which is -1. */
const BEFORE_VIEW_UPDATE = -2
const AFTER_VIEW_UPDATE = -0.5

/** A fiber root that draws with the page's shared renderer. */
export function EmbedCanvas({ dpr, frameloop, onCreated, ...scene }: EmbedCanvasProps): ReactNode {
  const { core } = scene
  const gl: CanvasProps['gl'] = ({ canvas }) =>
    createEmbedRenderer(canvas as HTMLCanvasElement, core) ?? standInRenderer()
  const events = (store: RootStore): ReturnType<typeof pointerEvents> => {
    // This callback is the only place where fiber hands out its store before the children mount.
    guardFrames(store, core.onThrow)
    return pointerEvents(store)
  }
  return (
    <Canvas
      flat
      shadows={scene.shadows ? 'percentage' : false}
      resize={MEASURE}
      onCreated={(state) => {
        if (!isStandIn(state.gl)) onCreated?.(state)
      }}
      {...{ gl, events, dpr, frameloop }}
    >
      <SceneIfDrawable {...scene} />
    </Canvas>
  )
}

function SceneIfDrawable(props: SceneProps): ReactNode {
  return useThree(({ gl }) => isStandIn(gl)) ? null : <Scene {...props} />
}

function Scene({ core, box, shadows, children }: SceneProps): ReactNode {
  const world = useWorldFor('<Embed>')
  const store = useStore()
  const input = useRef<AttachedInput>(null)
  const [camera] = useState(() => store.getState().camera as PerspectiveCamera)
  const controller = useMemo(
    () => new EmbedController(core, fiberEmbedHost(world, store, camera)),
    [core, world, store, camera],
  )

  // fiber asks for no frame when shadows are switched.
  useLayoutEffect(() => store.getState().invalidate(), [store, shadows])
  // Not a layout effect, as fiber starts the root after those.
  useEffect(() => (box.current ? controller.attach(box.current) : undefined), [controller, box])

  useFrame((_, seconds) => controller.beforeViewUpdate(seconds), BEFORE_VIEW_UPDATE)
  useFrame(() => controller.afterViewUpdate(), AFTER_VIEW_UPDATE)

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

function fiberEmbedHost(world: World, store: RootStore, camera: PerspectiveCamera): EmbedHost {
  const { getState } = store
  const canvas = getState().gl.domElement
  return {
    world,
    camera,
    canvas,
    get view() {
      const { scene } = getState()
      return world.service(Frames).views.find(({ host }) => host.scene === scene)
    },
    get hasOwnControls() {
      return !!getState().controls
    },
    get touchTargets() {
      const wrapper = canvas.parentElement?.parentElement
      return wrapper ? [canvas, wrapper] : [canvas]
    },
    invalidate: () => getState().invalidate(),
    setRunning(isRunning) {
      setRootRunning(store, isRunning)
      // The time for which it was stopped does not count.
      getState().clock.oldTime = performance.now()
    },
  }
}
