import RAPIER from '@dimforge/rapier2d-deterministic-compat'
import Matter from 'matter-js'
import { Collider, CollisionEnter, createWorld, RigidBody, Transform } from 'playset'
import { times } from '../harness/cube-field.js'
import { race, warmUp, type Contender } from '../harness/measure.js'
import { checkEqual, type Row } from '../harness/row.js'

// Crates and balls fall into a bin in twenty layers, and the race runs while they land and tumble, before any sleeps.

const COUNT = 2000
const COLUMNS = 100
const HALF_WIDTH = 76
const ROUNDS = { warmUp: 40, samples: 30, runsPerSample: 4 }

/** Matter.js is tuned for pixels. */
const PIXELS = 40

/** The floor and the two walls, each as its centre and size. */
const BIN = [
  [0, -0.5, HALF_WIDTH * 2, 1],
  [-HALF_WIDTH - 0.5, 30, 1, 60],
  [HALF_WIDTH + 0.5, 30, 1, 60],
]

const isBall = (n: number): boolean => n % 3 === 0
const startOf = (n: number): [number, number] => [
  ((n % COLUMNS) - (COLUMNS - 1) / 2) * 1.5 + Math.sin(n) * 0.2,
  1.5 + Math.floor(n / COLUMNS) * 1.5,
]

interface Pile extends Contender {
  height(): number
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

async function playsetPile(): Promise<Pile & { enters(): number }> {
  const world = createWorld()
  for (const [x, y, ...size] of BIN) world.spawn([Transform, { position: [x, y, 0] }], [Collider, { size }])
  const bodies = times(COUNT, (n) =>
    world.spawn(
      RigidBody,
      [Transform, { position: [...startOf(n), 0] }],
      [Collider, { shape: isBall(n) ? 'circle' : 'rect' }],
    ),
  )
  let enters = 0
  world.on(CollisionEnter, () => enters++)
  await world.ready()
  return {
    run: () => world.step(),
    height: () => sum(bodies.map((body) => world.worldPosition(body).y)),
    enters: () => enters,
  }
}

/** The step alone: it reads no pose back and reports no contact. */
function barePile(): Pile {
  const { ColliderDesc, RigidBodyDesc } = RAPIER
  const world = new RAPIER.World({ x: 0, y: -9.81 })
  for (const [x, y, width, height] of BIN) {
    world.createCollider(ColliderDesc.cuboid(width / 2, height / 2).setTranslation(x, y))
  }
  const bodies = times(COUNT, (n) => {
    const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(...startOf(n)))
    world.createCollider((isBall(n) ? ColliderDesc.ball(0.5) : ColliderDesc.cuboid(0.5, 0.5)).setMass(1), body)
    return body
  })
  return { run: () => world.step(), height: () => sum(bodies.map((body) => body.translation().y)) }
}

function matterPile(): Pile {
  const { Bodies, Composite, Engine, Events } = Matter
  const engine = Engine.create({ gravity: { x: 0, y: -9.81 * PIXELS, scale: 1e-6 } })
  const walls = BIN.map(([x, y, width, height]) =>
    Bodies.rectangle(x * PIXELS, y * PIXELS, width * PIXELS, height * PIXELS, { isStatic: true }),
  )
  const options = { friction: 0.5, frictionAir: 0, mass: 1 }
  const bodies = times(COUNT, (n) => {
    const [x, y] = startOf(n).map((value) => value * PIXELS)
    return isBall(n) ? Bodies.circle(x, y, PIXELS / 2, options) : Bodies.rectangle(x, y, PIXELS, PIXELS, options)
  })
  Composite.add(engine.world, [...walls, ...bodies])
  Events.on(engine, 'collisionStart', () => {})
  return {
    run: () => Engine.update(engine, 1000 / 60),
    height: () => sum(bodies.map(({ position }) => position.y / PIXELS)),
  }
}

export default async function rigidBodies2D(): Promise<Row[]> {
  await RAPIER.init()
  // WebAssembly is optimised late, so a first pile only warms it up.
  for (const makePile of [playsetPile, barePile]) warmUp(await makePile(), 200)
  const [playset, bare, matter] = [await playsetPile(), barePile(), matterPile()]
  const ms = await race({ playset, bare, matter }, ROUNDS)
  checkEqual('the height of the pile', { playset: playset.height(), bare: bare.height() }, 0.1)
  // Its contacts are softer, and a tumble magnifies every difference.
  checkEqual('the height of the pile', { playset: playset.height(), matter: matter.height() }, 0.25)
  if (playset.enters() < COUNT) throw new Error(`The pile had only ${playset.enters()} enters.`)
  const row = { work: 'Tick of 2,000 2D rigid bodies, with events', unit: 'ms', playset: ms.playset }
  return [
    { ...row, against: "Rapier's bare step", value: ms.bare, atMost: 1.2 },
    { ...row, against: 'Matter.js', value: ms.matter, atLeast: 3 },
  ]
}
