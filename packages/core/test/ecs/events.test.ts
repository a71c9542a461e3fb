import fc from 'fast-check'
import { createWorld, defineComponent, defineEvent, entityRef, vec2, type Phase, type System } from 'playset/core'
import { expect, test } from 'vitest'

const Ping = defineEvent('Ping', { id: 0 })
const phase = fc.constantFrom<Phase>('update', 'physics', 'late')

test('every system sees every event once, on its first run after the event is due, also if it joins mid-tick', () => {
  const plan = fc.record({
    phase,
    emits: fc.array(fc.record({ tick: fc.nat(5), delay: fc.constantFrom(0, 0, 1, 3) }), { maxLength: 3 }),
    joins: fc.option(fc.record({ tick: fc.nat(4), phase, brought: fc.boolean() }), { freq: 2 }),
    before: fc.uniqueArray(fc.nat(5), { maxLength: 2 }),
  })
  const property = fc.property(fc.array(plan, { minLength: 1, maxLength: 6 }), (plans) => {
    const world = createWorld({ capacity: 8 })
    /** By id, the first tick in which each event can be seen. */
    const dueAt: number[] = []
    const emit = (delay: number) =>
      world.emit(Ping, { id: dueAt.push(world.tick + delay) - 1 }, { delay: delay / world.tickRate })
    const due = () => [...dueAt.keys()].filter((id) => dueAt[id] <= world.tick)
    const heard: number[] = []
    world.on(Ping, ({ id }) => heard.push(id))

    const logs = plans.map(({ emits, joins, before, ...options }, i) => {
      const log = { seen: [] as number[], ticks: [] as number[], excused: [] as number[] }
      const system: System = () => {
        log.seen.push(...world.events(Ping).map(({ id }) => id))
        log.ticks.push(world.tick)
        expect(due().filter((id) => !log.seen.includes(id) && !log.excused.includes(id))).toEqual([])
        expect(log.seen.filter((id) => dueAt[id] > world.tick)).toEqual([])
        for (const { tick, delay } of emits) if (tick === world.tick) emit(delay)
      }
      const placed = { ...options, name: `s${i}`, before: before.filter((j) => j < i).map((j) => `s${j}`) }
      const join: System = () => {
        if (world.tick !== joins!.tick) return
        log.excused = due()
        if (joins!.brought) world.spawn(defineComponent(`C${i}`, {}, { systems: [[system, placed]] }))
        else world.addSystem(system, placed)
      }
      if (joins) world.addSystem(join, { phase: joins.phase })
      else world.addSystem(system, placed)
      return log
    })
    for (let tick = 0; tick < 12; tick++) {
      if (tick % 5 === 0) emit(0)
      world.step()
    }
    expect(heard.toSorted((a, b) => a - b)).toEqual([...dueAt.keys()])
    for (const { seen, ticks } of logs) {
      expect(new Set(seen).size).toBe(seen.length)
      expect(ticks).toEqual([...Array(12).keys()].slice(ticks[0]))
    }
  })
  fc.assert(property, { seed: 4, numRuns: 400 })
})

test('an event has defaults and copies its vectors, and a delay between ticks counts whole ticks', () => {
  const Hit = defineEvent('Hit', { entity: entityRef(), damage: 1, at: vec2() })
  const world = createWorld({ capacity: 8 })
  const at = { x: 1, y: 2 }
  world.emit(Hit, { at }, { delay: 0.5 })
  at.x = 9
  world.step(29)
  expect(world.events(Hit)).toEqual([])
  world.step()
  expect(world.events(Hit)).toEqual([{ entity: 0, damage: 1, at: { x: 1, y: 2 } }])
  world.step()
  expect(world.events(Hit)).toEqual([])
})

test('listeners that emit in a cycle do not hang a tick, and lose nothing', () => {
  const world = createWorld({ capacity: 8 })
  const heard: number[] = []
  const stop = world.on(Ping, ({ id }) => world.emit(Ping, { id: heard.push(id) }))
  world.emit(Ping)
  world.step(3)
  expect(heard).toEqual([...Array(72).keys()])
  stop()
  world.step(3)
  expect([heard.length, world.needsTick]).toEqual([72, false])
})
