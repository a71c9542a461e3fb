import type { World } from 'playset'
import { Flow } from '../../src/game-shell/flow.js'
import { ARENA_OPTIONS, ArenaScene } from '../../src/scenes/arena/game.js'
import { Health } from '../../src/scenes/arena/state.js'
import { Journey, OPTIONS } from '../../src/scenes/platformer/journey.js'
import { nextTask, type Contender } from './measure.js'
import { gameRig, type Rig } from './rig.js'

/** One of the sandbox's games, in which each run is a frame with a player at the controls. */
export interface PlayedGame extends Contender {
  readonly world: World
  readonly rig: Rig
}

async function play(rig: Rig & { world: World }, steer: (world: World) => void): Promise<PlayedGame> {
  const { world } = rig
  world.resource(Flow).screen = 'playing'
  if (rig.verifyThenStub() === 0) throw new Error('A contender drew nothing.')
  function run(): void {
    steer(world)
    rig.run()
  }
  // Images and shaders arrive some frames in.
  while (world.tick < 300) {
    await world.ready()
    run()
    if (world.tick % 10 === 0) await nextTask()
  }
  return { world, rig, run, rest: () => rig.rest() }
}

/** A heroine who cannot die runs in circles and swings. */
export async function playedArena(): Promise<PlayedGame> {
  const rig = await gameRig(<ArenaScene />, ARENA_OPTIONS)
  rig.state.gl.shadowMap.enabled = true
  rig.world.set(rig.world.find('hero')!, Health, { hp: 1e9, max: 1e9 })
  return play(rig, ({ tick, input }) => {
    const heading = (Math.floor(tick / 20) * Math.PI) / 4
    input.set('move', [Math.sin(heading), Math.cos(heading)])
    input.set('attack', tick % 30 < 4)
  })
}

/** The fox runs to and fro on the clear ground at the start, jumping. */
export async function playedPlatformer(): Promise<PlayedGame> {
  const rig = await gameRig(<Journey />, OPTIONS)
  // Until the level's images are in, a frame has nothing to show.
  for (let frame = 0; frame < 600 && rig.state.gl.info.render.calls === 0; frame++) {
    await nextTask()
    rig.run()
  }
  return play(rig, ({ tick, input }) => {
    input.set('run', tick % 80 < 40 ? 1 : -1)
    input.set('jump', tick % 50 < 10)
  })
}
