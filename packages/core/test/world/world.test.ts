import { createWorld, defineComponent, defineEvent, defineResource, Lifetime, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import { destroyScope } from '../../src/kernel/scene/scopes.js'
import { internalsOf } from '../../src/kernel/world/world.js'
import { codeOf } from './code-of.js'

const Score = defineResource('Score', { points: 0 })
const Ping = defineEvent('Ping')

test('100 worlds live side by side', () => {
  const Counter = defineComponent(
    'Counter',
    { n: 0 },
    {
      systems: [
        ({ world }) => void (world.resource(Score).points += world.query(Counter).count + world.events(Ping).length),
      ],
    },
  )
  const worlds = Array.from({ length: 100 }, () => createWorld())
  for (const [i, world] of worlds.entries()) for (let n = 0; n <= i; n++) world.spawn([Counter, { n: i }])
  worlds[0].emit(Ping)
  for (const world of worlds) world.step(2)
  expect(worlds.map((world) => [world.resource(Score).points, world.get(1, Counter).n])).toEqual(
    worlds.map((_, i) => [2 * (i + 1) + Number(i === 0), i]),
  )
})

test('revision moves with each kind of change, and not with reads or idle ticks', () => {
  const Tag = defineComponent('Tag')
  const world = createWorld({ capacity: 8 })
  const [a, b] = [world.spawn(), world.spawn()]
  const score = world.resource(Score)
  const changes = [
    () => world.spawn(),
    () => world.add(a, Tag),
    () => world.remove(a, Tag),
    () => (world.get(a, Transform).rotation.y = 1),
    () => (world.query(Transform).columns(Transform).scale.x[1] = 2),
    () => world.reparent(a, b),
    () => (world.query(Transform).columns(Transform).position.x[1] = NaN),
    () => score.points++,
    () => world.setName(a, 'a'),
    () => world.addToGroup(a, 'all'),
    () => world.destroy(a),
  ]
  for (const change of changes) {
    const before = world.revision
    change()
    const after = world.revision
    expect(after).not.toBe(before)
    world.query(Transform).each((_, transform) => JSON.stringify(transform))
    world.step(2)
    expect(world.revision).toBe(after)
  }
})

test('needsTick is true until what is waiting has been done', () => {
  const world = createWorld({ capacity: 8 })
  const ticksAfter = (act: () => unknown) => {
    const start = world.tick
    act()
    while (world.needsTick && world.tick < start + 100) world.step()
    return world.tick - start
  }
  expect(ticksAfter(() => world.spawn())).toBe(0)
  expect(ticksAfter(() => world.destroyLater(world.spawn()))).toBe(1)
  expect(ticksAfter(() => world.emit(Ping))).toBe(1)
  expect(ticksAfter(() => world.emit(Ping, {}, { delay: 0.1 }))).toBe(7)
  expect(ticksAfter(() => world.spawn([Lifetime, { seconds: 0.5 }]))).toBe(30)
  expect(ticksAfter(() => world.addSystem(() => {}))).toBe(100)
})

test('a name means the oldest match, and is looked up again after a respawn', () => {
  const world = createWorld({ capacity: 8 })
  const [older, newer] = [world.spawn(), world.spawn()]
  for (const entity of [newer, older]) world.setName(entity, 'hero')
  expect([world.resolve('hero'), world.resolve({ current: newer })]).toEqual([older, newer])
  world.destroy(older)
  expect([world.resolve('hero'), world.resolve(older), world.resolve(0)]).toEqual([newer, undefined, undefined])
})

test('a scope takes what was spawned in it, also a child that left its parent', () => {
  const world = internalsOf(createWorld({ capacity: 8 }))
  const outsider = world.spawn()
  world.scope = 1
  world.reparent(world.spawnChild(world.spawn()))
  destroyScope(world, 1)
  expect(world.query().entities).toEqual([outsider])
})

test('dispose leaves nothing, also from inside a tick and when hooks spawn', () => {
  const Bomb = defineComponent('Bomb', {}, { onRemove: ({ world }) => void world.spawn() })
  const world = createWorld({ capacity: 8 })
  world.spawn(Bomb)
  world.addSystem(() => world.dispose())
  world.addSystem(() => void world.spawn())
  world.step(3)
  expect([world.query().count, world.tick, world.advance(1)]).toEqual([0, 1, 0])
  expect(codeOf(() => world.spawn())).toBe('WORLD_DISPOSED')
})

test.each([{ capacity: 0 }, { capacity: 2 ** 31 }, { tickRate: NaN }, { collisionPlane: 'yz' }])(
  '%o is refused',
  (bad) => {
    expect(() => createWorld(bad as never)).toThrow(`"${Object.keys(bad)[0]}" cannot be`)
  },
)
