import { record, replay } from 'playset'
import { Flow, tap } from '../../src/game-shell/flow.js'
import { ARENA_OPTIONS, ArenaScene } from '../../src/scenes/arena/game.js'
import { pressKeys } from '../../test/arena-bot.js'
import { nextTask } from '../harness/measure.js'
import { gameRig } from '../harness/rig.js'
import type { Row } from '../harness/row.js'

// The bot of the arena's tests plays by keys, and starts again whenever a game is over.

const TICKS = 10 * 60 * 60

export default async function replaySize(): Promise<Row[]> {
  const rig = await gameRig(<ArenaScene />, ARENA_OPTIONS)
  const { world } = rig
  rig.verifyThenStub()
  async function run(ticks: number, beforeTick?: () => void): Promise<void> {
    for (let tick = 0; tick < ticks; tick++) {
      await world.ready()
      beforeTick?.()
      world.step()
      if (tick % 600 === 0) await nextTask()
    }
  }

  const recording = record(world)
  await run(TICKS, () => {
    if (world.resource(Flow).screen === 'playing') pressKeys(world, world.input.set)
    else tap(world.input, 'confirm')
  })
  const bytes = recording.stop()
  const hash = world.hash()

  const playback = replay(world, bytes)
  await run(playback.ticks)
  if (playback.divergence || world.hash() !== hash) throw new Error('The replay did not end as the game did.')
  return [
    { work: 'A ten-minute replay of the arena, by keyboard', unit: 'kB', playset: bytes.length / 1000, atMost: 200 },
  ]
}
