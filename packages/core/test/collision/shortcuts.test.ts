// The caches and sorts of the hot loops, each against the obvious slow way.

import { Area, CharacterBody, Collider, CollisionEnter, CollisionExit, createWorld, Transform } from 'playset/core'
import { expect, onTestFinished, test } from 'vitest'
import { Contact } from '../../src/features/collision/shared/contacts.js'
import { IS_ENTER, ContactEventQueue } from '../../src/features/collision/shared/contact-event-queue.js'
import { byAge } from '../../src/kernel/ecs/entities.js'

function emptyWorld() {
  const world = createWorld()
  onTestFinished(() => world.dispose())
  return world
}

test('shapes that drift for many ticks meet and part in exactly the right ones', () => {
  const world = emptyWorld()
  const drifters = Array.from({ length: 40 }, (_, n) => {
    const [half, isRound] = [0.2 + world.random() * 0.6, n % 3 > 0]
    const shape = isRound ? ({ shape: 'circle', radius: half } as const) : { size: half * 2 }
    const position = [world.random() * 8, world.random() * 8, 0]
    const step = [world.random() - 0.5, world.random() - 0.5].map((part) => part / 25)
    return { half, isRound, step, entity: world.spawn(Area, [Transform, { position }], [Collider, shape]) }
  })
  const touching = new Set<string>()
  let exits = 0
  world.on(CollisionEnter, ({ entity, other }) => touching.add(`${entity} ${other}`))
  world.on(CollisionExit, ({ entity, other }) => (exits += +touching.delete(`${entity} ${other}`)))
  for (let tick = 0; tick < 120; tick++) {
    const placed = drifters.map((drifter) => {
      const { position } = world.get(drifter.entity, Transform)
      return { ...drifter, x: (position.x += drifter.step[0]), y: (position.y += drifter.step[1]) }
    })
    world.step()
    const expected = placed.flatMap((a) =>
      placed.flatMap((b) => {
        const reach = a.half * +a.isRound + b.half * +b.isRound
        const [x, y] = [a.x - b.x, a.y - b.y].map((apart) => Math.abs(apart) - a.half - b.half + reach)
        const overlaps = Math.max(x, y) < 0 || Math.hypot(Math.max(0, x), Math.max(0, y)) < reach
        return a !== b && overlaps ? [`${a.entity} ${b.entity}`] : []
      }),
    )
    expect([...touching].sort().join()).toBe(expected.sort().join())
  }
  expect(exits).toBeGreaterThan(40)
})

test.each([0, 29, 30, 100])('a character beside %i pebbles is stopped by a wall that comes and goes', (pebbles) => {
  const world = emptyWorld()
  for (let n = 0; n < pebbles; n++) world.spawn([Transform, { position: [n / 200, 0.6, 0] }], [Collider, { size: 0.1 }])
  const hero = world.spawn([CharacterBody, { topDown: true }], Collider)
  function walk(speed: number, ticks: number) {
    for (let tick = 0; tick < ticks; tick++) {
      world.get(hero, CharacterBody).velocity.x = speed
      world.step()
    }
    return world.worldPosition(hero).x
  }
  expect(walk(0.6, 2)).toBeCloseTo(0.02)
  const wall = world.spawn([Transform, { position: [1.05, 0, 0] }], Collider)
  expect(walk(0.6, 10)).toBeCloseTo(0.05)
  world.get(wall, Transform).position.x += 0.03
  expect(walk(0.6, 10)).toBeCloseTo(0.08)
  world.destroy(wall)
  world.spawn([Transform, { position: [1.08, 0, 0] }], Collider, Area)
  expect(walk(0.6, 10)).toBeCloseTo(0.18)
})

test.each([
  { count: 1, span: 5 },
  { count: 300, span: 4 },
  { count: 300, span: 400 },
  { count: 300, span: 1e12 },
])('queued events are sorted by time, then age: %o', ({ count, span }) => {
  const world = emptyWorld()
  const anyone = () => Math.ceil(world.random() ** 3 * span) * (world.random() < 0.1 ? -1 : 1)
  const queue = new ContactEventQueue()
  const timeOf = (n: number) => (queue.kinds[n] & IS_ENTER ? queue.contacts[n].time : 0)
  const keyOf = (n: number) => [timeOf(n), queue.entityOf(n), queue.otherOf(n), queue.kinds[n] & IS_ENTER]
  for (let n = 0; n < count; n++) {
    const time = world.random() < 0.2 ? Math.ceil(world.random() * 4) / 4 : 0
    queue.add(new Contact(anyone(), anyone(), 0, 1, 0, time), Math.floor(world.random() * 4))
  }
  const expected = Array.from({ length: count }, (_, n) => keyOf(n)).sort(
    (p, q) => p[0] - q[0] || byAge(p[1], q[1]) || byAge(p[2], q[2]) || p[3] - q[3],
  )
  expect(Array.from(queue.sorted().subarray(0, count), keyOf)).toEqual(expected)
})
