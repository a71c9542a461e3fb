import fc from 'fast-check'
import {
  Animator,
  CharacterBody,
  Collider,
  createWorld,
  defineEvent,
  Freeze,
  Lifetime,
  NavAgent,
  Sprite,
  Transform,
  type World,
} from 'playset/core'
import { expect, test } from 'vitest'
import { readSave, SAVE } from '../../src/services/saves/save-file.js'
import { pack, unpack } from '../../src/services/saves/container.js'
import { codeOf } from '../world/code-of.js'

function stateAfter(frozenTicks: number) {
  const world = createWorld()
  const runner = world.spawn([CharacterBody, { velocity: [3, 0, 0] }], Collider, [Lifetime, { seconds: 0.5 }])
  const chaser = world.spawn(
    [Transform, { position: [0, 9, 0] }],
    [NavAgent, { target: runner }],
    [Sprite, { src: 'a.png', clips: { walk: { first: 0, last: 9 } } }],
  )
  world.step(10)
  world.resource(Freeze).active = true
  world.step(frozenTicks)
  world.resource(Freeze).active = false
  world.step(10)
  const { seconds } = world.get(runner, Lifetime)
  return [world.worldPosition(runner), world.worldPosition(chaser), world.get(chaser, Animator).time, seconds]
}

test('after a freeze, bodies, agents, clips and lifetimes go on as if there had been none', () => {
  const [runner, , time] = stateAfter(0)
  expect([runner, time]).toEqual([{ x: expect.closeTo(1), y: 0, z: 0 }, expect.closeTo(1 / 3)])
  expect(stateAfter(100)).toEqual(stateAfter(0))
})

const Ping = defineEvent('Ping', { id: 0 })

const freeze = (world: World, seconds = 0) => Object.assign(world.resource(Freeze), { active: true, seconds })

test('delays count only the ticks that they should, and a restore in a fresh world changes nothing', () => {
  const action = fc.oneof(
    fc.record({ ticks: fc.integer({ min: 1, max: 6 }), whileFrozen: fc.boolean() }),
    fc.constantFrom('step', 'step', 'toggle', 'restore'),
  )
  const property = fc.property(fc.array(action, { maxLength: 60, size: 'max' }), (actions) => {
    const heard: number[] = []
    const start = () => {
      const made = createWorld({ capacity: 8 })
      made.on(Ping, ({ id }) => heard.push(id))
      return made
    }
    let world = start()
    let waiting: { id: number; ticks: number; whileFrozen: boolean }[] = []
    actions.forEach((next, id) => {
      const { active } = world.resource(Freeze)
      if (typeof next === 'object') {
        world.emit(Ping, { id }, { delay: next.ticks / 60, whileFrozen: next.whileFrozen })
        waiting.push({ id, ...next })
      } else if (next === 'toggle') {
        world.resource(Freeze).active = !active
      } else if (next === 'restore') {
        const [save, hash] = [world.snapshot(), world.hash()]
        world = start()
        world.restore(save)
        expect(world.hash()).toBe(hash)
      } else {
        world.step()
        for (const delay of waiting) if (delay.whileFrozen || !active) delay.ticks--
        const due = waiting.filter(({ ticks }) => ticks === 0).sort((a, b) => +b.whileFrozen - +a.whileFrozen)
        expect(heard.splice(0)).toEqual(due.map((delay) => delay.id))
        waiting = waiting.filter(({ ticks }) => ticks > 0)
      }
    })
  })
  fc.assert(property, { seed: 1, numRuns: 60 })
  expect(codeOf(() => createWorld().emit(Ping, {}, { whileFrozen: 1 as never }))).toBe('INVALID_OPTION')
})

test('a delay that was saved without saying, as in version 1, runs on', () => {
  const world = createWorld({ capacity: 8 })
  freeze(world)
  world.emit(Ping, {}, { delay: 0.1 })
  const content = unpack(SAVE, world.snapshot()) as unknown[][][][][]
  content[0][5][1][0].length = 3
  const save = pack(SAVE, content)
  expect(readSave(save).simulation.delayedEvents[0].whileFrozen).toBe(true)
  world.restore(save)
  world.step(6)
  expect(world.events(Ping)).toHaveLength(1)
})

test('a freeze with seconds ends after that many whole ticks, also across a restore', () => {
  const played = createWorld({ capacity: 8 })
  played.addSystem(() => played.tick === 0 && freeze(played, 0.1))
  played.step(4)
  const world = createWorld({ capacity: 8 })
  world.restore(played.snapshot())
  world.step(2)
  expect([world.resource(Freeze).active, world.needsTick]).toEqual([true, true])
  world.step()
  expect([world.resource(Freeze).active, world.resource(Freeze).seconds, world.needsTick]).toEqual([false, 0, false])
})

test('the seconds of a freeze that was ended early do not end the next', () => {
  const world = createWorld({ capacity: 8 })
  freeze(world, 0.1).active = false
  world.step()
  world.resource(Freeze).active = true
  world.step(60)
  expect(world.resource(Freeze).active).toBe(true)
})

test('a world sleeps while all that it has waits for the freeze to end', () => {
  const world = createWorld({ capacity: 8 })
  let isIdle = false
  world.addSystem(() => {}, { whileFrozen: false, idle: () => isIdle })
  world.emit(Ping, {}, { delay: 1 / 60 })
  freeze(world)
  expect(world.needsTick).toBe(false)
  world.emit(Ping, {}, { delay: 0.1, whileFrozen: true })
  expect(world.needsTick).toBe(true)
  world.step(7)
  expect(world.needsTick).toBe(false)
  isIdle = true
  world.resource(Freeze).active = false
  expect(world.needsTick).toBe(true)
  world.step(2)
  expect(world.needsTick).toBe(false)
})

test('systems that rest see each event once and in order, wherever freezes and restores fall', () => {
  const turn = fc.record({ emits: fc.boolean(), toggles: fc.nat(4).map((n) => n === 0) })
  const tick = fc.record({ turns: fc.array(turn, { minLength: 3, maxLength: 3 }), restores: fc.boolean() })
  const property = fc.property(fc.array(tick, { maxLength: 20, size: 'max' }), (ticks) => {
    const emitted: number[] = []
    const seen: number[][] = [[], [], []]
    const start = () => {
      const made = createWorld({ capacity: 8 })
      seen.forEach((ids, i) => {
        const read = () => {
          if (i !== 1) expect(made.resource(Freeze).active).toBe(false)
          ids.push(...made.events(Ping).map(({ id }) => id))
        }
        made.addSystem(read, { whileFrozen: i === 1 })
        made.addSystem(() => {
          const { emits, toggles } = ticks[made.tick]?.turns[i] ?? {}
          if (emits) made.emit(Ping, { id: emitted.push(emitted.length) - 1 })
          if (toggles) made.resource(Freeze).active = !made.resource(Freeze).active
        })
      })
      return made
    }
    let world = start()
    for (const { restores } of ticks) {
      world.step()
      if (!restores) continue
      const save = world.snapshot()
      world = start()
      world.restore(save)
    }
    world.resource(Freeze).active = false
    world.step(2)
    expect(seen).toEqual([emitted, emitted, emitted])
  })
  fc.assert(property, { seed: 2, numRuns: 60 })
})
