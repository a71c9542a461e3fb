import { renderGame } from 'playset/testing'
import { onTestFinished } from 'vitest'

/** A game for one test. By default every file has one byte. */
export async function start(...[scene, options]: Parameters<typeof renderGame>) {
  const game = await renderGame(scene, { read: async () => new Uint8Array(1), ...options })
  onTestFinished(() => game.unmount())
  /** The hash as it is, and after each further tick. */
  async function hashes(ticks: number) {
    const all = [game.world.hash()]
    while (all.length <= ticks) all.push(await game.step().then(() => game.world.hash()))
    return all
  }
  return Object.assign(game, { hashes })
}
