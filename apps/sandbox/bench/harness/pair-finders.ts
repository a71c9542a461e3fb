import RAPIER from '@dimforge/rapier2d-compat'
import { Quadtree, Rectangle } from '@timohausmann/quadtree-ts'
import Flatbush from 'flatbush'
import {
  Area,
  Collider,
  CollisionEnter,
  CollisionExit,
  createWorld,
  defineComponent,
  Transform,
  vec2,
} from 'playset/core'
import { times } from './cube-field.js'
import type { Contender } from './measure.js'

const DT = 1 / 60

/** Circles that fly straight, at 1 to 5 of their own widths a second, and bounce off the edges of their patch. */
export interface Field {
  readonly side: number
  readonly circles: { x: number; y: number; vx: number; vy: number; radius: number; low: number[]; high: number[] }[]
}

/** About an eighth of the ground is covered. Clumped, the same circles crowd into patches four times as dense. */
export function circleField(count: number, isClumped: boolean): Field {
  const dice = createWorld({ capacity: 1 })
  const side = Math.sqrt(count * 6)
  const grid = isClumped ? 4 : 1
  const patch = isClumped ? side / grid / 2 : side
  const circles = times(count, (n) => {
    const low = [n % grid, Math.floor(n / grid) % grid].map((cell) => (cell * side) / grid)
    const [heading, speed] = [dice.random() * Math.PI * 2, 1 + dice.random() * 4]
    const [x, y] = low.map((from) => from + dice.random() * patch)
    const [vx, vy] = [Math.cos(heading) * speed, Math.sin(heading) * speed]
    return { x, y, vx, vy, radius: 0.3 + dice.random() * 0.4, low, high: low.map((from) => from + patch) }
  })
  return { side, circles }
}

/** `run` moves every circle and finds all that overlap. */
export interface PairFinder extends Contender {
  pairs: number
}

function moveCircles({ circles }: Field): void {
  for (const circle of circles) {
    circle.x += circle.vx * DT
    circle.y += circle.vy * DT
    if (circle.x < circle.low[0] || circle.x > circle.high[0]) circle.vx *= -1
    if (circle.y < circle.low[1] || circle.y > circle.high[1]) circle.vy *= -1
  }
}

type Circle = Field['circles'][number]
const touch = (a: Circle, b: Circle): boolean => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < (a.radius + b.radius) ** 2

/** A whole tick. Its pairs are counted from the events alone. */
export function playsetPairs({ circles }: Field): PairFinder {
  const Flight = defineComponent('Flight', { velocity: vec2(), low: vec2(), high: vec2() })
  const world = createWorld()
  for (const { x, y, vx, vy, radius, low, high } of circles) {
    world.spawn(
      Area,
      [Transform, { position: [x, y, 0] }],
      [Collider, { shape: 'circle', radius }],
      [Flight, { velocity: [vx, vy], low, high }],
    )
  }
  world.addSystem(() => {
    const flying = world.query(Transform, Flight)
    const { x, y } = flying.columns(Transform).position
    const { velocity, low, high } = flying.columns(Flight)
    const { indices } = flying
    for (let n = 0; n < indices.length; n++) {
      const i = indices[n]
      x[i] += velocity.x[i] * DT
      y[i] += velocity.y[i] * DT
      if (x[i] < low.x[i] || x[i] > high.x[i]) velocity.x[i] *= -1
      if (y[i] < low.y[i] || y[i] > high.y[i]) velocity.y[i] *= -1
    }
  })
  const finder = { pairs: 0, run: () => world.step() }
  const count = (): number =>
    (finder.pairs += (world.events(CollisionEnter).length - world.events(CollisionExit).length) / 2)
  world.addSystem(count, { phase: 'late' })
  return finder
}

export function flatbushPairs(field: Field): PairFinder {
  const { circles } = field
  const finder = {
    pairs: 0,
    run(): void {
      moveCircles(field)
      const index = new Flatbush(circles.length)
      for (const { x, y, radius } of circles) index.add(x - radius, y - radius, x + radius, y + radius)
      index.finish()
      finder.pairs = 0
      circles.forEach((circle, i) => {
        const { x, y, radius } = circle
        for (const j of index.search(x - radius, y - radius, x + radius, y + radius)) {
          if (j > i && touch(circle, circles[j])) finder.pairs++
        }
      })
    },
  }
  return finder
}

export function quadtreePairs(field: Field): PairFinder {
  const { circles, side } = field
  const tree = new Quadtree<Rectangle<number>>({ x: -2, y: -2, width: side + 4, height: side + 4, maxLevels: 7 })
  const boxes = circles.map(
    ({ radius }, i) => new Rectangle({ x: 0, y: 0, width: radius * 2, height: radius * 2, data: i }),
  )
  const finder = {
    pairs: 0,
    run(): void {
      moveCircles(field)
      tree.clear()
      circles.forEach(({ x, y, radius }, i) => {
        boxes[i].x = x - radius
        boxes[i].y = y - radius
        tree.insert(boxes[i])
      })
      finder.pairs = 0
      circles.forEach((circle, i) => {
        for (const { data } of tree.retrieve(boxes[i])) if (data! > i && touch(circle, circles[data!])) finder.pairs++
      })
    },
  }
  return finder
}

/** Sensors on kinematic bodies, which leaves Rapier nothing to solve. Call `RAPIER.init` first. */
export function rapierPairs(field: Field): PairFinder {
  const world = new RAPIER.World({ x: 0, y: 0 })
  const events = new RAPIER.EventQueue(true)
  const bodies = field.circles.map(({ x, y, radius }) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y))
    const sensor = RAPIER.ColliderDesc.ball(radius)
      .setSensor(true)
      .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL)
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS)
    world.createCollider(sensor, body)
    return body
  })
  const finder = {
    pairs: 0,
    run(): void {
      moveCircles(field)
      field.circles.forEach((circle, i) => bodies[i].setTranslation(circle, true))
      world.step(events)
      events.drainCollisionEvents((_a, _b, started) => (finder.pairs += started ? 1 : -1))
    },
  }
  return finder
}
