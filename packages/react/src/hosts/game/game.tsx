// The hosts that put a world on a page. `<Game>` is a `<WorldProvider>`, a fiber `<Canvas>`, input and a HUD in one box, and
// `<Stage>` is the same for a canvas that the app already has. Both use `WorldView`, which makes a view of the world and
// updates it in each of fiber's frames, and `PageInput`, which attaches the devices.

import { Canvas, useStore, type CanvasProps } from '@react-three/fiber'
import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react'
import type { AttachedInput } from '../input/attach-input.js'
import { GAME_ATTRIBUTE } from '../input/focus.js'
import { WorldProvider, type WorldProviderProps } from '../../bindings/world/world-provider.js'
import { HUD, OVERLAY } from './box-styles.js'
import { DEFAULT_CAMERA } from './default-camera.js'
import { DownloadNotice } from './download-notice.js'
import { noWebGLError } from './no-webgl-error.js'
import { PageInput, type PageRefs } from './page-input.js'
import { pointerEvents } from './pointer-events.js'
import { isRendererSupplied, isStandIn, rendererOrStandIn } from './renderer.js'
import type { StageProps } from './stage.js'
import { useSupportsWebGL } from './webgl-support.js'
import { WorldView } from './world-view.js'

/** The world's options, the box and its HUD. `gl`, `dpr`, `frameloop` and `onCreated` go to fiber's `<Canvas>`. */
export interface GameProps
  extends WorldProviderProps, StageProps, Pick<CanvasProps, 'gl' | 'dpr' | 'frameloop' | 'onCreated'> {
  /** DOM laid over the view, in which the hooks work. Give what should not catch the pointer `pointer-events: none`. */
  readonly hud?: ReactNode
  /** DOM shown in place of the game where there is no WebGL, and on the server. */
  readonly fallback?: ReactNode
  /**
   * DOM in place of the notice that gives the cause of a failed download, with a button to retry. Build yours on
   * `useFailedDownloads`. With `null`, the game goes on without the file. The default leaves files that are missing, and
   * not merely interrupted, to `onError` if there is one.
   */
  readonly downloadNotice?: ReactNode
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

/** Makes fiber measure the size in the layout. A CSS transform does not change that, and nothing says when one ends. */
const MEASURE = { offsetSize: true }

/** Mounts the scene only on a real renderer, because the game's own components may use it. */
function ViewIfDrawable(props: PageRefs & Pick<GameProps, 'shadows' | 'children'>): ReactNode {
  const { gl, invalidate } = useStore().getState()
  // fiber asks for no frame when its shadows are switched.
  useEffect(() => invalidate(), [invalidate, props.shadows])
  return isStandIn(gl) ? null : <WorldView {...props} />
}

/**
 * A whole game: a world, a canvas that draws it, input, and a HUD. It fills its parent, so give that, or its own
 * `style`, a height. A hidden Activity round it stops its clock and its input until it shows again. On a server it
 * renders its box and `fallback`, and its children first run in the browser.
 *
 * A press on its view or HUD gives it the focus. It listens from the moment that its HUD shows, and a press made before
 * the scene has mounted reaches the first tick. It shares input with the page by these rules:
 *
 * - A text field, a select, editable content and anything inside `data-playset-ignore-input` keep their keys and
 *   pointer.
 * - After a click on a HUD button the game still has the focus, and has seen no `MouseLeft`.
 * - A tap clicks a button even while another finger is on a touch control or the view.
 * - After Tab to a HUD button, Space and Enter press the button. Other keys still reach the game.
 * - The browser's default, such as scrolling or the context menu, is prevented for a key, mouse button or wheel that
 *   the game binds or has read. All others keep theirs.
 * - A shortcut with Ctrl, Alt or Meta is left to the browser, unless the game uses that modifier key. No page can
 *   prevent Ctrl+W.
 * - A key that is already down when the focus arrives is held, but is no press.
 * - What was held is released when the focus leaves, the tab is hidden or a gamepad is unplugged.
 * - Ordinary keys are released when Meta comes up, since macOS does not report them while Meta is down.
 * - A finger on the view does not pan the page. Set `touch-action` in the canvas's inline style to change that.
 */
export function Game(props: GameProps): ReactNode {
  const { children, hud, fallback, className, style, keyboard, shadows, gl, dpr, frameloop, onCreated } = props
  const hasOnError = (props.onError ?? props.world?.options.onError) !== undefined
  const { downloadNotice = <DownloadNotice hasOnError={hasOnError} /> } = props
  const box = useRef<HTMLDivElement>(null)
  const input = useRef<AttachedInput>(null)
  const [hasContext, setHasContext] = useState<boolean>()
  const isSupplied = isRendererSupplied(gl)
  const supportsWebGL = useSupportsWebGL(isSupplied)
  const hasWebGL = hasContext ?? supportsWebGL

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
              resize={MEASURE}
              events={pointerEvents}
              // Once there is a context, fiber gets the settings as an object: only then does it let them overrule
              // `flat`, and apply later changes.
              gl={isSupplied || hasContext ? gl : rendererOrStandIn(gl, setHasContext)}
              onCreated={(state) => {
                if (!isStandIn(state.gl)) onCreated?.(state)
              }}
              {...{ dpr, frameloop }}
            >
              <ViewIfDrawable {...{ box, input, shadows, children }} />
            </Canvas>
            <div style={OVERLAY}>
              <div style={HUD}>
                {hud}
                {downloadNotice}
              </div>
            </div>
          </>
        ) : (
          fallback
        )}
      </div>
      {/* Outside the scene, which mounts only once the canvas is measured. The HUD may need input before that. */}
      {hasWebGL && <PageInput {...{ box, input, keyboard }} />}
    </WorldProvider>
  )
}
