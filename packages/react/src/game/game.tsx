import { PlaysetError } from '#core'
import { Canvas, useThree, type CanvasProps } from '@react-three/fiber'
import { useEffect, useRef, useState, useSyncExternalStore, type CSSProperties, type ReactNode } from 'react'
import { useLatest } from '../hooks/use-latest.js'
import { WorldProvider, type WorldProviderProps } from '../world/world-provider.js'
import { DEFAULT_CAMERA } from './default-camera.js'
import { pointerEvents } from './pointer-events.js'
import { isRendererSupplied, isStandIn, rendererOrStandIn } from './renderer.js'
import { GameBoxContext, Stage, type StageProps } from './stage.js'

/** `gl`, `dpr`, `frameloop` and `onCreated` go to fiber's `<Canvas>`. */
export interface GameProps
  extends WorldProviderProps, StageProps, Pick<CanvasProps, 'gl' | 'dpr' | 'frameloop' | 'onCreated'> {
  /** DOM laid over the view, in which the hooks work. Give what should not catch the pointer `pointer-events: none`. */
  readonly hud?: ReactNode
  /** DOM shown in place of the game where there is no WebGL, and on the server. */
  readonly fallback?: ReactNode
  /** Makes the sun and spot lights cast shadows, and point lights that have `castShadow`. Default false. */
  readonly shadows?: boolean | undefined
  readonly className?: string | undefined
  readonly style?: CSSProperties | undefined
}

const BOX: CSSProperties = {
  position: 'relative',
  width: '100%',
  height: '100%',
  overflow: 'hidden',
  outlineOffset: -2,
}
const OVERLAY: CSSProperties = { position: 'absolute', inset: 0, pointerEvents: 'none' }
const HUD: CSSProperties = { display: 'contents', pointerEvents: 'auto' }

const neverChanges = (): (() => void) => () => {}

/** The game's own components may use the renderer, so they never meet the stand-in. */
function StageIfDrawable(props: StageProps & Pick<GameProps, 'shadows'>): ReactNode {
  const invalidate = useThree((state) => state.invalidate)
  // fiber asks for no frame when its shadows are switched.
  useEffect(() => invalidate(), [invalidate, props.shadows])
  return useThree(({ gl }) => isStandIn(gl)) ? null : <Stage {...props} />
}

/** A whole game: a world, a canvas that draws it, input, and a HUD. It fills its parent. */
export function Game(props: GameProps): ReactNode {
  const { children, hud, fallback, className, style, keyboard, shadows, gl, dpr, frameloop, onCreated, ...worldProps } =
    props
  const box = useRef<HTMLDivElement>(null)
  const [wasRefused, setWasRefused] = useState(false)
  const hasWebGL = useSyncExternalStore(
    neverChanges,
    () => !wasRefused && (isRendererSupplied(gl) || typeof WebGL2RenderingContext !== 'undefined'),
    () => undefined,
  )

  const latestOnError = useLatest(props.onError)
  const wasReported = useRef(false)
  useEffect(() => {
    if (hasWebGL !== false || wasReported.current) return
    wasReported.current = true
    const message = 'This browser gives no WebGL 2, so the fallback is shown. Turn on hardware acceleration.'
    latestOnError.current?.(new PlaysetError('NO_WEBGL', message))
  }, [hasWebGL, latestOnError])

  const outline = keyboard === 'window' ? 'none' : undefined
  return (
    <WorldProvider {...worldProps}>
      <div ref={box} className={className} style={{ ...BOX, outline, ...style }}>
        {hasWebGL ? (
          <GameBoxContext value={box}>
            <Canvas
              flat
              shadows={shadows ? 'percentage' : false}
              camera={DEFAULT_CAMERA}
              events={pointerEvents}
              gl={rendererOrStandIn(gl, () => setWasRefused(true))}
              onCreated={(state) => (isStandIn(state.gl) ? undefined : onCreated?.(state))}
              {...{ dpr, frameloop }}
            >
              <StageIfDrawable {...{ keyboard, shadows }}>{children}</StageIfDrawable>
            </Canvas>
            <div style={OVERLAY}>
              <div style={HUD}>{hud}</div>
            </div>
          </GameBoxContext>
        ) : (
          fallback
        )}
      </div>
    </WorldProvider>
  )
}
