import { flushSync } from '@react-three/fiber'
import { createWorld, onSound, type PlayedSound, type PlaysetError } from '#core'
import { internalsOf, type WorldInternals } from '#core/kernel/world/world.js'
import { Sync } from '../bindings/world/react-sync.js'
import { Frames } from '../render/view/frames.js'
import type { ViewInternals } from '../render/view/view-internals.js'
import { actIfExpected } from './flush-react.js'
import { createDriver, type GameDriver } from './game-driver.js'
import { worldOptionsOf, type StoryOptions } from './story-options.js'

/** One run of a story on a page, from its mount to its restart. */
export class StoryRun {
  readonly world: WorldInternals
  /** Whether the game is waiting at tick 0 for a `play` function. */
  awaitsPlay: boolean
  lastError: PlaysetError | undefined
  readonly #onError: StoryOptions['onError']
  readonly #sounds: PlayedSound[] = []
  readonly #thrown: unknown[] = []
  readonly #mounted: Promise<void>
  #resolveMounted!: () => void
  #view: ViewInternals | undefined
  #activePlays = 0

  constructor(options: StoryOptions, expectsPlay: boolean) {
    const world = internalsOf(createWorld(worldOptionsOf(options)))
    this.world = world
    this.awaitsPlay = expectsPlay
    this.#onError = options.onError
    this.#mounted = new Promise((resolve) => {
      this.#resolveMounted = resolve
    })
    world.service(Frames).isSteppedByHand = expectsPlay
    world.paused = !expectsPlay && (options.paused ?? false)
    if (expectsPlay) onSound(world, (sound) => this.#sounds.push(sound))
    // Storybook sends the arguments of actions to its panels as JSON, and every event holds the world.
    Object.defineProperty(world, 'toJSON', { value: () => '[World]' })
  }

  /** Call once the story has committed, with the view that shows it. */
  noteMounted(view: ViewInternals): void {
    this.#view = view
    this.#resolveMounted()
  }

  /** As under `renderGame`, what game code throws rejects the call that ran it, and a failed load is only logged. */
  readonly report = (error: PlaysetError): void => {
    const isAwaited = !error.url && (this.awaitsPlay || this.#activePlays > 0)
    if (this.#onError) this.#onError(error)
    else if (isAwaited) this.#thrown.push(error)
    else console.error(error)
    this.lastError = error
  }

  /** Call when the view has stopped for good, so that a `play` does not wait for it. */
  noteFailed(): void {
    this.#thrown.push(this.lastError)
    this.#resolveMounted()
  }

  /** Runs a `play` function with the real clock stopped, and leaves the game paused. */
  async play(script: (game: GameDriver) => void | Promise<void>): Promise<void> {
    const { world } = this
    const frames = world.service(Frames)
    const game = createDriver(world, {
      sounds: this.#sounds,
      run: async (work) => this.#run(work),
      drawFrame: (seconds) => this.#view?.update(seconds),
    })
    this.awaitsPlay = false
    this.#activePlays++
    frames.isSteppedByHand = true
    try {
      await this.#mounted
      world.paused = false
      await game.step(0)
      await script(game)
    } finally {
      this.#activePlays--
      if (this.#activePlays === 0) {
        frames.isSteppedByHand = false
        world.paused = true
      }
    }
  }

  #run(work: () => void): void {
    actIfExpected(() => {
      flushSync(work)
      this.world.service(Sync).flush()
    })
    if (this.#thrown.length > 0) throw this.#thrown.splice(0)[0]
  }
}
