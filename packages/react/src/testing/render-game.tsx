import { advance, extend, unmountComponentAtNode, type Catalogue } from '@react-three/fiber'
import { Component, Suspense, type ReactNode } from 'react'
import * as THREE from 'three'
import {
  createWorld,
  onSound,
  replay,
  type Definition,
  type PlayedSound,
  type PlaysetError,
  type ReplayOptions,
  type ReplayPlayback,
  type World,
  type WorldOptions,
} from '#core'
import { internalsOf } from '#core/kernel/world/world.js'
import { Sync } from '../bindings/world/react-sync.js'
import { TreeRoot } from '../bindings/world/tree-roots.js'
import { WorldProvider } from '../bindings/world/world-provider.js'
import { DEFAULT_CAMERA } from '../hosts/game/default-camera.js'
import { standInRenderer } from '../hosts/game/renderer.js'
import { Stage } from '../hosts/game/stage.js'
import { Frames } from '../render/view/frames.js'
import { createQuietRoot } from './create-quiet-root.js'
import { actIfExpected, flushReact } from './flush-react.js'
import { createDriver, type GameDriver } from './game-driver.js'
import { readFromDisk } from './read-from-disk.js'

/** `createWorld`'s options. By default `read` finds files under `public/`, then in the working folder. */
export interface RenderGameOptions extends WorldOptions {
  /** A world made outside, used in place of a new one. */
  readonly world?: World | undefined
  /** Definitions to make known before their first use. */
  readonly uses?: readonly Definition[] | undefined
}

/**
 * A game under test. An error in a render rejects the call that caused it. Without an `onError` option, so does a throw
 * in game code or a bad prop, while a failed load is only logged.
 */
export interface TestGame extends GameDriver {
  /** Plays a recording to its end. Rejects with `REPLAY_DIVERGED` where the game does not go as it was recorded. */
  replay: (bytes: Uint8Array | ArrayBuffer, options?: ReplayOptions) => Promise<void>
  /** Replaces the JSX, as a render of the `<Game>` round it would. It does not wait for loads. */
  rerender: (scene: ReactNode) => Promise<void>
  /** Ends the game, and disposes of its world unless that was given. */
  unmount: () => Promise<void>
}

/**
 * Mounts the children of a `<Game>`, not the `<Game>` itself, with no DOM, WebGL or real clock. The view is 1280 × 720.
 * It needs no test library, and works with fake timers and with several games at once. It does not wait for loads, so a
 * test can see a `fallback`. drei parts that need a page, such as `<Html>`, need jsdom.
 *
 * A production build of React has no `act`. There a component that suspended comes back on React's own timer, and not
 * within a `step`.
 */
export async function renderGame(scene: ReactNode, options: RenderGameOptions = {}): Promise<TestGame> {
  const { world: given, uses, onError, ...worldOptions } = options
  const world = internalsOf(given ?? createWorld({ ...worldOptions, read: options.read ?? readFromDisk }))
  world.service(Frames).isSteppedByHand = true
  const sync = world.service(Sync)
  sync.aroundCommit = actIfExpected
  const sounds: PlayedSound[] = []
  const stopListening = onSound(world, (sound) => sounds.push(sound))
  const thrown: unknown[] = []
  // As in a browser, a game goes on without a file that failed to load.
  const rejectCall = (error: PlaysetError): void => (error.url ? console.error(error) : void thrown.push(error))
  const handleError = onError ?? (world.faults.handlers.size > 0 ? undefined : rejectCall)

  extend(THREE as unknown as Catalogue)
  const canvas = { width: 1280, height: 720 } as HTMLCanvasElement
  const root = await createQuietRoot(canvas).configure({
    gl: Object.assign(standInRenderer(), { domElement: canvas }),
    size: { width: canvas.width, height: canvas.height, top: 0, left: 0 },
    camera: DEFAULT_CAMERA,
    frameloop: 'never',
    dpr: 1,
  })
  let store: ReturnType<typeof root.render>
  let time = 0
  let attempts = 0

  async function run(work: () => void): Promise<void> {
    await flushReact(work)
    if (thrown.length > 0) throw thrown.splice(0)[0]
  }

  function drawFrame(seconds: number): void {
    time += seconds
    advance(time, false, store.getState())
    sync.flush()
  }

  async function rerender(children: ReactNode): Promise<void> {
    attempts++
    await run(() => {
      store = root.render(
        <WorldProvider world={world} uses={uses} actions={options.actions} onError={handleError}>
          <Stage>
            <ErrorBoundary attempt={attempts} onError={(error) => thrown.push(error)}>
              {/* As in a `<Game>`, so that a save from one finds each entity in the same place. */}
              <TreeRoot world={world} kind="stage">
                <Suspense>{children}</Suspense>
              </TreeRoot>
            </ErrorBoundary>
          </Stage>
        </WorldProvider>,
      )
    })
    await run(() => drawFrame(0))
  }

  async function unmount(): Promise<void> {
    await flushReact(() => unmountComponentAtNode(canvas))
    stopListening()
    if (given) world.service(Frames).isSteppedByHand = false
    else world.dispose()
  }

  const driver = createDriver(world, { sounds, run, drawFrame })

  async function playReplay(bytes: Uint8Array | ArrayBuffer, replayOptions?: ReplayOptions): Promise<void> {
    let playback: ReplayPlayback | undefined
    try {
      await run(() => {
        playback = replay(world, bytes, replayOptions)
      })
      await driver.step(0)
      while (playback!.playing) {
        // An error that went to `onError` pauses the world, and the replay has to go on.
        world.paused = false
        await driver.step()
      }
      // The replay may end with a restore that starts loads.
      await driver.step(0)
    } finally {
      playback?.stop()
    }
  }

  await rerender(scene).catch(async (error: unknown) => {
    await unmount()
    throw error
  })
  return { ...driver, replay: playReplay, rerender, unmount }
}

interface ErrorBoundaryProps {
  /** A change of this number renders the children again after an error. */
  readonly attempt: number
  readonly onError: (error: unknown) => void
  readonly children: ReactNode
}

interface ErrorBoundaryState {
  readonly attempt: number
  readonly failed: boolean
}

/** Turns an error in a render or an effect into a rejection of the call that caused it. */
class ErrorBoundary extends Component<ErrorBoundaryProps, ErrorBoundaryState> {
  override state = { attempt: 0, failed: false }

  static getDerivedStateFromProps({ attempt }: ErrorBoundaryProps, state: ErrorBoundaryState): ErrorBoundaryState {
    return attempt === state.attempt ? state : { attempt, failed: false }
  }

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true }
  }

  override componentDidCatch(error: unknown): void {
    this.props.onError(error)
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children
  }
}
