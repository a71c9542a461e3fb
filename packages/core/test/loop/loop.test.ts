import fc from 'fast-check'
import {
  createWorld,
  defineComponent,
  defineEvent,
  entityRef,
  Lifetime,
  Transform,
  type PlaysetError,
} from 'playset/core'
import { describe, expect, test } from 'vitest'
import { codeOf } from '../world/code-of.js'

const newWorld = () => createWorld({ capacity: 8 })

describe('the clock', () => {
  test('any frame rate gives the same state on the same tick', () => {
    const Wave = defineEvent('Wave')
    const stateAfter = (frames: number[], seed: number) => {
      const world = createWorld({ capacity: 256, seed })
      world.emit(Wave)
      world.addSystem(({ dt }) => {
        for (const _ of world.events(Wave)) {
          world.spawn([Lifetime, { seconds: 0.5 + world.random() }])
          world.emit(Wave, {}, { delay: world.random() / 10 })
        }
        world.query(Transform).each((_, transform) => (transform.rotation.y += world.random() * dt))
        world.paused = world.tick === 99
      })
      const state = () => JSON.stringify(world.query().entities.map((e) => [e, world.get(e, Transform)]))
      for (let i = 0; !world.paused; i++) {
        world.advance(frames[i % frames.length])
        // Reading between frames, as drawing does, must change nothing.
        if (i % 7 === 0) state()
      }
      expect(world.tick).toBe(100)
      return state()
    }
    const expected = stateAfter([1 / 60], 1)
    expect(stateAfter([1 / 60], 2)).not.toBe(expected)
    const frames = fc.array(
      fc.integer({ min: 2, max: 400 }).map((ms) => ms / 1000),
      { minLength: 1 },
    )
    fc.assert(
      fc.property(frames, (times) => stateAfter(times, 1) === expected),
      { seed: 6, numRuns: 30 },
    )
  })

  test.each([24, 30, 60, 144, 165])('ten seconds at %i frames a second are 600 ticks', (rate) => {
    const world = newWorld()
    for (let i = 0; i < rate * 10; i++) world.advance(1 / rate)
    expect(world.tick).toBe(600)
  })

  test('a long frame is cut to 0.25 s, time scales, and odd times do nothing', () => {
    const world = newWorld()
    expect([5, 0, -1, NaN, Infinity].map((seconds) => world.advance(seconds))).toEqual([15, 0, 0, 0, 15])
    world.timeScale = 0
    expect(world.advance(Infinity)).toBe(0)
    world.timeScale = 0.5
    expect(world.advance(0.2)).toBe(6)
  })

  test('a pause stops advance at once but not step, and no time is owed afterwards', () => {
    const world = newWorld()
    const stop = world.addSystem(() => void (world.paused = true))
    expect([world.advance(2 / 60 - 1e-10), world.advance(1)]).toEqual([1, 0])
    world.step(2)
    stop()
    world.paused = false
    world.advance(1 / 60)
    expect(world.tick).toBe(4)
  })

  test('a lifetime ends on its exact tick, after the late phase', () => {
    const world = newWorld()
    const entity = world.spawn([Lifetime, { seconds: 0.5 }])
    let ticksAlive = 0
    world.addSystem(() => void (ticksAlive += Number(world.isAlive(entity))), { phase: 'late' })
    world.step(40)
    expect(ticksAlive).toBe(30)
  })

  test('random numbers are even', () => {
    const world = newWorld()
    const buckets = Array<number>(10).fill(0)
    for (let i = 0; i < 50_000; i++) buckets[Math.floor(world.random() * 10)]++
    expect(buckets.map((count) => Math.round(count / 500))).toEqual(Array(10).fill(10))
  })
})

describe('holds', () => {
  test('advance waits, step throws, and ready waits for loads that loads start', async () => {
    const world = newWorld()
    let loaded = false
    const second = () => new Promise((resolve) => setTimeout(resolve)).then(() => (loaded = true))
    world.addSystem(() => {
      if (world.tick === 1)
        world.hold(
          Promise.resolve().then(() => world.hold(second())),
          'the map',
        )
    })
    expect([world.advance(0.2), world.advance(0.2)]).toEqual([2, 0])
    expect(() => world.step()).toThrow('waits for the map')
    await world.ready()
    expect([loaded, world.advance(1 / 60)]).toEqual([true, 1])
  })

  test('a failed load is reported, and the game goes on', async () => {
    const errors: PlaysetError[] = []
    const world = createWorld({ capacity: 8, onError: (error) => errors.push(error) })
    world.hold(Promise.reject(new Error('offline')), 'the map')
    await world.ready()
    expect(errors).toMatchObject([{ code: 'ASSET_FAILED', message: 'Loading the map failed: offline' }])
    expect(world.advance(0.1)).toBe(6)
  })
})

describe('errors', () => {
  const cause = new Error('boom')
  function explode(): never {
    throw cause
  }

  test('a system that throws is reported once with its name and entity, and the tick ends whole', () => {
    const errors: PlaysetError[] = []
    const world = createWorld({ capacity: 8, onError: (error) => errors.push(error) })
    const [, hero] = [world.spawn(), world.spawn(defineComponent('Hero'))]
    world.setName(hero, 'hero')
    let lateRuns = 0
    world.addSystem(() => world.query().each((entity) => entity === hero && explode()), { name: 'think' })
    world.addSystem(() => lateRuns++, { phase: 'late' })
    for (let frame = 0; frame < 5; frame++) world.advance(0.1)
    expect(errors).toMatchObject([{ code: 'SYSTEM_FAILED', system: 'think', entity: hero, cause }])
    expect(errors[0].message).toContain('"think" threw on entity "hero" (2): boom')
    expect([world.paused, world.tick, lateRuns]).toEqual([true, 1, 1])
  })

  test('a listener that throws for many events is reported once', () => {
    const errors: PlaysetError[] = []
    const Hit = defineEvent('Hit', { entity: entityRef() })
    const world = createWorld({ capacity: 8, onError: (error) => errors.push(error) })
    world.on(Hit, explode)
    for (let i = 0; i < 3; i++) world.emit(Hit, { entity: world.spawn() })
    world.step(5)
    expect(errors).toMatchObject([{ system: 'explode', entity: 1 }])
  })

  test('with no handler the call throws, and the world can go on', () => {
    const world = newWorld()
    const stop = world.addSystem(explode)
    expect(codeOf(() => world.advance(0.2))).toBe('SYSTEM_FAILED')
    stop()
    world.paused = false
    expect(world.advance(1 / 60)).toBe(1)
  })

  test('a tick cannot step its own world', () => {
    const world = newWorld()
    world.addSystem(() => world.step())
    expect(() => world.step()).toThrow('cannot step or advance its own world')
  })
})
