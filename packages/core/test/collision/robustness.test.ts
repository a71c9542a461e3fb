import { Area, Collider, CollisionEnter, createWorld, overlap, raycast, Transform } from 'playset/core'
import { describe, expect, test } from 'vitest'
import { createScene, type ColliderProps } from './scene.js'

describe('extreme scenes', () => {
  test.each([0, 1e9])('thousands of static shapes share the point %d', (x) => {
    const { world, put, tick } = createScene({ capacity: 4096 })
    const pile = Array.from({ length: 3000 }, (_, i) => put('speck', [x, x, 0], { size: i % 2 ? 1 : 1e-6, mask: [] }))
    expect(tick()).toEqual([])
    expect(overlap(world, { shape: 'circle', position: [x, x, 0] })).toEqual(pile)
    expect(raycast(world, { origin: [x - 9, x, 0], direction: [1, 0, 0] })?.entity).toBe(pile[1])
    put('eye', [x, x, 0], {}, Area)
    expect(tick()).toHaveLength(3000)
    for (const speck of pile) world.destroy(speck)
    expect(tick()).toHaveLength(3000)
    expect(overlap(world, { shape: 'circle', position: [x, x, 0], areas: false })).toEqual([])
  })

  test('thousands of areas that ignore each other move as one', () => {
    const { world, put, tick, move } = createScene({ capacity: 4096 })
    put('target', [6, 0, 0], { layer: 'targets', mask: [] })
    for (let i = 0; i < 2000; i++) put('shot', 0, { shape: 'circle', layer: 'shots', mask: ['targets'] }, Area)
    const counts = [0, 3, 6, 9].map((x) => tick(() => world.query(Area).each((shot) => move(shot, [x, 0, 0]))).length)
    expect(counts).toEqual([0, 0, 2000, 2000])
  })

  test('one shape covers a world of sizes from 0.001 to a million', () => {
    const { put, tick, move } = createScene()
    const all = put('all', 0, { size: 1e12 }, Area)
    const sizes = [1e-3, 1, 1e3, 1e6]
    for (const size of sizes) put(`wall${size}`, [size * 10, 0, 0], { size, mask: [] })
    expect(tick()).toEqual(sizes.map((size) => `enter all wall${size}`))
    const mote = put('mote', [-1, 0, 0], { shape: 'circle', radius: 5e-4, mask: ['default'] }, Area)
    expect(tick(() => move(all, [1, 1, 0]))).toEqual(['enter all mote', 'enter mote all'])
    for (const size of sizes) {
      expect(tick(() => move(mote, [size * 10.5 + 4.9e-4, 0, 0]))).toEqual([`enter mote wall${size}`])
      expect(tick(() => move(mote, [size * 10.5 + 5.1e-4, 0, 0]))).toEqual([`exit mote wall${size}`])
    }
  })

  test.each([{ scale: 0 }, { scale: [1, 0, 1] }, { rotation: [0, Math.PI / 2, 0.4] }])(
    'a shape made flat by %o meets nothing, and is no error',
    (flat) => {
      const { world, errors, put, tick } = createScene()
      put('zone', 0, { size: 9 }, Area)
      const card = put('card', 0, { mask: [], offset: [1, 1, 0] })
      expect([tick(), tick(() => world.set(card, Transform, flat))]).toEqual([['enter zone card'], ['exit zone card']])
      expect(raycast(world, { origin: [-9, 0, 0], direction: [1, 0, 0], areas: false })).toBeUndefined()
      expect(errors).toEqual([])
    },
  )
})

const polygon = (...numbers: number[]): ColliderProps => ({
  shape: 'polygon',
  points: Array.from({ length: numbers.length / 2 }, (_, i) => numbers.slice(i * 2, i * 2 + 2)),
})

const FAULTS: [string, { collider?: ColliderProps; transform?: object }][] = [
  ['is at (NaN', { transform: { position: [NaN, 0, 0] } }],
  ['Infinity)', { transform: { position: [0, -Infinity, 0] } }],
  ['is at (1e+300', { transform: { position: [1e300, 0, 0] } }],
  ['rotation or scale', { transform: { rotation: [0, 0, NaN] } }],
  ['rotation or scale', { transform: { scale: Infinity } }],
  ['±1e+15', { transform: { scale: 1e200 } }],
  ['radius -1', { collider: { shape: 'circle', radius: -1 } }],
  ['radius NaN', { collider: { shape: 'circle', radius: NaN } }],
  ['size (0, 1)', { collider: { size: [0, 1, 1] } }],
  ['offset', { collider: { offset: [NaN, 0, 0] } }],
  ['2 points', { collider: polygon(0, 0, 1, 1) }],
  ['5000 points', { collider: polygon(...Array.from({ length: 10_000 }, (_, i) => i)) }],
  ['point 1', { collider: polygon(0, 0, NaN, 1, 1, 0) }],
  ['no area', { collider: polygon(0, 0, 1, 1, 2, 2) }],
  ['no area', { collider: polygon(1, 1, 1, 1, 1, 1) }],
  ['crosses itself', { collider: polygon(0, 0, 2, 2, 2, 0, 0, 1) }],
  ['crosses itself', { collider: polygon(0, 0, 1, 1, 3, 4, 3, -2, 1, 1, 0, 2) }],
]

describe.each(['at its spawn', 'later'])('a bad collider, %s', (when) => {
  test.each(FAULTS)(
    'is reported once, is left out, and recovers: %s (%#)',
    (text, { collider = {}, transform = {} }) => {
      const { world, errors, put, tick, move } = createScene()
      put('zone', 0, { size: 9, mask: ['default'] }, Area)
      const bad = put('bad', 0, { mask: [] }, [Area, { swept: true }])
      if (when === 'later') tick()
      world.set(bad, Collider, collider)
      world.set(bad, Transform, transform)
      put('good', [3, 0, 0], { mask: [] })
      expect(tick()).toEqual([...(when === 'later' ? ['exit zone bad'] : []), 'enter zone good'])
      expect(tick(() => world.get(bad, Transform).position.z++)).toEqual([])
      expect(overlap(world, { shape: 'rect', size: 1e9 })).not.toContain(bad)
      expect(errors).toMatchObject([{ code: 'INVALID_COLLIDER', entity: bad, message: expect.stringContaining(text) }])
      expect(errors[0].message).toContain('entity "bad"')
      expect(world.paused).toBe(false)

      world.set(bad, Collider, { shape: 'rect', size: 1, offset: 0 })
      world.set(bad, Transform, { position: 0, rotation: 0, scale: 1 })
      expect(tick()).toEqual(['enter zone bad'])
      tick(() => move(bad, [NaN, 0, 0]))
      expect(errors).toHaveLength(2)
    },
  )
})

test('a value that is wrong only for a moment is no error, even if a query comes in that moment', () => {
  const { world, errors, put, tick, move } = createScene()
  put('wall', [5, 0, 0], { mask: [] })
  const shot = put('shot', 0, {}, [Area, { swept: true }])
  const heard = tick(() => {
    move(shot, [NaN, 0, 0])
    overlap(world, { shape: 'rect' })
    move(shot, [9, 0, 0])
  })
  expect([heard, errors]).toEqual([['enter shot wall'], []])
})

test('with no onError, the tick finishes and then throws', () => {
  const world = createWorld()
  world.setName(world.spawn([Collider, { shape: 'circle', radius: -1 }]), 'bad')
  world.spawn(Collider, Area)
  world.spawn(Collider)
  expect(() => world.step()).toThrow('entity "bad" (1) has the radius -1')
  expect(world.events(CollisionEnter)).toHaveLength(2)
  expect(() => world.step()).not.toThrow()
})
