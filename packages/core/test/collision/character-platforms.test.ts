import { Transform } from 'playset/core'
import { expect, test } from 'vitest'
import { describeStages } from './character-stage.js'

const oneWay = { oneWay: true }

describeStages((createStage, shape) => {
  test('one-way platforms let it in from the side and below, and drop it one at a time', () => {
    const { box, hero, play, gravity } = createStage()
    box(-9, -1, 20, 1)
    const shelves = [0.4, 0.8, 1.2].map((y) => box(0, y - 0.1, 4, 0.1, oneWay))
    const a = hero(-2, 0)
    a.run = 8
    a.body.maxSlope = 0.7
    play(30)
    expect([a.x, a.y]).toEqual([expect.closeTo(2, 3), expect.closeTo(0, 4)])
    a.run = 0
    a.jump(Math.sqrt(gravity * 4))
    play(60)
    for (const shelf of shelves.toReversed()) {
      expect(a.body.floor).toBe(shelf)
      a.body.dropThrough = true
      play(20)
    }
    expect([a.y, a.body.dropThrough]).toEqual([expect.closeTo(0, 4), false])
  })

  test.each([0, 0.5, -0.5])('it runs on one-way tiles of gradient %d, and drops through at a run', (rise) => {
    for (let ticks = 20; ticks < 30; ticks++) {
      const { polygon, hero, play } = createStage()
      for (let i = -1; i < 12; i++)
        polygon(
          i,
          i * rise,
          [
            [0, 0],
            [1, rise],
            [1, rise - 0.2],
            [0, -0.2],
          ],
          oneWay,
        )
      const a = hero(0, 0.3)
      play(15)
      a.run = 6
      play(ticks, () => expect(a.body.onFloor).toBe(true))
      a.body.dropThrough = true
      play(20, () => expect(a.body.onFloor).toBe(false))
    }
  })

  const ways = [
    [4, 0],
    [-40, 0],
    [0, 4],
    [0, 60],
    [0, -60],
    [5, -9],
    [-5, 9],
  ]
  test.each(ways)('it rides a platform moving at (%d, %d), solid or one-way, also as its child', (x, y) => {
    for (const [values, isChild] of [
      [{}, false],
      [oneWay, false],
      [{}, true],
    ]) {
      const { world, box, drive, hero, play } = createStage()
      const platform = drive(box(-2, -0.2, 4, 0.2, values), 0, 0)
      const a = hero(0, 0)
      if (isChild) world.reparent(a.entity, platform.entity)
      play(20)
      const start = a.x
      Object.assign(platform, { x, y })
      play(30, () => expect(a.body.floor).toBe(platform.entity))
      expect([a.x - start, a.y]).toEqual([expect.closeTo(x / 2, 3), expect.closeTo(y / 2, 3)])
    }
  })

  test.each(ways)('riders side by side and stacked keep their places at (%d, %d)', (x, y) => {
    const { box, drive, hero, play, world } = createStage()
    const platform = drive(box(-3, -1, 6, 1), 0, 0)
    const places = [
      [0, 1],
      [0, 0],
      [1, 0],
      [-1, 0],
    ]
    const riders = places.map((place) => hero(...place))
    play(5)
    Object.assign(platform, { x, y })
    world.step(30)
    expect(riders.map((a) => [a.x - x / 2, a.y - y / 2])).toEqual(places.map((p) => p.map((n) => expect.closeTo(n, 3))))
  })

  test('it jumps off a platform that rises faster than its jump, and drops through one that sinks', () => {
    const { box, drive, hero, play } = createStage()
    const platforms = [drive(box(-2, -1, 4, 1), 0, 0), drive(box(8, -0.2, 4, 0.2, oneWay), 0, 0)]
    const [a, b] = [hero(0, 0), hero(10, 0)]
    play(2)
    platforms[0].y = 15
    platforms[1].y = -5
    play(5)
    a.jump(12)
    b.body.dropThrough = true
    play(18, () => expect([a.body.onFloor, b.body.onFloor]).toEqual([false, false]))
  })

  test('a rising one-way platform picks it up, and a sinking one passes it', () => {
    const { box, drive, hero, play } = createStage()
    box(-9, -1, 30, 1)
    drive(box(-2, -3.1, 4, 0.1, oneWay), 0, 20)
    drive(box(8, 3, 4, 0.1, oneWay), 0, -5)
    const [a, b] = [hero(0, 0), hero(10, 0)]
    play(60)
    expect([a.y, b.y]).toEqual([expect.closeTo(17, 3), expect.closeTo(0, 3)])
  })

  test.each([0.6, -0.6])('it stays on a platform that turns at %d', (spin) => {
    const { box, drive, hero, play } = createStage()
    const platform = drive(box(-4, -0.1, 8, 0.2), 0, 0)
    const a = hero(3, 0.1)
    play(2)
    platform.spin = spin
    play(50, () => expect(a.body.onFloor).toBe(true))
    expect(Math.abs(Math.hypot(a.x, a.y) - 3)).toBeLessThan(0.3)
  })

  test.each([3, 200])('a thin platform at speed %d pushes it', (speed) => {
    const { box, drive, hero, play } = createStage()
    box(-9, -1, 300, 1)
    drive(box(-1.01, 0, 0.01, 3), speed, 0)
    const a = hero(0, 0)
    play(60)
    expect(a.x).toBeCloseTo(speed - 0.5, 3)
  })

  test('a platform pushes a row of characters', () => {
    const { box, drive, hero, play } = createStage()
    box(-9, -1, 30, 1)
    drive(box(-2, 0, 1, 3), 3, 0)
    const row = [0, 2, 1].map((x) => hero(x, 0))
    play(120)
    // Pointed ones ride up on each other.
    if (shape === 'polygon') expect(Math.min(...row.map(({ x }) => x))).toBeCloseTo(5.5, 3)
    else expect(row.map(({ x }) => x)).toEqual([5.5, 7.5, 6.5].map((x) => expect.closeTo(x, 3)))
  })

  test.each([
    [2, 0],
    [50, 0],
    [0, -2],
    [0, -50],
    [3, -3],
  ])('crushed at (%d, %d), it stays in its cell', (x, y) => {
    const { box, drive, hero, play } = createStage()
    box(-2, -0.01, 4, 0.01)
    box(-2, 3, 4, 0.01)
    box(-2.01, 0, 0.01, 3)
    box(2, 0, 0.01, 3)
    drive(box(x ? -7 : -3, y ? 2 : -1, 6, 6), x, y)
    const a = hero(0, 0)
    play(200, () => expect(Math.abs(a.x) < 1.501 && a.y > -0.001 && a.y < 2.001).toBe(true))
  })

  test('a teleported platform carries and pushes nobody', () => {
    const { world, box, drive, hero, play, place } = createStage()
    const { entity } = drive(box(-1, -1, 2, 1), 0, 0)
    const [a, b] = [hero(0, 0), hero(5, -1)]
    b.climb = 0
    play(3)
    world.teleport(entity, place(10, -0.5))
    play(1)
    expect([a.x, a.body.onFloor, b.x]).toEqual([expect.closeTo(0, 6), false, expect.closeTo(5, 6)])
    expect(world.get(entity, Transform).position.x).toBe(place(10, 0)[0])
  })
})
