import type { ReactNode } from 'react'
import { PlaysetError } from '#core'
import { internalsOf, type WorldInternals } from '#core/kernel/world/world.js'
import { describeDifference, diffStates, listState } from '#core/services/replays/state-diff.js'
import { trackReader, TrackWriter } from '#core/services/replays/tracks.js'
import { renderGame, type RenderGameOptions, type TestGame } from './render-game.js'

/** `renderGame`'s options, and what to do in each of the two runs. */
export interface DeterminismOptions extends Omit<RenderGameOptions, 'world'> {
  /** How many ticks run, after `play` if there is one. Default 300, or 0 with `play`. */
  readonly ticks?: number | undefined
  /** Plays the game, the same way each time. */
  readonly play?: ((game: TestGame) => void | Promise<void>) | undefined
}

const FIX = 'Use world.random() for Math.random(), world.tick for clocks, and components or resources for all state.'

/** Runs a scene twice, and rejects with `NOT_DETERMINISTIC`, naming the first tick, entity and field that differ. */
export async function checkDeterminism(scene: ReactNode, options: DeterminismOptions = {}): Promise<void> {
  const first = new TrackWriter()
  const firstCount = await runOnce(scene, options, (world) => first.add(listState(world)))

  const stateAt = trackReader(first.tracks)
  let error: PlaysetError | undefined
  const secondCount = await runOnce(scene, options, (world, index) => {
    const difference = !error && index < firstCount && diffStates(stateAt(index), listState(world))
    if (!difference) return
    const message = `The second run differs at tick ${world.tick}: ${describeDifference(world, difference)}. ${FIX}`
    error = new PlaysetError('NOT_DETERMINISTIC', message, difference.entity ? { entity: difference.entity } : {})
  }).catch((thrown: unknown) => Promise.reject(error ?? thrown))
  if (error) throw error
  if (firstCount !== secondCount) {
    const message = `The first run took ${firstCount - 1} ticks and the second ${secondCount - 1}. Make "play" do the same each time.`
    throw new PlaysetError('NOT_DETERMINISTIC', message)
  }
}

/** Visits the world once loaded and after each tick, and gives the number of visits. */
async function runOnce(
  scene: ReactNode,
  { play, ticks = play ? 0 : 300, ...options }: DeterminismOptions,
  visit: (world: WorldInternals, index: number) => void,
): Promise<number> {
  const game = await renderGame(scene, options)
  const world = internalsOf(game.world)
  let count = 0
  const visitNext = (): void => {
    visit(world, count)
    count++
  }
  try {
    await game.step(0)
    visitNext()
    world.observe({ tickEnded: visitNext })
    await play?.(game)
    await game.step(ticks)
    return count
  } finally {
    await game.unmount()
  }
}
