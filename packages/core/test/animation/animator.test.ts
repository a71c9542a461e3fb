import fc from 'fast-check'
import { AnimationFinish, Animator, Md2Character, type Entity } from 'playset/core'
import { describe, expect, test } from 'vitest'
import { FILES, worldWith } from './models.js'

async function play(values: Partial<(typeof Animator)['schema']> = {}, src = '/hero.md2') {
  const made = worldWith()
  const { world } = made
  const entity = world.spawn([Md2Character, { src }], [Animator, values])
  const finishes: string[] = []
  world.on(AnimationFinish, ({ clip }) => void finishes.push(clip))
  await world.ready()
  return { ...made, entity, finishes, animator: world.get(entity, Animator) }
}

describe('playing', () => {
  test('the first clip loops by default, at ten frames a second', async () => {
    const { world, animator, finishes } = await play()
    world.step(75)
    expect([animator.duration, animator.finished, finishes]).toEqual([1, false, []])
    expect(animator.time).toBeCloseTo(0.25)
  })

  test.each([
    [1, 30, 0.5],
    [2, 15, 0.5],
    [0.5, 60, 0.5],
    [-1, 30, 0],
    [1000, 1, 0.5],
  ])('a one-shot at speed %d finishes once, on tick %d', async (speed, ticks, time) => {
    const { world, animator, finishes } = await play({ clip: 'attack', loop: false, speed })
    world.step(ticks - 1)
    expect([animator.finished, finishes]).toEqual([false, []])
    world.step()
    expect([animator.finished, finishes]).toEqual([true, ['attack']])
    world.step(100)
    expect([animator.finished, animator.time, finishes]).toEqual([true, time, ['attack']])
  })

  test.each([
    [0, 0],
    [-1, 0.75],
    [3, 0.75],
    [NaN, 0],
  ])('a loop at speed %d is at %d after a quarter second', async (speed, time) => {
    const { world, animator } = await play({ speed })
    world.step(15)
    expect(animator.time).toBeCloseTo(time)
  })

  test.each([1, -1])('stopping a clip that finished at speed %d leaves it finished', async (speed) => {
    const { world, animator, finishes } = await play({ clip: 'attack', loop: false, speed })
    world.step(30)
    animator.speed = 0
    world.step(2)
    expect(animator.finished).toBe(true)
    animator.speed = speed
    world.step(60)
    expect(finishes).toEqual(['attack'])
  })

  test('a finished clip can be played back to its start, like a door', async () => {
    const { world, animator, finishes } = await play({ clip: 'attack', loop: false })
    world.step(40)
    animator.speed = -1
    world.step(29)
    expect(animator.finished).toBe(false)
    world.step()
    expect([animator.time, finishes]).toEqual([0, ['attack', 'attack']])
  })

  test('a system sees the event once, with the name of a default clip', async () => {
    const { world, entity } = await play({ loop: false })
    const seen: unknown[] = []
    world.addSystem(() => void seen.push(...world.events(AnimationFinish).map((event) => ({ ...event }))))
    world.step(100)
    expect(seen).toEqual([{ entity, clip: 'stand' }])
  })
})

describe('writing', () => {
  test('the same clip does nothing, and another rewinds and clears finished at once', async () => {
    const { world, animator } = await play({ clip: 'attack', loop: false })
    world.step(30)
    animator.clip = 'attack'
    expect({ ...animator }).toMatchObject({ time: 0.5, finished: true })
    animator.clip = 'run'
    expect({ ...animator }).toMatchObject({ time: 0, finished: false, duration: 0.6 })
  })

  test.each([
    { clip: 'run', time: 0.2 },
    { time: 0.2, clip: 'run' },
    { clip: 'run', time: 0.5 },
  ])('set(%o) starts part of the way in', async (values) => {
    const { world, entity, animator } = await play({ clip: 'attack', loop: false })
    world.step(30)
    world.set(entity, Animator, values)
    expect({ ...animator }).toMatchObject({ ...values, finished: false, duration: 0.6 })
  })

  test.each([1, -1])('speed %d can be written after the clip', async (speed) => {
    const { world, animator } = await play({ loop: false, speed: -speed })
    world.step(5)
    animator.clip = 'attack'
    animator.speed = speed
    world.step(6)
    expect(animator.time).toBeCloseTo(speed > 0 ? 0.1 : 0.4)
  })

  test('time seeks, wraps in a loop, and replays a finished clip', async () => {
    const { world, animator, finishes } = await play({ clip: 'attack' })
    animator.time = 5.2
    world.step(6)
    expect(animator.time).toBeCloseTo(0.3)
    animator.loop = false
    world.step(12)
    animator.time = 0
    expect([animator.finished, finishes.length]).toEqual([false, 1])
    world.step(30)
    expect([animator.finished, finishes.length]).toEqual([true, 2])
  })

  test('duration cannot be written', async () => {
    const { world, entity, animator } = await play()
    animator.duration = 9
    expect(animator.duration).toBe(1)
    world.set(entity, Animator, { duration: 9, clip: 'run' })
    expect(animator.duration).toBe(0.6)
  })
})

describe('what cannot be played', () => {
  test('a failed load is one error, and every clip of it finishes', async () => {
    const { world, animator, errors, finishes } = await play({ clip: 'run' }, '/gone.md2')
    world.spawn([Md2Character, { src: '/gone.md2' }], [Animator, { clip: 'run' }])
    world.step(5)
    animator.clip = 'attack'
    world.step(5)
    expect([animator.finished, finishes, world.tick]).toEqual([true, ['run', 'run', 'attack'], 10])
    expect(errors).toMatchObject([{ code: 'ASSET_FAILED', url: '/gone.md2' }])
  })

  test('an unknown clip is one error for a crowd, and lists those there are', async () => {
    const { world, animator, errors } = await play({ clip: 'dance' })
    world.spawn([Md2Character, { src: '/hero.md2' }], [Animator, { clip: 'dance' }])
    world.step(5)
    expect([animator.finished, world.tick]).toEqual([true, 5])
    expect(errors).toMatchObject([{ code: 'UNKNOWN_CLIP' }])
    expect(errors[0].message).toMatch(/hero\.md2.*"dance".*stand, run, attack\./)
  })
})

describe('loading', () => {
  test('holds the clock', async () => {
    const { world } = worldWith()
    world.spawn([Md2Character, { src: '/hero.md2' }])
    expect(world.advance(0.1)).toBe(0)
    expect(() => world.step()).toThrow('/hero.md2')
    await world.ready()
    expect(world.advance(0.1)).toBe(6)
  })

  /** Each tick's state, in a game that spawns and changes models from inside ticks. */
  async function history(load: 'fast' | 'slow' | 'cached', framesPerSecond: number) {
    async function read(url: string) {
      if (load === 'slow') await new Promise((resolve) => setTimeout(resolve, 5))
      if (!FILES[url]) throw new Error('no such file')
      return FILES[url]
    }
    const { world } = worldWith(FILES, { read })
    if (load === 'cached') {
      const other = worldWith(FILES, { read }).world
      for (const src in FILES) other.spawn([Md2Character, { src }])
      await other.ready()
    }
    const cast: Entity[] = []
    const spawn = (src: string, speed: number) =>
      cast.push(world.spawn([Md2Character, { src }], [Animator, { clip: 'run', loop: false, speed }]))
    const states: unknown[] = []
    spawn('/hero.md2', -1)
    world.addSystem(() => {
      if (world.tick === 3) spawn('/bat.md2', 1)
      if (world.tick === 7) spawn('/gone.md2', 1)
      if (world.tick === 20) world.set(cast[1], Md2Character, { src: '/hero.md2' })
      if (world.tick === 40) world.set(cast[0], Md2Character, { src: '/bat.md2' })
      const events = world.events(AnimationFinish).map((event) => ({ ...event }))
      states.push([cast.map((entity) => ({ ...world.get(entity, Animator) })), events])
    })
    while (world.tick < 70) if (world.advance(1 / framesPerSecond) === 0) await world.ready()
    return states.slice(0, 70)
  }

  test.each([
    ['slow', 60],
    ['cached', 60],
    ['cached', 7],
    ['slow', 144],
    ['fast', 30],
  ] as const)('a %s load at %d frames a second gives the same state on every tick', async (load, rate) => {
    expect(await history(load, rate)).toEqual(await history('fast', 60))
  })

  test('another src keeps the clip and its time, and frees the old file', async () => {
    const { world, entity, animator } = await play({ clip: 'run' })
    world.step(12)
    world.set(entity, Md2Character, { src: '/bat.md2' })
    await world.ready()
    expect([animator.duration, world.assets.total]).toEqual([0.8, 1])
    expect(animator.time).toBeCloseTo(0.2)
  })

  test('a model and its clip can change in either order with no error', async () => {
    const { world, entity, animator, errors } = await play({ clip: 'attack' })
    world.spawn([Md2Character, { src: '/hero.md2' }])
    animator.clip = 'fly'
    world.set(entity, Md2Character, { src: '/bat.md2' })
    await world.ready()
    world.step()
    world.set(entity, Md2Character, { src: '/hero.md2' })
    animator.clip = 'attack'
    world.step()
    expect([animator.duration, errors]).toEqual([0.5, []])
  })

  test('a character that is destroyed while it loads lets the clock go', async () => {
    const { world } = worldWith(FILES, { read: () => new Promise(() => {}) })
    world.destroy(world.spawn([Md2Character, { src: '/hero.md2' }]))
    await world.ready()
    expect([world.advance(0.1), world.assets.total]).toEqual([6, 0])
  })
})

describe('removing', () => {
  test('without its model an Animator waits, and the file is freed', async () => {
    const { world, entity, animator, asked } = await play()
    world.step(30)
    world.remove(entity, Md2Character)
    world.step(10)
    expect([animator.duration, world.assets.total]).toEqual([0, 0])
    expect(animator.time).toBeCloseTo(0.5)
    await Promise.resolve()
    world.add(entity, Md2Character, { src: '/hero.md2' })
    await world.ready()
    expect([animator.duration, asked.length]).toEqual([1, 2])
  })

  test('an Animator that is added again finds its clips', async () => {
    const { world, entity } = await play()
    world.remove(entity, Animator)
    world.step(5)
    world.add(entity, Animator, { clip: 'run' })
    world.step(6)
    expect(world.get(entity, Animator).duration).toBe(0.6)
    expect(world.get(entity, Animator).time).toBeCloseTo(0.1)
  })

  test('an entity inherits nothing from the last one at its index', async () => {
    const { world } = worldWith(FILES, { capacity: 1 })
    const first = world.spawn([Md2Character, { src: '/hero.md2' }])
    await world.ready()
    world.step(5)
    world.destroy(first)
    const second = world.spawn(Animator)
    world.step(5)
    expect({ ...world.get(second, Animator) }).toMatchObject({ time: 0, duration: 0, finished: false })
  })
})

describe('needsTick', () => {
  test('is false once every clip has finished or stopped, and its fade is over', async () => {
    const { world, animator } = await play({ clip: 'attack', loop: false })
    world.step(29)
    expect(world.needsTick).toBe(true)
    world.step(3)
    expect(world.needsTick).toBe(false)
    Object.assign(animator, { clip: 'run', speed: 0 })
    world.step(5)
    expect(world.needsTick).toBe(true)
    world.step(6)
    expect(world.needsTick).toBe(false)
  })

  test('is never false when a tick would change something', async () => {
    const { world, entity, animator } = await play()
    const write = fc.oneof(
      fc.record({ clip: fc.constantFrom('run', 'attack', 'dance') }),
      fc.record({ speed: fc.constantFrom(0, 20, -20) }),
      fc.record({ time: fc.constantFrom(0, 0.2, 0.5, 7, -1) }),
      fc.record({ loop: fc.boolean() }),
      fc.record({ finished: fc.boolean() }),
    )
    let rests = 0
    animator.fade = 0
    for (const [values, ticks] of fc.sample(fc.tuple(write, fc.nat(6)), { seed: 1, numRuns: 3000 })) {
      world.set(entity, Animator, values)
      for (let i = 0; i < ticks; i++) {
        const before = world.needsTick ? undefined : { ...animator }
        world.step()
        if (before && ++rests) expect({ ...animator }).toEqual(before)
      }
    }
    expect(rests).toBeGreaterThan(1000)
  })
})
