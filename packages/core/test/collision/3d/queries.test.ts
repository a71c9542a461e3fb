import {
  Area,
  Collider,
  CollisionEnter,
  CollisionExit,
  KinematicBody,
  overlap,
  raycast,
  RigidBody,
  shapeCast,
  StaticBody,
  Transform,
} from 'playset/core'
import { expect, test } from 'vitest'
import { near, stage } from './stage.js'

const DOWN = [0, -1, 0]

test.each([StaticBody, Area, KinematicBody, RigidBody])(
  'queries see a spawn, a move and a removal before any step',
  async (body) => {
    const { world, put, run, move } = await stage({ gravity: [0, 0, 0] })
    const seenAt = (x) => [
      raycast(world, { origin: [x, 5, 0], direction: DOWN })?.entity,
      shapeCast(world, { shape: 'capsule', origin: [x, 5, 0], direction: DOWN })?.entity,
      overlap(world, { shape: 'sphere', position: [x, 0, 0] })[0],
    ]
    const crate = put('', [0, 0, 0], {}, body)
    const [all, none] = [Array(3).fill(crate), Array(3).fill(undefined)]
    expect(seenAt(0)).toEqual(all)
    run()
    move(crate, [20, 0, 0])
    expect([seenAt(0), seenAt(20)]).toEqual([none, all])
    run()
    expect([seenAt(0), seenAt(20)]).toEqual([none, all])
    world.destroy(crate)
    expect(seenAt(20)).toEqual(none)
  },
)

test.each([0, 1])('a hit has its point, normal and distance, after %d ticks', async (ticks) => {
  const { world, put, run } = await stage()
  const entity = put(
    '',
    { position: [10, 0, 0], rotation: [0, 0, Math.PI / 2], scale: [2, 1, 1] },
    { offset: [1, 0, 0] },
  )
  run(ticks)
  const hit = { entity, point: near(10, 3, 0), normal: near(0, 1, 0) }
  const from = { origin: [10, 9, 0], direction: DOWN }
  expect(raycast(world, from)).toEqual({ ...hit, distance: expect.closeTo(6, 3) })
  expect(shapeCast(world, { ...from, shape: 'sphere' })).toEqual({ ...hit, distance: expect.closeTo(5.5, 3) })
  for (const filter of [{ distance: 5.9 }, { exclude: entity }, { mask: ['other'] }])
    expect(raycast(world, { ...from, ...filter })).toBeUndefined()
  const inside = { origin: [10, 2, 0], direction: [1, 0, 0] }
  expect(raycast(world, inside)).toMatchObject({ distance: 0, normal: near(-1, 0, 0) })
  expect(shapeCast(world, { ...inside, shape: 'box' })).toMatchObject({ distance: 0, normal: near(-1, 0, 0) })
})

test.each(['box', 'sphere'])('a %s that slides along a floor does not meet it', async (shape) => {
  const { world, floor, put, run } = await stage()
  floor()
  const wall = put('', [20, 0, 0], { size: 4 })
  run()
  expect(shapeCast(world, { shape, origin: [0, 0.5, 0], direction: [1, 0, 0] })).toMatchObject({
    entity: wall,
    distance: expect.closeTo(17.5, 2),
  })
})

test.each([1, 2, 3])('pairs, rays and overlaps equal brute force under churn, with seed %d', async (seed) => {
  const { world, put, at, move } = await stage({ seed, gravity: [0, 0, 0] })
  const pick = (list) => list[Math.floor(world.random() * list.length)]
  const spot = () => [0, 0, 0].map(() => world.random() * 12 - 6)
  const offset = (entity, [x, y, z]) => [at(entity).x - x, at(entity).y - y, at(entity).z - z]
  const balls = new Map()
  const told = new Set()
  world.on(CollisionEnter, ({ entity, other }) => expect(told.size + 1).toBe(told.add(`${entity} ${other}`).size))
  world.on(CollisionExit, ({ entity, other }) => expect(told.delete(`${entity} ${other}`)).toBe(true))
  let pairCount = 0

  for (let tick = 0; tick < 60; tick++) {
    while (balls.size < 40) {
      const [radius, body] = [0.4 + world.random(), pick([StaticBody, Area, Area, KinematicBody, RigidBody])]
      const values = body === RigidBody ? { velocity: spot() } : {}
      balls.set(put('', spot(), { shape: 'sphere', radius }, [body, values]), { radius, body })
    }
    const gone = pick([...balls.keys()])
    world.destroy(gone)
    balls.delete(gone)
    for (let i = 0; i < 5; i++) move(pick([...balls.keys()]), spot())
    const starts = new Map(Array.from(balls.keys(), (entity) => [entity, Object.values(at(entity))]))
    const wasFlung = (entity) => Math.hypot(...offset(entity, starts.get(entity))) > balls.get(entity).radius
    if (tick % 2) world.step()

    const [origin, toward] = [spot(), spot()]
    const direction = toward.map((part) => part / Math.hypot(...toward))
    const reach = (extra) =>
      Math.min(
        ...Array.from(balls, ([entity, { radius }]) => {
          const to = offset(entity, origin)
          const along = to.reduce((sum, part, i) => sum + part * direction[i], 0)
          const half = Math.sqrt((radius + extra) ** 2 - Math.hypot(...to) ** 2 + along ** 2)
          return along + half >= 0 ? Math.max(0, along - half) : Infinity
        }),
      )
    expect(raycast(world, { origin, direction })?.distance ?? Infinity).toBeCloseTo(reach(0), 2)
    expect(shapeCast(world, { shape: 'sphere', origin, direction })?.distance ?? Infinity).toBeCloseTo(reach(0.5), 2)
    expect(overlap(world, { shape: 'sphere', radius: 3, position: origin })).toEqual(
      [...balls.keys()].filter((entity) => Math.hypot(...offset(entity, origin)) < 3.0001 + balls.get(entity).radius),
    )
    if (tick % 2 === 0) continue

    for (const [a, first] of balls) {
      for (const [b, second] of balls) {
        const bodies = [first.body, second.body]
        // What the solver pushes apart is a tick behind.
        if (a === b || (bodies.includes(RigidBody) && !bodies.includes(Area))) continue
        const gap = Math.hypot(...offset(a, Object.values(at(b)))) - first.radius - second.radius
        if (Math.abs(gap) < 0.002) continue
        const touches = gap < 0 && bodies.some((body) => body !== StaticBody)
        // A fast rigid body is also told of the areas that it has passed.
        if (!touches && (wasFlung(a) || wasFlung(b))) continue
        if (told.has(`${a} ${b}`) !== touches) expect.fail(`${a} and ${b} are ${gap} apart at tick ${tick}`)
        pairCount += Number(touches)
      }
    }
  }
  expect(pairCount).toBeGreaterThan(100)
  for (const entity of balls.keys()) world.destroy(entity)
  world.step()
  expect(told.size).toBe(0)
})

test.each([
  [{}, { shape: 'sphere', radius: -1 }, 'radius -1'],
  [{}, { size: [1, 0, 1] }, 'size (1, 0, 1)'],
  [{}, { size: Infinity }, 'in size'],
  [{}, { shape: 'capsule', height: 0.5 }, 'height 0.5'],
  [{}, { shape: 'hull' }, 'Add a MeshRenderer'],
  [{ position: [NaN, 0, 0] }, {}, 'is at (NaN'],
  [{ rotation: [NaN, 0, 0] }, {}, 'rotation or scale'],
])('%o with %o gets one error that names the entity, until it is put right', async (pose, collider, words) => {
  const { world, put, run, errors } = await stage()
  const entity = put('', pose, collider, RigidBody)
  world.setName(entity, 'odd')
  run(3)
  expect(errors).toMatchObject([{ code: 'INVALID_COLLIDER', entity, message: expect.stringContaining(words) }])
  world.set(entity, Transform, { position: 0, rotation: 0 })
  world.set(entity, Collider, { shape: 'box', size: 1 })
  run()
  expect(overlap(world, { shape: 'box' })).toEqual([entity])
})
