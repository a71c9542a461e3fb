import {
  CharacterBody,
  Collider,
  CollisionEnter,
  CollisionExit,
  createWorld,
  overlap,
  raycast,
  Transform,
} from 'playset/core'
import { expect, test } from 'vitest'
import { describeStages } from './character-stage.js'

/** The solids that a character overlaps when it is shrunk by a hair. */
function touchedBy(world, entity, shrink) {
  const { shape, size, radius, points } = world.get(entity, Collider)
  const query = { shape, size: [size.x * shrink, size.y * shrink, 1], radius: radius * shrink }
  const found = overlap(world, {
    ...query,
    points: points.map(([x, y]) => [x * shrink, y * shrink]),
    position: world.worldPosition(entity),
  })
  return found.filter((other) => other !== entity && !world.get(other, Collider).oneWay)
}

function playRandomLevel(stage, seed, pass) {
  const { world, box, polygon, disc, drive, hero, place } = stage
  const between = (low, high) => low + world.random() * (high - low)
  const whole = (low, high) => Math.floor(between(low, high))
  box(-9, -0.01, 18, 0.01)
  box(-9, 12, 18, 0.01)
  box(-9.01, 0, 0.01, 12)
  box(9, 0, 0.01, 12)
  for (let i = 0; i < 6; i++) {
    box(whole(-9, 8), whole(0, 7), whole(1, 3), 1, { oneWay: i < 2 })
    polygon(whole(-7, 7), whole(0, 6), [
      [0, 0],
      [between(-3, 3), 0.01],
      [between(-1, 1), between(1, 3)],
    ])
    if (i < 3) disc(between(-9, 9), between(0, 7), between(0.1, 1.5))
  }
  const platforms = seed % 2 ? [0, 1].map(() => drive(box(between(-8, 5), between(0, 6), 3, 0.3), 0, 0)) : []
  const heroes = [-6, -2, 2, 6].map((x, i) => hero(x, 10, { topDown: i === 3 }))
  const faults = []
  world.addSystem(() => {
    for (const a of heroes) {
      const isInRoom = Math.abs(a.x) < 8.501 && a.y > -0.001 && a.y < 11.001
      // Only a platform can crush it into something.
      const isInside = platforms.length === 0 && touchedBy(world, a.entity, 0.9995).length > 0
      if (!isInRoom || isInside) faults.push({ seed, tick: world.tick, x: a.x, y: a.y, isInside })
      if (world.random() < 0.1) a.run = whole(-2, 3) * (world.random() < 0.1 ? 100 : 4)
      if (world.random() < 0.04) a.jump(between(-30, 30))
      a.body.dropThrough = world.random() < 0.02
    }
    if (world.tick % 20 > 0) return
    for (const platform of platforms)
      Object.assign(platform, { x: between(-8, 8), y: between(-8, 8), spin: between(-2, 2) })
  })
  while (world.tick < 200) pass(world, () => raycast(world, { origin: place(0, 5), direction: [1, 1, 0] }))
  return { faults, ends: heroes.map(({ x, y }) => [x, y]) }
}

describeStages((createStage) => {
  test('characters block each other head-on, in a queue and stacked, and keep still', () => {
    const { box, hero, play } = createStage()
    box(-9, -1, 50, 1)
    box(20, 0, 1, 5)
    const heroes = [hero(-2, 0), hero(2, 0), hero(15, 0), hero(18, 0), hero(16.5, 0), hero(30, 2), hero(30, 0.5)]
    for (const [i, run] of [5, -5, 5, 5, 5].entries()) heroes[i].run = run
    play(60)
    const places = heroes.map(({ x, y }) => [x, y].map((n) => expect.closeTo(n, 4)))
    play(10, () => expect(heroes.map(({ x, y }) => [x, y])).toEqual(places))
    expect(heroes[1].x - heroes[0].x).toBeCloseTo(1, 3)
    expect(heroes.slice(2, 5).map(({ x }) => x)).toEqual([17.5, 19.5, 18.5].map((x) => expect.closeTo(x, 3)))
    expect(heroes[5].body.floor).toBe(heroes[6].entity)
  })

  test.each([false, true])('a crowd on one point spreads out inside its room, with topDown %s', (topDown) => {
    const { world, box, hero, play } = createStage()
    box(-20, -0.1, 40, 0.1)
    box(-20, 4, 40, 0.1)
    const crowd = Array.from({ length: 20 }, () => hero(0, 0, { topDown }))
    if (topDown) for (const a of crowd) a.climb = 0
    play(30)
    expect(crowd.flatMap(({ entity }) => touchedBy(world, entity, 0.999))).toEqual([])
    expect(crowd.filter(({ y }) => y < -0.001 || y > 3.001)).toEqual([])
  })

  test('blockedBy picks what stops it, and defaults to its mask', () => {
    const { box, hero, play } = createStage()
    box(-9, -1, 20, 1, { layer: 'glass' })
    box(-9, -3, 20, 1, { layer: 'rock' })
    const heroes = [hero(0, 0), hero(2, 0, { blockedBy: ['rock'] }), hero(4, 0, {}, { mask: ['rock'] })]
    play(40)
    expect(heroes.map(({ y }) => y)).toEqual([0, -2, -2].map((y) => expect.closeTo(y, 4)))
  })

  test.each([0, 1])('standing, walking and chasing give one enter and one exit, with the chaser at %d', (first) => {
    const { world, box, hero, play } = createStage()
    const ground = box(-9, -1, 40, 1)
    const heroes = first ? [hero(2, 0.2), hero(0, 0.2)] : [hero(0, 0.2), hero(2, 0.2)]
    const [chaser, prey] = first ? heroes.toReversed() : heroes
    const heard = []
    world.on(CollisionEnter, ({ entity, other }) => entity === chaser.entity && heard.push(other))
    world.on(CollisionExit, ({ entity, other }) => entity === chaser.entity && heard.push(-other))
    play(20)
    chaser.run = 6
    prey.run = 2
    play(90)
    chaser.run = 0
    play(5)
    chaser.jump(15)
    play(5)
    expect(heard).toEqual([ground, prey.entity, -prey.entity, -ground])
  })

  test('in random levels it stays in the room and out of solids', () => {
    for (let seed = 0; seed < 6; seed++) {
      expect(playRandomLevel(createStage({ seed }), seed, (world) => world.step()).faults.slice(0, 1)).toEqual([])
    }
  })

  test('frame rate, queries and unrelated colliders change nothing', () => {
    const plain = playRandomLevel(createStage({ seed: 7 }), 7, (world) => world.step())
    const busy = createStage({ seed: 7 })
    busy.tiles(40, 0, 10, 10)
    const { ends } = playRandomLevel(busy, 7, (world, query) => {
      query()
      world.advance(world.tick < 150 ? 1 / 23 : 1 / 144)
    })
    expect(ends).toEqual(plain.ends)
  })
})

test('a wall that is added, moved or destroyed beside it counts at once', () => {
  const world = createWorld()
  const hero = world.spawn(CharacterBody, Collider)
  const push = () => {
    world.get(hero, CharacterBody).velocity.x = 12
    world.step()
    return world.worldPosition(hero).x
  }
  expect(push()).toBeCloseTo(0.2)
  const wall = world.spawn([Transform, { position: [1.3, 0, 0] }], Collider)
  expect(push()).toBeCloseTo(0.3)
  world.get(wall, Transform).position.x = 1.4
  expect(push()).toBeCloseTo(0.4)
  world.destroy(wall)
  expect(push()).toBeCloseTo(0.6)
})

test('on the xz plane every contact is a wall, and y is free', () => {
  const world = createWorld({ collisionPlane: 'xz' })
  world.spawn([Transform, { position: [0, 0, -2] }], [Collider, { size: [20, 1, 1] }])
  const hero = world.spawn([CharacterBody, { velocity: [1, 2, -3] }], [Collider, { shape: 'circle' }])
  world.step(20)
  world.get(hero, CharacterBody).velocity.z = -3
  world.step()
  expect(world.get(hero, CharacterBody)).toMatchObject({
    onWall: true,
    onFloor: false,
    wallNormal: { x: 0, y: 0, z: 1 },
  })
  expect(world.worldPosition(hero)).toEqual({ x: expect.closeTo(0.35), y: expect.closeTo(0.7), z: expect.closeTo(-1) })
})

test('under a turned and scaled parent it moves in world space', () => {
  const world = createWorld()
  world.spawn([Transform, { position: [0, -3.5, 0] }], [Collider, { size: [20, 1, 1] }])
  const parent = world.spawn([Transform, { rotation: [0, 0, 1], scale: 2 }])
  const hero = world.spawnChild(parent, [CharacterBody, { velocity: [3, -9, 0] }], [Collider, { shape: 'circle' }])
  world.step(60)
  expect(world.worldPosition(hero)).toMatchObject({ x: expect.closeTo(3, 4), y: expect.closeTo(-2, 4) })
})

test('each of several colliders stops it, and with none it moves freely', () => {
  const world = createWorld()
  world.spawn([Transform, { position: [0, -2.5, 0] }], [Collider, { size: [20, 1, 1] }])
  world.spawn([Transform, { position: [4, 0, 0] }], Collider)
  const hero = world.spawn([CharacterBody, { velocity: [6, -30, 0] }], Collider)
  world.spawnChild(hero, [Transform, { position: [0, 1.5, 0] }], [Collider, { shape: 'circle' }])
  const ghost = world.spawn([CharacterBody, { velocity: [6, -30, 0] }])
  world.step(60)
  expect(world.worldPosition(hero)).toMatchObject({ x: expect.closeTo(3, 4), y: expect.closeTo(-1.5, 4) })
  expect(world.worldPosition(ghost)).toMatchObject({ x: expect.closeTo(6), y: expect.closeTo(-30) })
})
