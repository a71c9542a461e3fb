import RAPIER from '@dimforge/rapier2d-compat'
import { CharacterBody, Collider, createWorld, Transform } from 'playset/core'
import { times } from '../harness/cube-field.js'
import { garbageOf, race, type Contender } from '../harness/measure.js'
import { checkEqual, type Row } from '../harness/row.js'
import { playsetWalkers3D, rapierWalkers3D } from '../harness/walkers-3d.js'

// Round characters, seen from above, each in a walled room. Each keeps turning, so it runs into the walls and along them.

const COUNT = 1000
const RADIUS = 0.4
const SPEED = 4
const DT = 1 / 60

interface Wall {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

const roomOf = (n: number): [number, number] => [(n % 40) * 5, Math.floor(n / 40) * 5]
const wallsOf = (count: number): Wall[] =>
  times(count, roomOf).flatMap(([x, y]) => [
    { x: x - 1.75, y, width: 0.5, height: 4 },
    { x: x + 1.75, y, width: 0.5, height: 4 },
    { x, y: y - 1.75, width: 4, height: 0.5 },
    { x, y: y + 1.75, width: 4, height: 0.5 },
  ])

/** Turns a direction by about two radians a second. */
function turn(heading: { x: number; y: number }): void {
  const { x, y } = heading
  heading.x = x * Math.cos(2 * DT) - y * Math.sin(2 * DT)
  heading.y = x * Math.sin(2 * DT) + y * Math.cos(2 * DT)
}

const headings = (count: number): { x: number; y: number }[] =>
  times(count, (n) => ({ x: Math.cos(n), y: Math.sin(n) }))

interface Walkers extends Contender {
  positions(): { x: number; y: number }[]
}

function playsetWalkers(count: number): Walkers {
  const world = createWorld()
  for (const { x, y, width, height } of wallsOf(count)) {
    world.spawn([Transform, { position: [x, y, 0] }], [Collider, { shape: 'rect', size: [width, height] }])
  }
  const walkers = times(count, (n) =>
    world.spawn(
      [Transform, { position: roomOf(n) }],
      [CharacterBody, { topDown: true }],
      [Collider, { shape: 'circle', radius: RADIUS }],
    ),
  )
  const ways = headings(count)
  world.addSystem(() => {
    const walking = world.query(CharacterBody)
    const { velocity } = walking.columns(CharacterBody)
    const { indices } = walking
    for (let n = 0; n < count; n++) {
      turn(ways[n])
      velocity.x[indices[n]] = ways[n].x * SPEED
      velocity.y[indices[n]] = ways[n].y * SPEED
    }
  })
  return { run: () => world.step(), positions: () => walkers.map((walker) => world.worldPosition(walker)) }
}

/** The controller alone: its world is stepped once, to know the walls, and never again. */
function rapierWalkers(): Walkers {
  const world = new RAPIER.World({ x: 0, y: 0 })
  for (const { x, y, width, height } of wallsOf(COUNT)) {
    world.createCollider(RAPIER.ColliderDesc.cuboid(width / 2, height / 2).setTranslation(x, y))
  }
  const walkers = times(COUNT, (n) =>
    world.createCollider(RAPIER.ColliderDesc.ball(RADIUS).setTranslation(...roomOf(n))),
  )
  world.step()
  const controller = world.createCharacterController(0.01)
  controller.disableSnapToGround()
  const ways = headings(COUNT)
  return {
    run() {
      walkers.forEach((walker, n) => {
        turn(ways[n])
        controller.computeColliderMovement(walker, { x: ways[n].x * SPEED * DT, y: ways[n].y * SPEED * DT })
        const [at, step] = [walker.translation(), controller.computedMovement()]
        walker.setTranslation({ x: at.x + step.x, y: at.y + step.y })
      })
    },
    positions: () => walkers.map((walker) => walker.translation()),
  }
}

/** How far the characters are from the middles of their rooms, in all. */
const spread = (walkers: Walkers): number =>
  walkers.positions().reduce((sum, { x, y }, n) => sum + Math.hypot(x - roomOf(n)[0], y - roomOf(n)[1]), 0)

async function tenfold(): Promise<Row> {
  const [few, many] = [playsetWalkers(COUNT), playsetWalkers(COUNT * 10)]
  const ms = await race({ few, many }, { warmUp: 60, samples: 11 })
  checkEqual('where the characters are', { few: spread(few) * 10, many: spread(many) }, 0.03)
  const work = 'Tick of 10,000 2D characters at the same density'
  return { work, unit: 'ms', playset: ms.many, against: '1,000', value: ms.few, atMost: 15 }
}

async function in3D(): Promise<Row> {
  const playset = await playsetWalkers3D()
  const rapier = rapierWalkers3D()
  const ms = await race({ playset, rapier }, { warmUp: 150, samples: 31 })
  // Rapier's controller stalls now and then, and so gets about 3% less far.
  checkEqual('how far the characters walked', { playset: playset.walked(), rapier: rapier.walked() }, 0.05)
  const work = 'Tick of 100 characters walking in 3D'
  return {
    work,
    unit: 'ms',
    playset: ms.playset,
    against: "Rapier's controller and step",
    value: ms.rapier,
    atMost: 1.25,
  }
}

export default async function characters(): Promise<Row[]> {
  await RAPIER.init()
  const [playset, rapier] = [playsetWalkers(COUNT), rapierWalkers()]
  const ms = await race({ playset, rapier }, { warmUp: 200, samples: 21 })
  // Rapier keeps a gap of 0.01 from each wall.
  checkEqual('where the characters are', { playset: spread(playset), rapier: spread(rapier) }, 0.03)
  await race({ playset }, { warmUp: 500, samples: 1 })
  const work = 'Tick of 1,000 2D characters among walls'
  return [
    { work, unit: 'ms', playset: ms.playset, against: "Rapier 2D's controller", value: ms.rapier, atLeast: 4 },
    { work: `${work}: garbage, events included`, unit: 'B', playset: garbageOf(playset) },
    await tenfold(),
    await in3D(),
  ]
}
