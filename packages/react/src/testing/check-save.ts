import type { ReactNode } from 'react'
import type { RestoreReport } from '#core'
import { renderGame, type RenderGameOptions, type TestGame } from './render-game.js'

/** `renderGame`'s options, and how to play on. */
export interface CheckSaveOptions extends Omit<RenderGameOptions, 'world' | 'onError'> {
  /** How many ticks run, after `play` if there is one. Default 300, or 0 with `play`. */
  readonly ticks?: number | undefined
  /** Looks at the restored game, or plays it. */
  readonly play?: ((game: TestGame) => void | Promise<void>) | undefined
}

/**
 * Opens a save from an earlier release in a new game, plays on, and saves again. Rejects if the save is refused, a file
 * fails to load, or game code throws. Gives what the restore reported.
 */
export async function checkSave(
  scene: ReactNode,
  save: Uint8Array | ArrayBuffer,
  { play, ticks = play ? 0 : 300, ...options }: CheckSaveOptions = {},
): Promise<RestoreReport> {
  const errors: Error[] = []
  const game = await renderGame(scene, { ...options, onError: (error) => errors.push(error) })
  async function step(count: number): Promise<void> {
    await game.step(count)
    if (errors.length > 0) throw errors[0]
  }
  try {
    await step(0)
    const report = game.world.restore(save)
    await step(0)
    await play?.(game)
    await step(ticks)
    game.world.snapshot()
    return report
  } finally {
    await game.unmount()
  }
}
