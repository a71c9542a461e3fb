import { Canvas, useStore, type CanvasProps } from '@react-three/fiber'
import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react'
import type { AttachedInput } from '../input/attach-input.js'
import { GAME_ATTRIBUTE } from '../input/focus.js'
import { WorldProvider, type WorldProviderProps } from '../../bindings/world/world-provider.js'
import { HUD, OVERLAY } from './box-styles.js'
import { DEFAULT_CAMERA } from './default-camera.js'
import { PageInput, type PageRefs } from './page-input.js'
import { pointerEvents } from './pointer-events.js'
import { isRendererSupplied, isStandIn, rendererOrStandIn } from './renderer.js'
import type { StageProps } from './stage.js'
import { noWebGLError, useKnowsWebGL } from './webgl-support.js'
import { WorldView } from './world-view.js'

/** The world's options, the box and its HUD. `gl`, `dpr`, `frameloop` and `onCreated` go to fiber's `<Canvas>`. */
export interface GameProps
  extends WorldProviderProps, StageProps, Pick<CanvasProps, 'gl' | 'dpr' | 'frameloop' | 'onCreated'> {
  /** DOM laid over the view, in which the hooks work. Give what should not catch the pointer `pointer-events: none`. */
  readonly hud?: ReactNode
  /** DOM shown in place of the game where there is no WebGL, and on the server. */
  readonly fallback?: ReactNode
  /** Makes the sun and spot lights cast shadows, and point lights that have `castShadow`. Default false. */
  readonly shadows?: boolean | undefined
  /** The class of the box round canvas and HUD. */
  readonly className?: string | undefined
  /** The style of that box. A background shows through the canvas. */
  readonly style?: CSSProperties | undefined
}

const BOX: CSSProperties = {
  position: 'relative',
  width: '100%',
  height: '100%',
  overflow: 'hidden',
  outlineOffset: -2,
}

/** The game's own components may use the renderer, so they never meet the stand-in. */
function ViewIfDrawable(props: PageRefs & Pick<GameProps, 'shadows' | 'children'>): ReactNode {
  const { gl, invalidate } = useStore().getState()
  // fiber asks for no frame when its shadows are switched.
  useEffect(() => invalidate(), [invalidate, props.shadows])
  return isStandIn(gl) ? null : <WorldView {...props} />
}

/** A whole game: a world, a canvas that draws it, input, and a HUD. It fills its parent. */
export function Game(props: GameProps): ReactNode {
  const { children, hud, fallback, className, style, keyboard, shadows, gl, dpr, frameloop, onCreated } = props
  const box = useRef<HTMLDivElement>(null)
  const input = useRef<AttachedInput>(null)
  const [hasContext, setHasContext] = useState<boolean>()
  const isSupplied = isRendererSupplied(gl)
  const knowsWebGL = useKnowsWebGL(isSupplied)
  const hasWebGL = hasContext ?? knowsWebGL

  const wasReported = useRef(false)
  useEffect(() => {
    if (hasWebGL !== false || wasReported.current) return
    wasReported.current = true
    props.onError?.(noWebGLError())
  })

  const outline = keyboard === 'window' ? 'none' : undefined
  return (
    <WorldProvider {...props}>
      <div
        ref={box}
        {...(hasWebGL && { tabIndex: 0, [GAME_ATTRIBUTE]: '' })}
        className={className}
        style={{ ...BOX, outline, ...style }}
      >
        {hasWebGL ? (
          <>
            <Canvas
              flat
              shadows={shadows ? 'percentage' : false}
              camera={DEFAULT_CAMERA}
              events={pointerEvents}
              // Only settings that fiber sees as such win over `flat`, and follow changes.
              gl={isSupplied || hasContext ? gl : rendererOrStandIn(gl, setHasContext)}
              onCreated={(state) => isStandIn(state.gl) || onCreated?.(state)}
              {...{ dpr, frameloop }}
            >
              <ViewIfDrawable {...{ box, input, shadows, children }} />
            </Canvas>
            <div style={OVERLAY}>
              <div style={HUD}>{hud}</div>
            </div>
          </>
        ) : (
          fallback
        )}
      </div>
      {/* Not in the scene, which mounts only once the canvas is measured: a HUD may ask for a key before that. */}
      {hasWebGL && <PageInput {...{ box, input, keyboard }} />}
    </WorldProvider>
  )
}
