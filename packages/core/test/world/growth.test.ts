import fc from 'fast-check'
import { createWorld, defineComponent, defineEvent, Transform } from 'playset/core'
import { expect, test } from 'vitest'

test('a chain of 100,000 children is saved, restored, moved and destroyed', () => {
  let removed = 0
  const Link = defineComponent('Link', {}, { onRemove: () => removed++ })
  const world = createWorld()
  const root = world.spawn()
  let leaf = root
  for (let i = 0; i < 100_000; i++) leaf = world.spawnChild(leaf, Link, [Transform, { position: [1, 0, 0] }])
  world.step()
  const hash = world.hash()
  world.restore(world.snapshot())
  expect([world.hash(), world.worldPosition(leaf).x, world.scopeOf(leaf)]).toEqual([hash, 100_000, 0])
  world.reparent(leaf, root)
  expect(world.get(leaf, Transform).position.x).toBe(100_000)
  world.destroy(root)
  expect(removed).toBe(100_000)
})

test('find gives the oldest of a name, however names come and go', () => {
  const steps = fc.array(fc.tuple(fc.nat(19), fc.boolean()), { maxLength: 150, size: 'max' })
  const property = fc.property(steps, (all) => {
    const world = createWorld({ capacity: 32 })
    const entities = Array.from({ length: 20 }, () => world.spawn())
    for (const [i, isNamed] of all) {
      world.setName(entities[i], isNamed ? 'coin' : undefined)
      expect(world.find('coin')).toBe(entities.find((entity) => world.nameOf(entity) === 'coin'))
    }
  })
  fc.assert(property, { seed: 4, numRuns: 30 })
})

test('thousands of observers, listeners and systems that each add another keep their order', () => {
  const Ping = defineEvent('Ping')
  const world = createWorld({ capacity: 8 })
  const ids = Array.from({ length: 5000 }, (_, i) => i)
  const calls: number[] = []
  for (const i of ids) {
    world.observe({ tickEnded: () => calls.push(i) })
    world.on(Ping, () => calls.push(i))
    const stop = world.addSystem(() => {
      stop()
      world.addSystem(() => calls.push(i))
    })
  }
  world.emit(Ping)
  world.step()
  expect(calls).toEqual([...ids, ...ids, ...ids])
})
