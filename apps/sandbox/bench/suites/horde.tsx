import { NavAgent, Transform } from 'playset'
import { Flow } from '../../src/game-shell/flow.js'
import { ARENA_OPTIONS, ArenaScene } from '../../src/scenes/arena/game.js'
import { Goblin, Health } from '../../src/scenes/arena/state.js'
import { cameraFor, loadThreeCrowd, Mixers } from '../harness/goblin-crowd.js'
import { garbageOf, nextTask, race } from '../harness/measure.js'
import { onOwnPage } from '../harness/own-page.js'
import { fiberRig, gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// The game of `?scene=horde`, with a heroine who cannot die. three only animates and submits as many goblins.

const COUNT = 2000
/** She laps the arena in this many ticks, so that the goblins' goal moves in every one. */
const LAP = 1800
const LAP_RADIUS = 20

const openThree = onOwnPage('three', async () =>
  fiberRig(<Mixers {...await loadThreeCrowd(COUNT)} />, cameraFor(COUNT)),
)

export default async function horde(): Promise<Row[]> {
  const three = await openThree()
  const playset = await gameRig(<ArenaScene horde />, ARENA_OPTIONS)
  playset.state.gl.shadowMap.enabled = true
  const { world } = playset
  world.resource(Flow).screen = 'playing'
  const hero = world.find('hero')!
  world.set(hero, Health, { hp: 1e9, max: 1e9 })
  let ticks = 0
  world.addSystem(function runLaps() {
    const { position } = world.get(hero, Transform)
    const angle = (++ticks / LAP) * Math.PI * 2
    position.x = Math.sin(angle) * LAP_RADIUS
    position.z = Math.cos(angle) * LAP_RADIUS
  })
  const goblins = world.query(Goblin, NavAgent)
  for (let i = 0; i < 1000 && goblins.count < COUNT; i++) {
    await world.ready()
    world.step()
  }
  await world.ready()
  const pixels = [playset.verifyThenStub(), await three.ask('verifyThenStub')]
  if (pixels.includes(0)) throw new Error('A contender drew nothing.')
  // Skins and shaders arrive some frames in, and the optimiser needs as many.
  for (let frame = 0; frame < 150; frame++) {
    playset.run()
    if (frame % 10 === 0) await nextTask()
  }

  const firstTick = ticks
  const rounds = { warmUp: 30, samples: 21, runsPerSample: 5, inFrames: true }
  const ms = await race({ playset, three }, rounds)
  const frames = rounds.warmUp + rounds.samples * rounds.runsPerSample
  checkEqual('ticks and frames', { frames, ticks: ticks - firstTick }, 0.01)
  const agents = goblins.entities.map((goblin) => world.get(goblin, NavAgent))
  const chasing = agents.filter(({ reachable }) => reachable).length
  const threeDraws = await three.ask('draws')
  checkEqual('goblins', { wanted: COUNT, chasing, three: threeDraws })
  const moving = agents.filter(({ velocity }) => velocity.x !== 0 || velocity.z !== 0).length
  checkEqual('goblins on the move', { wanted: COUNT, moving }, 0.2)
  const tick = await race({ playset: { run: () => world.step() } }, { warmUp: 0, samples: 11 })

  const work = 'Frame of the horde game, 2,000 MD2 goblins'
  const against = 'MD2Loader and mixers, drawing only'
  return [
    { work, unit: 'ms', playset: ms.playset, against, value: ms.three, atLeast: 3 },
    { work: `${work}: its tick alone`, unit: 'ms', playset: tick.playset },
    { work: `${work}: draws`, unit: '', playset: playset.draws, against, value: threeDraws },
    { work: `${work}: garbage`, unit: 'B', playset: garbageOf(playset), against, value: await three.garbage() },
  ]
}
