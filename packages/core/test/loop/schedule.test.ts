import fc from 'fast-check'
import { createWorld, defineComponent, type System } from 'playset/core'
import { expect, test } from 'vitest'
import { codeOf } from '../world/code-of.js'

function setUp() {
  const ran: string[] = []
  const system = (name: string): System => ({ [name]: () => void ran.push(name) })[name]
  const world = createWorld({ capacity: 8 })
  const tick = () => {
    world.step()
    return ran.splice(0).join(' ')
  }
  return { world, system, tick }
}

test('order is phase, before and after, component name, then as added, whatever came first', () => {
  const orders = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 })
  const property = fc.property(orders, (order) => {
    const { world, system, tick } = setUp()
    const shared = system('shared')
    const additions = [
      () => world.use(defineComponent('A', {}, { systems: [system('a1'), shared, system('a2')] })),
      () => world.use(defineComponent('B', {}, { systems: [[system('late'), { phase: 'late' }], system('b')] })),
      () => world.use(defineComponent('C', {}, { systems: [shared, [system('c'), { after: 'own1' }]] })),
      () => ['own1', 'own2'].map((name) => world.addSystem(system(name))),
      () => {
        world.addSystem(system('physics'), { phase: 'physics' })
        world.addSystem(system('first'), { before: ['a1', 'absent'] })
      },
    ]
    for (const i of order) {
      additions[i]()
      tick()
    }
    expect(tick()).toBe('first a1 shared a2 b own1 c own2 physics late')
  })
  fc.assert(property, { seed: 5, numRuns: 120 })
})

test.each([true, false])('a system brought mid-tick runs as if it had always been there (used early: %s)', (early) => {
  const { world } = setUp()
  const counts: string[] = []
  const count =
    (name: string): System =>
    () =>
      world.query(Unit).count > 0 && counts.push(name + world.tick)
  const Unit = defineComponent('Unit', {}, { systems: [count('update'), [count('late'), { phase: 'late' }]] })
  if (early) world.use(Unit)
  world.addSystem(() => world.tick === 0 && world.spawn(Unit))
  world.step(2)
  expect(counts).toEqual(['late0', 'update1', 'late1'])
})

test('a system removed mid-tick stops at once, and the rest run once', () => {
  const { world, system, tick } = setUp()
  const stops = [world.addSystem(system('a'))]
  stops.push(world.addSystem(() => stops.forEach((stop) => stop())))
  stops.push(world.addSystem(system('b')))
  world.addSystem(system('c'))
  expect([tick(), tick()]).toEqual(['a c', 'c'])
})

test('a cycle or a bad phase is refused each time, and changes nothing', () => {
  const { world, system, tick } = setUp()
  world.addSystem(system('a'), { after: 'b' })
  const Cyclic = defineComponent('Cyclic', {}, { systems: [system('c'), [system('b'), { after: 'a' }]] })
  expect(codeOf(() => world.addSystem(system('b'), { after: 'a' }))).toBe('SYSTEM_CYCLE')
  expect([codeOf(() => world.spawn(Cyclic)), codeOf(() => world.spawn(Cyclic))]).toEqual([
    'SYSTEM_CYCLE',
    'SYSTEM_CYCLE',
  ])
  expect(codeOf(() => world.addSystem(system('d'), { phase: 'draw' as never }))).toBe('INVALID_SYSTEM')
  expect(tick()).toBe('a')
})
