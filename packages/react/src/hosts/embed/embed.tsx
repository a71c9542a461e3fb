// `<Embed>`: a game as part of a page. Browsers allow only a few WebGL contexts, so all embeds draw with one
// `SharedRenderer`, and each copies its picture to a 2D canvas of its own. An `EmbedCore` follows the page and says when the
// embed loads, runs and takes input. In each frame, an `EmbedController` moves the camera and frames the content. Only this
// file, `embed-canvas.tsx` and the error boundary use React: `<playset-view>` is built on the rest.

import type { PlaysetError } from '#core'
import {
  useEffect,
  useImperativeHandle,
  useInsertionEffect,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
  type ReactNode,
  type Ref,
} from 'react'
import { HUD, OVERLAY } from '../game/box-styles.js'
import type { GameProps } from '../game/game.js'
import { useSupportsWebGL } from '../game/webgl-support.js'
import { usePlace } from '../../bindings/world/place.js'
import { WorldProvider } from '../../bindings/world/world-provider.js'
import { HOTSPOT_LAYER } from '../viewer/hotspots.js'
import { boxAttributes, boxStyle, canvasLayerStyle, LAYER, POSTER, SPACER } from './embed-box.js'
import { EmbedCanvas } from './embed-canvas.js'
import { EmbedCore, FIRST_STATE, type EmbedState } from './embed-core.js'
import type { EmbedHandle } from './embed-handle.js'
import type { EmbedOptions } from './embed-options.js'
import { ErrorBoundary } from './error-boundary.js'
import { HotspotsContext } from './hotspot.js'

/**
 * The props of `<Game>`, but for `gl` and `keyboard`. `frameloop` defaults to `'demand'`: give `'always'` if a
 * `useFrame` of yours animates and does not call `invalidate`.
 */
export interface EmbedProps extends Omit<GameProps, 'gl' | 'keyboard'>, EmbedOptions {
  /** The most entities that can be alive at once. Default 1,024. */
  readonly capacity?: number | undefined
  /** Shown until the embed has loaded and drawn, and on the server: the URL of an image, or any DOM. */
  readonly poster?: ReactNode
  /** DOM shown after an error and where there is no WebGL, and on the server if there is no `poster`. Default: the poster. */
  readonly fallback?: ReactNode
  /** `<Hotspot>`s: DOM that is pinned to points of the content, under the `hud`. */
  readonly hotspots?: ReactNode
  /** Gets the embed's methods, such as `toBlob`. */
  readonly ref?: Ref<EmbedHandle> | undefined
}

const DEFAULT_CAPACITY = 1024

const logError = (error: PlaysetError): void => console.error(error)

/**
 * A `<Game>` made for pages: any number share one WebGL context, and each draws only in sight and only what changed.
 * With no `Camera` it frames its content and can be orbited. It is a block, 4 wide by 3 high unless CSS says otherwise.
 *
 * The box scrolls, clips, stacks and transforms as any element does. Its `data-playset-embed` attribute is `loading`,
 * `ready` or `failed`. While files load it holds a `<progress>` element, which CSS can restyle or hide. On a server it
 * renders the box with the poster, or else the fallback, and it hydrates at the same size.
 *
 * It mounts its children and loads their files when it comes within 300 pixels of the viewport, unless `loading` or
 * `reveal` says otherwise. Its shadow, exposure and environment are presentation-only entities of its world.
 * Out of sight or in a
 * hidden tab it stops, and its world's clock with it. A world that several embeds show runs while any of them is in
 * sight. A page of still embeds runs no frame callbacks.
 *
 * The automatic camera frames the content for the whole of the clips that play, and again when files load or a clip
 * changes, unless the user has zoomed or panned. Particles and a floor are not measured: a floor is flat, lies under the
 * rest and is half as wide again or more. A scene with a tile map starts face on. A `Camera`, a `Camera2D` or a drei camera
 * with `makeDefault` takes its place, and drei controls with `makeDefault` take over the orbiting. The camera's props and
 * methods then do nothing, but an `OrbitCamera` that has no position and no `distance` still frames the content.
 *
 * Until it is activated by a click, a tap or Enter, it leaves the wheel, touch panning and the keys to the page. That
 * holds for your systems and for drei's controls too, but `touchAction` gives it a finger at once. Escape deactivates it, as does moving the focus away. An active
 * embed has an outline, and its role changes from `group` to `application`. `onClick`, hovering and orbiting with the
 * mouse need no activation. In an embed that CSS rotates, clicks are exact and hovering is approximate. Where the user
 * prefers reduced motion, the world is paused and `autoRotate` rests except while the embed is active.
 *
 * An error leaves other embeds running. To start one again after a throw, give it a new `key`.
 *
 * - If a child, the HUD or a `useFrame` throws, `onError` gets `RENDER_FAILED`, or the `PlaysetError` that was thrown.
 *   If a system throws it gets `SYSTEM_FAILED`, and with no WebGL 2 it gets `NO_WEBGL`. The fallback then shows.
 * - If a file fails to load, `onError` gets that file's error. The rest shows, or the fallback if nothing is left.
 * - If the context is lost, nothing is reported, and the last picture stays until the context is restored.
 *
 * All embeds of a page draw with one `WebGLRenderer`, made for the first and freed after the last, so a model or
 * texture is uploaded once. Each picture is copied to the embed's own 2D canvas, which has a cost in each frame. Inside
 * an embed, fiber's `gl` stands for that renderer. Size, pixel ratio, shadows, tone mapping, clear colour and clipping
 * planes belong to the embed, but `gl.info` counts for the whole page. The context is antialiased and has no stencil
 * buffer, and WebXR is not supported.
 */
export function Embed(props: EmbedProps): ReactNode {
  const [core] = useState(() => new EmbedCore())
  const state = useSyncExternalStore(
    core.subscribe,
    () => core.state,
    () => FIRST_STATE,
  )
  useLayoutEffect(() => core.configure(props))
  useImperativeHandle(props.ref, () => core.handle, [core])
  return (
    <WorldProvider
      {...props}
      capacity={props.capacity ?? DEFAULT_CAPACITY}
      paused={state.isMotionReduced || (state.isPausedByCall ?? props.paused)}
      onError={(error) => core.reportFromWorld(error, props.onError ?? logError)}
    >
      <EmbedBox {...{ props, core, state }} />
    </WorldProvider>
  )
}

interface EmbedBoxProps {
  readonly props: EmbedProps
  readonly core: EmbedCore
  readonly state: EmbedState
}

function EmbedBox({ props, core, state }: EmbedBoxProps): ReactNode {
  const { children, hud, poster, fallback, className, style, shadows, dpr, frameloop = 'demand', onCreated } = props
  const { world } = usePlace('<Embed>')
  const box = useRef<HTMLDivElement>(null)
  const controls = useRef<HTMLDivElement>(null)
  const supportsWebGL = useSupportsWebGL()
  useInsertionEffect(() => core.watchWorld(world), [core, world])
  // Not a layout effect, so that the core has its options first.
  useEffect(() => core.attach(box.current!, controls.current!), [core])

  // The box carries the `alt` text.
  const image = typeof poster === 'string' ? <img src={poster} alt="" loading="lazy" style={POSTER} /> : poster
  const picture = poster ? image : undefined
  const whileLoading = supportsWebGL ? picture : (picture ?? fallback)
  const placeholder = state.status === 'failed' ? (fallback ?? picture) : whileLoading

  return (
    <div
      ref={box}
      className={className}
      style={{ ...boxStyle(state, props), ...style }}
      {...boxAttributes(state, props)}
    >
      <svg {...SPACER.attributes} style={SPACER.style} />
      {state.isMounted && (
        <ErrorBoundary onThrow={core.onThrow}>
          <div style={canvasLayerStyle(state)}>
            <EmbedCanvas
              frameloop={state.isMotionReduced && frameloop === 'always' ? 'demand' : frameloop}
              {...{ core, box, shadows, dpr, onCreated }}
            >
              {children}
            </EmbedCanvas>
          </div>
          {props.hotspots && (
            <div style={HOTSPOT_LAYER}>
              <HotspotsContext value={core.viewer.hotspots}>{props.hotspots}</HotspotsContext>
            </div>
          )}
          <div style={OVERLAY}>
            <div style={HUD}>{hud}</div>
          </div>
        </ErrorBoundary>
      )}
      {state.status !== 'ready' && placeholder && <div style={LAYER}>{placeholder}</div>}
      <div ref={controls} style={OVERLAY} />
    </div>
  )
}
