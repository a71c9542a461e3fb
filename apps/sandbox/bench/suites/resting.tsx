import { Camera, defineComponent, MeshRenderer, Transform, type Tick, type World } from 'playset'
import { CUBE_CAMERA, cubeStart } from '../harness/cube-field.js'
import { race } from '../harness/measure.js'
import { gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

const Rising = defineComponent('Rising', {}, { systems: [rise] })

function rise({ world, dt }: Tick): void {
  world.query(Transform, Rising).each((_, { position }) => (position.y += dt))
}

/** The movers are spread evenly among those that rest, and share their batch. */
function populate(world: World, restingPerMover: number): void {
  world.spawn(Camera, [Transform, { position: CUBE_CAMERA }])
  for (let mover = 0; mover < 100; mover++) {
    world.spawn(MeshRenderer, Rising, [Transform, { position: cubeStart(mover) }])
    for (let n = 0; n < restingPerMover; n++) world.spawn(MeshRenderer, [Transform, { position: cubeStart(n * 10) }])
  }
}

const height = (world: World): number =>
  world.query(Rising).entities.reduce((sum, mover) => sum + world.worldPosition(mover).y, 0)

export default async function resting(): Promise<Row[]> {
  const [alone, crowded] = [await gameRig(null), await gameRig(null)]
  populate(alone.world, 0)
  populate(crowded.world, 1000)
  checkEqual('having drawn', { alone: Math.sign(alone.verifyThenStub()), crowded: Math.sign(crowded.verifyThenStub()) })
  const ms = await race({ alone, crowded }, { warmUp: 1000, runsPerSample: 50 })
  checkEqual('where the movers are', { alone: height(alone.world), crowded: height(crowded.world) })
  const work = 'Frame of 100 cubes moved by each, among 100k at rest'
  return [{ work, unit: 'ms', playset: ms.crowded, against: 'the 100 alone', value: ms.alone, atMost: 2 }]
}
