import { keepHistory, record } from 'playset'
import { Flow } from '../../src/game-shell/flow.js'
import { ARENA_OPTIONS, ArenaScene } from '../../src/scenes/arena/game.js'
import { Health } from '../../src/scenes/arena/state.js'
import { nextTask, race } from '../harness/measure.js'
import { gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// Two arenas, in which a heroine who cannot die runs in circles and swings. One is recorded, and keeps a history.

/** A sample spans two seconds of ticks, so that each holds one snapshot and the median leaves none out. */
const ROUNDS = { warmUp: 600, samples: 15, runsPerSample: 120 }

async function arena() {
  const rig = await gameRig(<ArenaScene />, ARENA_OPTIONS)
  rig.state.gl.shadowMap.enabled = true
  const { world } = rig
  world.resource(Flow).screen = 'playing'
  world.set(world.find('hero')!, Health, { hp: 1e9, max: 1e9 })
  if (rig.verifyThenStub() === 0) throw new Error('A contender drew nothing.')

  function run(): void {
    const heading = (Math.floor(world.tick / 20) * Math.PI) / 4
    world.input.set('move', [Math.sin(heading), Math.cos(heading)])
    world.input.set('attack', world.tick % 30 < 4)
    rig.run()
  }
  // Skins and shaders arrive some frames in.
  while (world.tick < 300) {
    await world.ready()
    run()
    if (world.tick % 10 === 0) await nextTask()
  }
  return { world, run, rest: () => rig.rest() }
}

export default async function rewind(): Promise<Row[]> {
  const plain = await arena()
  const kept = await arena()
  record(kept.world)
  const history = keepHistory(kept.world)
  const ms = await race({ plain, kept }, ROUNDS)
  checkEqual('ticks', { plain: plain.world.tick, kept: kept.world.tick }, 0.01)
  checkEqual('seconds kept', { wanted: 30, kept: (history.latest - history.earliest) / kept.world.tickRate })
  const { bytes } = history
  const stepBack = { run: () => void history.seek(kept.world.tick - 2) }
  const back = await race({ stepBack }, { warmUp: 60, samples: 7, runsPerSample: 60 })

  const work = 'Frame of the arena, recorded and with rewind on'
  return [
    { work, unit: 'ms', playset: ms.kept, against: 'with neither', value: ms.plain, atMost: 1.1 },
    { work: 'History of 30 seconds of the arena', unit: 'B', playset: bytes },
    { work: 'Going back two ticks in the arena', unit: 'ms', playset: back.stepBack },
  ]
}
