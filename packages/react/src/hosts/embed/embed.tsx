import type { PlaysetError } from '#core'
import { useEffect, useRef, useState, type CSSProperties, type ReactNode, type RefObject } from 'react'
import { HUD, OVERLAY } from '../game/box-styles.js'
import type { GameProps } from '../game/game.js'
import { useKnowsWebGL } from '../game/webgl-support.js'
import { useLatest } from '../../bindings/hooks/use-latest.js'
import { GAME_ATTRIBUTE } from '../input/focus.js'
import { usePlace } from '../../bindings/world/place.js'
import { WorldProvider } from '../../bindings/world/world-provider.js'
import type { Loaded } from './director.js'
import { EmbedCanvas } from './embed-canvas.js'
import { ErrorBoundary } from './error-boundary.js'
import { LoadProgress, Poster } from './poster.js'
import { useActivation } from './use-activation.js'
import { useFailure } from './use-failure.js'
import { useIsTabHidden, usePrefersReducedMotion, useSight } from './use-page.js'

/** The props of `<Game>`, but for `gl` and `keyboard`. `frameloop` defaults to `'demand'`. */
export interface EmbedProps extends Omit<GameProps, 'gl' | 'keyboard'> {
  /** The most entities that can be alive at once. Default 1,024. */
  readonly capacity?: number | undefined
  /** Shown until the view has loaded and drawn, and on the server: the URL of an image, or any DOM. */
  readonly poster?: ReactNode
  /** DOM shown after an error and where there is no WebGL, and on the server if there is no `poster`. Default: the poster. */
  readonly fallback?: ReactNode
  /** Says what the view shows, for those who cannot see it. */
  readonly alt?: string | undefined
  /** A CSS background behind the scene. Default: none, so the page shows through. */
  readonly background?: string | undefined
  /** Turns the automatic camera round the content, in radians per second; `true` is 0.5. Default false. */
  readonly autoRotate?: boolean | number | undefined
  /** Called once, when the view has loaded and takes the poster's place. */
  readonly onLoad?: (() => void) | undefined
}

const DEFAULT_CAPACITY = 1024
const DEFAULT_SPIN = 0.5

const BOX: CSSProperties = { position: 'relative', overflow: 'hidden' }
const ACTIVE_BOX: CSSProperties = { ...BOX, outline: '2px solid Highlight' }
const SPACER: CSSProperties = { display: 'block', width: '100%', height: 'auto', pointerEvents: 'none' }
const LAYER: CSSProperties = { position: 'absolute', inset: 0 }
const VIEW: CSSProperties = { ...LAYER, userSelect: 'none' }
const UNSEEN_VIEW: CSSProperties = { ...VIEW, opacity: 0 }

const logError = (error: PlaysetError): void => console.error(error)

/**
 * A `<Game>` made for pages: any number share one WebGL context, and each draws only in sight and only what changed.
 * With no `Camera` it frames its content and can be orbited. It is a block, 4 wide by 3 high unless CSS says otherwise.
 */
export function Embed(props: EmbedProps): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const isActive = useActivation(box)
  const isStill = usePrefersReducedMotion() && !isActive
  return (
    <WorldProvider
      {...props}
      capacity={props.capacity ?? DEFAULT_CAPACITY}
      paused={isStill || props.paused}
      onError={props.onError ?? logError}
    >
      <EmbedBox {...{ props, box, isActive, isStill }} />
    </WorldProvider>
  )
}

interface EmbedBoxProps {
  readonly props: EmbedProps
  readonly box: RefObject<HTMLDivElement | null>
  readonly isActive: boolean
  /** Whether nothing may move by itself. */
  readonly isStill: boolean
}

function EmbedBox({ props, box, isActive, isStill }: EmbedBoxProps): ReactNode {
  const { children, hud, poster, fallback, alt, background, autoRotate, className, style } = props
  const { shadows, dpr, frameloop = 'demand', onCreated } = props
  const { world } = usePlace('<Embed>')
  const { hasFailed, onThrow, onRefused } = useFailure(world, props.onError)
  const { isNear, wasNear, isInSight } = useSight(box)
  const isTabHidden = useIsTabHidden()
  const knowsWebGL = useKnowsWebGL()
  const [loaded, setLoaded] = useState<Loaded>()
  const [wasReady, setWasReady] = useState(false)
  if (loaded === 'ready' && !wasReady) setWasReady(true)

  const onLoad = useLatest(props.onLoad)
  useEffect(() => {
    if (wasReady) onLoad.current?.()
  }, [wasReady, onLoad])
  useEffect(() => {
    if (knowsWebGL === false) onRefused()
  }, [knowsWebGL, onRefused])

  const isMounted = wasNear && knowsWebGL && !hasFailed
  const isShown = loaded === 'ready' && !hasFailed
  // Files are asked for by frames, so a view that is coming into sight runs until it has them.
  const isRunning = !isTabHidden && (isInSight || (isNear && !loaded))
  const spin = isStill ? 0 : autoRotate === true ? DEFAULT_SPIN : autoRotate || 0
  const picture = poster ? <Poster poster={poster} /> : undefined
  const hasNothingToShow = hasFailed || loaded === 'missing'
  const cover = hasNothingToShow ? (fallback ?? picture) : (picture ?? (knowsWebGL ? undefined : fallback))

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
          <div style={isShown ? VIEW : UNSEEN_VIEW}>
            <EmbedCanvas
              frameloop={isStill && frameloop === 'always' ? 'demand' : frameloop}
              onLoaded={setLoaded}
              {...{ box, isRunning, isActive, spin, shadows, dpr, onCreated, onThrow, onRefused }}
            >
              {children}
            </EmbedCanvas>
          </div>
          <div style={OVERLAY}>
            <div style={HUD}>{hud}</div>
          </div>
        </ErrorBoundary>
      )}
      {!isShown && cover && <div style={LAYER}>{cover}</div>}
      {isMounted && !loaded && <LoadProgress />}
    </div>
  )
}
