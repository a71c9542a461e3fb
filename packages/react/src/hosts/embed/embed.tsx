// `<Embed>`: a game as part of a page. Browsers allow only a few WebGL contexts, so all embeds draw with one
// `SharedRenderer`, and each copies its picture to a 2D canvas of its own. An `EmbedController` runs its frames only while
// it is in sight, and frames its content with an `AutoOrbit` camera. It takes no keys, wheel or touch until it is activated.

import type { PlaysetError } from '#core'
import { useEffect, useRef, useState, type CSSProperties, type ReactNode, type RefObject } from 'react'
import { HUD, OVERLAY } from '../game/box-styles.js'
import type { GameProps } from '../game/game.js'
import { useSupportsWebGL } from '../game/webgl-support.js'
import { useLatest } from '../../bindings/hooks/use-latest.js'
import { GAME_ATTRIBUTE } from '../input/focus.js'
import { usePlace } from '../../bindings/world/place.js'
import { WorldProvider } from '../../bindings/world/world-provider.js'
import type { LoadOutcome } from './embed-controller.js'
import { EmbedCanvas } from './embed-canvas.js'
import { ErrorBoundary } from './error-boundary.js'
import { LoadProgress, Poster } from './poster.js'
import { useActivation } from './use-activation.js'
import { useFailure } from './use-failure.js'
import { useIsTabHidden, usePrefersReducedMotion, useVisibility } from './use-page.js'

/**
 * The props of `<Game>`, but for `gl` and `keyboard`. `frameloop` defaults to `'demand'`: give `'always'` if a
 * `useFrame` of yours animates and does not call `invalidate`.
 */
export interface EmbedProps extends Omit<GameProps, 'gl' | 'keyboard'> {
  /** The most entities that can be alive at once. Default 1,024. */
  readonly capacity?: number | undefined
  /** Shown until the embed has loaded and drawn, and on the server: the URL of an image, or any DOM. */
  readonly poster?: ReactNode
  /** DOM shown after an error and where there is no WebGL, and on the server if there is no `poster`. Default: the poster. */
  readonly fallback?: ReactNode
  /** Says what the embed shows, for those who cannot see it. */
  readonly alt?: string | undefined
  /** A CSS background behind the scene. Default: none, so the page shows through. */
  readonly background?: string | undefined
  /** Turns the automatic camera round the content, in radians per second; `true` is 0.5. Default false. */
  readonly autoRotate?: boolean | number | undefined
  /** Called once, when the embed has loaded and takes the poster's place. */
  readonly onLoad?: (() => void) | undefined
}

const DEFAULT_CAPACITY = 1024
const DEFAULT_SPIN = 0.5

const BOX: CSSProperties = { position: 'relative', overflow: 'hidden' }
const ACTIVE_BOX: CSSProperties = { ...BOX, outline: '2px solid Highlight' }
const SPACER: CSSProperties = { display: 'block', width: '100%', height: 'auto', pointerEvents: 'none' }
const LAYER: CSSProperties = { position: 'absolute', inset: 0 }
const CANVAS: CSSProperties = { ...LAYER, userSelect: 'none' }
const HIDDEN_CANVAS: CSSProperties = { ...CANVAS, opacity: 0 }

const logError = (error: PlaysetError): void => console.error(error)

/**
 * A `<Game>` made for pages: any number share one WebGL context, and each draws only in sight and only what changed.
 * With no `Camera` it frames its content and can be orbited. It is a block, 4 wide by 3 high unless CSS says otherwise.
 *
 * The box scrolls, clips, stacks and transforms as any element does. Its `data-playset-embed` attribute is `loading`,
 * `ready` or `failed`. While files load it holds a `<progress>` element, which CSS can restyle or hide. On a server it
 * renders the box with the poster, or else the fallback, and it hydrates at the same size.
 *
 * It mounts its children and loads their files when it comes within 300 pixels of the viewport. Out of sight or in a
 * hidden tab it stops, and its world's clock with it. A world that several embeds show runs while any of them is in
 * sight. A page of still embeds runs no frame callbacks.
 *
 * The automatic camera frames the content again when files load or the box changes shape, until the user moves it. A
 * scene with a tile map starts face on. Particles are not measured. A `Camera`, a `Camera2D` or a drei camera with
 * `makeDefault` takes its place, and drei controls with `makeDefault` take over the orbiting.
 *
 * Until it is activated by a click, a tap or Enter, it leaves the wheel, touch panning and the keys to the page. That
 * holds for your systems and for drei's controls too. Escape deactivates it, as does moving the focus away. An active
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
  const box = useRef<HTMLDivElement>(null)
  const isActive = useActivation(box)
  const isMotionReduced = usePrefersReducedMotion() && !isActive
  return (
    <WorldProvider
      {...props}
      capacity={props.capacity ?? DEFAULT_CAPACITY}
      paused={isMotionReduced || props.paused}
      onError={props.onError ?? logError}
    >
      <EmbedBox {...{ props, box, isActive, isMotionReduced }} />
    </WorldProvider>
  )
}

interface EmbedBoxProps {
  readonly props: EmbedProps
  readonly box: RefObject<HTMLDivElement | null>
  readonly isActive: boolean
  /** Whether the user prefers reduced motion and has not activated the embed, so that nothing may move by itself. */
  readonly isMotionReduced: boolean
}

function EmbedBox({ props, box, isActive, isMotionReduced }: EmbedBoxProps): ReactNode {
  const { children, hud, poster, fallback, alt, background, autoRotate, className, style } = props
  const { shadows, dpr, frameloop = 'demand', onCreated } = props
  const { world } = usePlace('<Embed>')
  const { hasFailed, onThrow, onNoWebGL } = useFailure(world, props.onError)
  const { isNear, wasNear, isInSight } = useVisibility(box)
  const isTabHidden = useIsTabHidden()
  const supportsWebGL = useSupportsWebGL()
  const [loaded, setLoaded] = useState<LoadOutcome>()
  const [wasReady, setWasReady] = useState(false)
  if (loaded === 'ready' && !wasReady) setWasReady(true)

  const onLoad = useLatest(props.onLoad)
  useEffect(() => {
    if (wasReady) onLoad.current?.()
  }, [wasReady, onLoad])
  useEffect(() => {
    if (supportsWebGL === false) onNoWebGL()
  }, [supportsWebGL, onNoWebGL])

  const isMounted = wasNear && supportsWebGL && !hasFailed
  const isShown = loaded === 'ready' && !hasFailed
  // Drawers request their files during frames, so an embed that is nearly in sight runs until it has loaded.
  const isRunning = !isTabHidden && (isInSight || (isNear && !loaded))
  const wantedSpin = autoRotate === true ? DEFAULT_SPIN : autoRotate || 0
  const spin = isMotionReduced ? 0 : wantedSpin
  const picture = poster ? <Poster poster={poster} /> : undefined
  const hasNothingToShow = hasFailed || loaded === 'missing'
  const whileLoading = supportsWebGL ? picture : (picture ?? fallback)
  const placeholder = hasNothingToShow ? (fallback ?? picture) : whileLoading

  return (
    <div
      ref={box}
      className={className}
      style={{ ...(isActive && isShown ? ACTIVE_BOX : BOX), ...(background && { background }), ...style }}
      role={isActive && isShown ? 'application' : 'group'}
      aria-roledescription="3D view"
      aria-label={alt}
      tabIndex={hasFailed ? -1 : 0}
      {...(isMounted && { [GAME_ATTRIBUTE]: '' })}
      data-playset-embed={hasNothingToShow ? 'failed' : (loaded ?? 'loading')}
      data-playset-ignore-input={isActive ? undefined : ''}
    >
      {/* The default size comes from inside, so that any CSS on the box overrules it. */}
      <svg width={320} height={240} viewBox="0 0 4 3" style={SPACER} aria-hidden />
      {isMounted && (
        <ErrorBoundary onThrow={onThrow}>
          <div style={isShown ? CANVAS : HIDDEN_CANVAS}>
            <EmbedCanvas
              frameloop={isMotionReduced && frameloop === 'always' ? 'demand' : frameloop}
              onLoaded={setLoaded}
              {...{ box, isRunning, isActive, spin, shadows, dpr, onCreated, onThrow, onNoWebGL }}
            >
              {children}
            </EmbedCanvas>
          </div>
          <div style={OVERLAY}>
            <div style={HUD}>{hud}</div>
          </div>
        </ErrorBoundary>
      )}
      {!isShown && placeholder && <div style={LAYER}>{placeholder}</div>}
      {isMounted && !loaded && <LoadProgress />}
    </div>
  )
}
