import { advance, Canvas, flushSync, type RootState } from '@react-three/fiber'
import { Game, createWorld, type World, type WorldOptions } from 'playset'
import { useState, type ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { nextTask, type Contender } from './measure.js'

const DRAW_CALLS = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'] as const
export const FRAME_SECONDS = 1 / 60

/** A canvas whose frames are run by hand. `run` is one whole frame, up to and including its WebGL calls. */
export class Rig implements Contender {
  /** The draw calls of the last frame, once drawing is stubbed. */
  draws = 0
  #frames = 0

  constructor(
    readonly state: RootState,
    /** Replaces the scene, and commits it before it returns. */
    readonly show: (scene: ReactNode) => void,
    readonly unmount: () => void,
  ) {}

  get context(): WebGL2RenderingContext {
    return this.state.gl.getContext() as WebGL2RenderingContext
  }

  run(): void {
    this.advance(1)
  }

  /** Runs one frame, which comes this many sixtieths of a second after the last. */
  advance(sixtieths: number): void {
    this.draws = 0
    this.#frames += sixtieths
    advance(this.#frames * FRAME_SECONDS, false, this.state.get())
  }

  /** Waits for the GPU process, so that its backlog is not timed. */
  rest(): void {
    this.context.readPixels(0, 0, 1, 1, this.context.RGBA, this.context.UNSIGNED_BYTE, new Uint8Array(4))
  }

  /** Draws one real frame and gives the number of pixels that it covered. From then on draw calls are only counted. */
  verifyThenStub(): number {
    this.run()
    return stubDrawing(this.context, () => this.draws++)
  }
}

/**
 * Gives the number of pixels that the last frame covered, and replaces the draw calls: without a GPU, rasterising would
 * drown out the CPU time that is being measured.
 */
export function stubDrawing(context: WebGL2RenderingContext, onDraw: () => void): number {
  const { drawingBufferWidth, drawingBufferHeight, RGBA, UNSIGNED_BYTE } = context
  const pixels = new Uint8Array(drawingBufferWidth * drawingBufferHeight * 4)
  context.readPixels(0, 0, drawingBufferWidth, drawingBufferHeight, RGBA, UNSIGNED_BYTE, pixels)
  for (const name of DRAW_CALLS) context[name] = onDraw
  context.clear = () => {}
  return pixels.filter((value, i) => i % 4 === 3 && value > 0).length
}

type Wrap = (props: {
  frameloop: 'never'
  dpr: 1
  gl: object
  onCreated: (state: RootState) => void
  children: ReactNode
}) => ReactNode

async function mount(wrap: Wrap, scene: ReactNode): Promise<Rig> {
  const box = document.body.appendChild(document.createElement('div'))
  box.style.cssText = 'width: 640px; height: 360px'
  const root = createRoot(box)
  let setScene: (scene: ReactNode) => void
  function Slot(): ReactNode {
    const [shown, setShown] = useState<ReactNode>(null)
    setScene = setShown
    return shown
  }
  const state = await new Promise<RootState>((onCreated) =>
    root.render(wrap({ frameloop: 'never', dpr: 1, gl: { antialias: false }, onCreated, children: <Slot /> })),
  )
  await nextTask()
  const unmount = (): void => {
    root.unmount()
    box.remove()
  }
  const rig = new Rig(state, (next) => flushSync(() => setScene(next)), unmount)
  rig.show(scene)
  return rig
}

/** A `<Game>`. */
export async function gameRig(scene: ReactNode, options?: WorldOptions): Promise<Rig & { world: World }> {
  const world = createWorld(options)
  const rig = await mount((props) => <Game world={world} {...props} />, scene)
  await world.ready()
  return Object.assign(rig, { world })
}

/**
 * A plain fiber `<Canvas>` with one light, and a camera like Playset's at `position`, looking at the origin. It draws in
 * the order of the scene, so list meshes by material and geometry. Sorting thousands by depth would take much of three's
 * frame, and Playset does not sort its instances either.
 */
export async function fiberRig(scene: ReactNode, position: [number, number, number]): Promise<Rig> {
  const rig = await mount(
    ({ children, ...props }) => (
      <Canvas flat camera={{ fov: 60, position }} {...props}>
        <directionalLight />
        {children}
      </Canvas>
    ),
    scene,
  )
  rig.state.gl.sortObjects = false
  return rig
}
