import { expect, test } from 'vitest'
import { describeStages } from './character-stage.js'

const ramp = (width, height) => [
  [0, 0],
  [width, 0],
  [width, height],
]

describeStages((createStage) => {
  test.each([10, 1e3, 1e7])('a thin wall stops it at speed %d', (speed) => {
    const { box, hero, play } = createStage()
    box(3, -50, 0.001, 100)
    const a = hero(0, 0)
    a.run = speed
    play(30)
    expect(a.x).toBeCloseTo(2.5, 4)
    expect(a.body).toMatchObject({ onWall: true, onFloor: false, wallNormal: { x: -1, y: 0 }, velocity: { x: 0 } })
  })

  test.each([
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ])('it slides over the seams of a surface towards (%d, %d)', (x, y) => {
    for (const speed of [6, -6, 0.5, -0.5]) {
      const { tiles, hero, play } = createStage()
      if (x) tiles(x > 0 ? 0.5 : -1.5, -5.5, 1, 12)
      else tiles(-6, y > 0 ? 1 : -1, 12, 1)
      const a = hero(0, 0, { topDown: x !== 0 })
      a.run = x ? x * 3 : speed
      a.climb = x ? speed : y * 3
      play(40)
      expect(a.x).toBeCloseTo(x ? 0 : (speed * 40) / 60, 3)
      expect(a.y).toBeCloseTo(x ? (speed * 40) / 60 : 0, 3)
    }
  })

  test('it runs along a corridor, and falls down a shaft, of exactly its size', () => {
    const { tiles, hero, play, gravity } = createStage()
    tiles(-1, -1, 9, 1)
    tiles(-1, 1, 9, 1)
    tiles(20, -12, 1, 14)
    tiles(22, -12, 1, 14)
    const [a, b] = [hero(0, 0), hero(21.5, 0)]
    a.run = b.run = 6
    play(30)
    expect(a.x).toBeCloseTo(3, 3)
    expect(b.y).toBeCloseTo((-gravity * 465) / 3600, 3)
  })

  test('it lands on a seam and stands there', () => {
    const { tiles, hero, play } = createStage()
    tiles(-2, -1, 4, 1)
    const a = hero(0, 1, { maxSlope: 0.3 })
    play(40)
    expect([a.x, a.y]).toEqual([expect.closeTo(0, 4), expect.closeTo(0, 4)])
    expect(a.body).toMatchObject({ onFloor: true, onWall: false, floorNormal: { x: 0, y: 1 }, velocity: { y: 0 } })
  })

  test.each([1, 0.5])('it keeps its pace and its footing over a tiled hill of gradient %d', (rise) => {
    for (const speed of [1.5, -1.5, 7.5, -7.5, 30]) {
      const { tiles, box, polygon, hero, play } = createStage()
      tiles(-6, -1, 12, 1)
      for (let i = 0; i < 3; i++) {
        polygon(i - 3, i * rise, ramp(1, rise))
        polygon(3 - i, i * rise, ramp(-1, rise))
        if (i > 0) box(i - 3, (i - 1) * rise, 6 - i * 2, rise)
      }
      const start = -5 * Math.sign(speed)
      const a = hero(start, 0)
      play(1)
      a.run = speed
      const slips = []
      play(600 / Math.abs(speed), (tick) => {
        const isSteady = Math.abs(a.x - start - (speed * (tick + 1)) / 60) < 1e-3
        if (!isSteady || !a.body.onFloor || a.body.onWall) slips.push([speed, tick, a.x, a.body.onFloor])
      })
      expect(slips.slice(0, 1)).toEqual([])
    }
  })

  test('it rests on a slope, and stays on the floor through a valley', () => {
    const { polygon, hero, play } = createStage()
    polygon(0, 0, [
      [-6, 4],
      [0, 0],
      [6, 4],
      [6, -1],
      [-6, -1],
    ])
    const a = hero(-4, 3.5)
    play(60)
    expect(a.x).toBeCloseTo(-4, 6)
    expect(a.body.floorNormal.x).toBeCloseTo(4 / Math.hypot(4, 6))
    a.run = 8
    play(60, () => expect(a.body.onFloor).toBe(true))
    expect(a.x).toBeCloseTo(4, 3)
  })

  test.each([0, 5])('it speeds down a slope that is too steep, pushing at %d, and is still at its foot', (run) => {
    const { box, polygon, hero, play } = createStage()
    box(-9, -1, 20, 1)
    for (let i = 0; i < 6; i++)
      polygon(i / 2, i, [
        [0, 0],
        [4, 0],
        [4, 1],
        [0.5, 1],
      ])
    const a = hero(1.5, 4.5)
    a.run = run
    play(55)
    const { x } = a
    expect(a.y).toBeCloseTo(0, 4)
    play(20, () => expect([a.x, a.y, a.body.onFloor]).toEqual([expect.closeTo(x, 4), expect.closeTo(0, 4), true]))
  })

  test.each([0, 4, -4])('it is still in a steep V, pushing at %d, and can jump out', (run) => {
    const { polygon, hero, play } = createStage()
    polygon(0, 0, ramp(3, 6))
    polygon(0, 0, ramp(-3, 6))
    const a = hero(0.4, 3)
    a.run = run
    play(60)
    const { y } = a
    play(10, () => expect([a.x, a.y, a.body.onFloor]).toEqual([expect.closeTo(0, 4), expect.closeTo(y, 4), true]))
    a.jump(12)
    play(5)
    expect(a.y).toBeGreaterThan(y + 0.6)
  })

  test.each([true, false])('it is still against a wall on a slope, with snapToFloor %s', (snapToFloor) => {
    const { box, polygon, hero, play } = createStage()
    polygon(0, 0, ramp(8, 4))
    box(4, 0, 1, 9)
    const a = hero(2, 1.5, { snapToFloor })
    a.run = 6
    play(40)
    const { y } = a
    play(10, () => expect([a.y, a.body.onFloor, a.body.onWall]).toEqual([expect.closeTo(y, 4), true, true]))
  })

  test('it is still under a ceiling that slopes down to the floor', () => {
    const { box, polygon, hero, play } = createStage()
    box(-9, -1, 20, 1)
    polygon(0, 3, ramp(6, -3))
    const a = hero(0, 0)
    a.run = 6
    play(60)
    const { x } = a
    play(10, () => expect([a.x, a.body.onFloor]).toEqual([expect.closeTo(x, 4), true]))
  })

  test('a jump uphill has its full height, and a ceiling ends one', () => {
    const { box, polygon, hero, play, gravity } = createStage()
    polygon(0, 0, ramp(20, 10))
    box(30, -1, 4, 1)
    box(30, 1.5, 4, 1)
    const [a, b] = [hero(2, 1.5), hero(32, 0)]
    a.run = 6
    play(30)
    const { y } = a
    a.jump(14)
    b.jump(14)
    play(3, () => expect(a.body.onFloor).toBe(false))
    expect(a.y - y).toBeCloseTo(0.7 - (gravity * 6) / 3600, 4)
    expect(b.body).toMatchObject({ onCeiling: true, ceilingNormal: { x: 0, y: -1 }, velocity: { y: 0 } })
  })

  test('it falls off a ledge rather than snapping down, and leaves a slope with snapToFloor off', () => {
    const { box, polygon, hero, play } = createStage()
    box(-3, 0, 3, 1)
    box(-3, -1, 20, 1)
    polygon(50, 0, ramp(-10, 8))
    const [a, b] = [hero(-1, 1), hero(42, 7, { snapToFloor: false })]
    play(30)
    a.run = b.run = 10
    play(1)
    expect(b.body.onFloor).toBe(false)
    let airborne = 0
    play(40, () => (airborne += Number(!a.body.onFloor)))
    expect(airborne).toBeGreaterThan(5)
    expect(a.y).toBeCloseTo(0, 4)
  })

  test('seen from above, it slides round a pillar, and is still in an obtuse corner', () => {
    const { disc, polygon, hero, play } = createStage()
    disc(3, 0.9, 1)
    polygon(20, 0, [
      [-6, -3],
      [0, 0],
      [6, -3],
      [6, 2],
      [-6, 2],
    ])
    const [a, b] = [hero(0, -1, { topDown: true }), hero(19, -3, { topDown: true })]
    Object.assign(a, { run: 5, climb: 0 })
    Object.assign(b, { run: 0.5, climb: 5 })
    play(90, () => expect(a.body.onFloor || a.body.onCeiling).toBe(false))
    expect(a.x).toBeGreaterThan(5)
    const { x } = b
    play(9, () => expect(b.x).toBeCloseTo(x, 4))
    expect(b.body).toMatchObject({ onWall: true, onCeiling: false, velocity: { x: 0, y: 0 } })
  })

  test('it is pushed out of one shape, a corner, and deep tiles', () => {
    const { box, tiles, hero, play } = createStage()
    box(-3, -1, 6, 1)
    tiles(10, -1, 4, 1)
    tiles(13, 0, 1, 3)
    tiles(20, -6, 12, 9)
    const heroes = [hero(0, -0.3), hero(12.7, -0.2), hero(26.2, -0.1)]
    play(2)
    expect(heroes.map(({ y }) => y)).toEqual([0, 0, 3].map((y) => expect.closeTo(y, 2)))
    expect(heroes[1].x).toBeLessThan(12.501)
  })
})
