import {
  CharacterBody,
  Collider,
  distanceTo,
  Freeze,
  KinematicBody,
  MeshRenderer,
  NavAgent,
  NavLink,
  Presentation,
  RigidBody,
  Transform,
  Area,
  Joint,
} from 'playset/core'
import { describe, expect, test } from 'vitest'
import { near } from '../../collision/3d/stage.js'
import { box, stage, wallWithDoorway } from './stage.js'

describe.each([
  ['with no body', false],
  ['with a body', true],
])('an agent %s', (_, hasBody) => {
  test('climbs stairs to the storey above its start', async () => {
    const { world, agent, arrive } = stage()
    box(world, [6, 2.85, 0], [8, 0.3, 12])
    for (let n = 1; n <= 12; n++) box(world, [-2.8 + (n - 0.5) * 0.4, n / 8, 4], [0.4, n / 4, 2.5])
    const walker = agent([6, 0.02, -3], [6, 3, -3], {}, hasBody)
    expect(await arrive([walker])).toBeLessThan(400)
    expect(world.worldPosition(walker)).toEqual(near(6, 3, -3, 1))
  })

  test('passes another head on, in the open and in a corridor', async () => {
    const { world, agent, arrive } = stage()
    for (const z of [3.4, 6.6]) box(world, [0, 1, z], [14, 2, 0.4])
    const agents = [0, 5].flatMap((z) =>
      [1, -1].map((side) => agent([side * 5, 0.02, z], [-side * 5, 0, z], { radius: 0.4 }, hasBody)),
    )
    let least = Infinity
    const ticks = await arrive(agents, 600, () => {
      least = Math.min(least, distanceTo(world, agents[0], agents[1]), distanceTo(world, agents[2], agents[3]))
    })
    expect(ticks).toBeLessThan(150)
    expect(least).toBeGreaterThan(0.75)
  })

  test('files through a door in a crowd, which then comes to rest', async () => {
    const { world, agent } = stage()
    wallWithDoorway(world, 1.3)
    const crowd = Array.from({ length: 16 }, (_, n) =>
      agent([-3 - (n >> 2), 0.02, (n % 4) - 1.5], [7, 0, 0], { radius: 0.4 }, hasBody),
    )
    await world.ready()
    world.step(480)
    expect(crowd.filter((each) => world.worldPosition(each).x > 2)).toHaveLength(16)
    expect(crowd.filter((each) => Math.abs(world.get(each, NavAgent).velocity.x) > 0.5)).toEqual([])
  })

  test('gets through a door against others, and past one that idles in it', async () => {
    const { world, agent, arrive } = stage()
    wallWithDoorway(world, 1.3)
    agent([0, 0.02, 0], null, { radius: 0.4 }, hasBody)
    const crowd = [-2, 0, 2].flatMap((z) =>
      [1, -1].map((side) => agent([side * 4, 0.02, z], [-side * 7, 0, z], { radius: 0.4 }, hasBody)),
    )
    expect(await arrive(crowd, 900)).toBeLessThan(900)
  })

  test.each(['jump', 'ladder'] as const)('takes a %s, and a one-way one only one way', async (type) => {
    const { world, agent, arrive } = stage()
    box(world, [5, 1.5, 0], [6, 3, 6])
    const link = world.spawn([Transform, { position: [1.3, 0, 0] }], [NavLink, { type, to: [1.5, 3, 0] }])
    const walker = agent([-3, 0.02, 3], [6, 3, 1], {}, hasBody)
    const links = new Set<number>()
    expect(await arrive([walker], 300, () => links.add(world.get(walker, NavAgent).link))).toBeLessThan(200)
    expect([...links]).toEqual([0, link])
    expect(world.worldPosition(walker)).toEqual(near(6, 3, 1, 1))

    world.set(link, NavLink, { oneWay: true })
    world.set(walker, NavAgent, { destination: [-3, 0, 3] })
    expect(await arrive([walker], 90)).toBe(Infinity)
    expect(world.get(walker, NavAgent).reachable).toBe(false)
    world.set(link, NavLink, { oneWay: false })
    expect(await arrive([walker])).toBeLessThan(200)
  })
})

test.each([
  ['sphere', { shape: 'sphere', radius: 2 }, {}],
  ['capsule', { shape: 'capsule', radius: 2, height: 6 }, {}],
  ['hull', { shape: 'hull' }, { scale: 4 }],
  ['mesh', { shape: 'mesh' }, { scale: [-4, 4, 4] }],
] as const)('an agent goes round a %s, and keeps its height above the floor', async (_, collider, pose) => {
  const { world, agent, arrive } = stage(14)
  world.spawn(
    [Transform, { position: [0, 1, 0], ...pose }],
    [MeshRenderer, { shape: 'cylinder' }],
    [Collider, collider],
  )
  const walker = agent([-5, 0.5, 0], [5, 0, 0])
  let least = Infinity
  const ticks = await arrive([walker], 300, () => (least = Math.min(least, distanceTo(world, walker, [0, 0.5, 0]))))
  expect(ticks).toBeLessThan(150)
  expect(least).toBeGreaterThan(2.3)
  expect(world.worldPosition(walker)).toEqual(near(5, 0.5, 0, 1))
})

test('each agent takes only the ways that its width, height, step, slope and layers allow', async () => {
  const { world, agent } = stage(0)
  const lane = (z: number, obstruct: () => void, small: object, large: object): number[] => {
    box(world, [0, -0.5, z], [12, 1, 5])
    obstruct()
    return [small, large].map((values) => agent([-4, 0, z], [4, 0, z], { speed: 0, ...values }))
  }
  const pairs = [
    lane(0, () => [1, -1].map((side) => box(world, [0, 2, side * 1.7], [1, 4, 2])), {}, { radius: 0.8 }),
    lane(7, () => box(world, [0, 3, 7], [1, 2, 5]), {}, { height: 2.2 }),
    lane(14, () => box(world, [0, 0.2, 14], [2, 0.4, 5]), {}, { stepHeight: 0.3 }),
    lane(
      21,
      () => world.set(box(world, [0, 2, 21], [1, 4, 5]), Collider, { layer: 'ward' }),
      { blockedBy: ['default'] },
      {},
    ),
  ]
  box(world, [0, 0, 28], [12, 0.2, 5], [0, 0, 0.6])
  const climbers = [0.7, 0.5].map((maxSlope, n) => {
    const climber = agent([-3, -1.8, 27 + n * 2], [3, 2.2, 28], { speed: 0 }, true)
    world.set(climber, CharacterBody, { maxSlope })
    return climber
  })
  await world.ready()
  world.step()
  for (const pair of [...pairs, climbers])
    expect(pair.map((each) => world.get(each, NavAgent).reachable)).toEqual([true, false])
})

test.each(['destroyed', 'moved', 'slid'])('an agent waits at a door, and goes on once it is %s', async (how) => {
  const { world, agent, arrive } = stage()
  wallWithDoorway(world, 2)
  const door = box(world, [-0.65, 1.25, 0], [0.2, 2.4, 2])
  if (how === 'slid') world.add(door, KinematicBody)
  const walker = agent([-5, 0, 3], [5, 0, 0], { radius: 0.25 })
  expect(await arrive([walker], 90)).toBe(Infinity)
  expect(world.get(walker, NavAgent).reachable).toBe(false)
  expect(world.worldPosition(walker).x).toBeCloseTo(-1.05, 0)

  if (how === 'destroyed') world.destroy(door)
  if (how === 'moved') world.get(door, Transform).position.y = 4
  const slide = (): void => {
    if (how === 'slid') world.get(door, Transform).position.y += 0.05
  }
  expect(await arrive([walker], 300, slide)).toBeLessThan(200)
})

test('a door on a hinge is in the way until it swings open, and again once it has swung shut', async () => {
  const { world, agent, arrive, errors } = stage()
  wallWithDoorway(world, 2)
  const door = box(world, [-0.7, 1.3, 0], [0.15, 2.4, 2])
  world.add(door, RigidBody, { angularDamping: 2 })
  world.add(door, Joint, { type: 'hinge', anchor: [0, 0, 1], axis: [0, 1, 0] })
  const walker = agent([-5, 0.02, -3], [5, 0, 0], {}, true)
  expect(await arrive([walker], 30)).toBe(Infinity)
  expect(world.get(walker, NavAgent).reachable).toBe(false)
  world.set(walker, NavAgent, { speed: 0 })
  world.set(door, RigidBody, { angularVelocity: [0, 3, 0], velocity: [-3, 0, 0] })
  world.step(90)
  world.set(walker, NavAgent, { speed: 5 })
  expect(await arrive([walker])).toBeLessThan(200)
  world.set(walker, NavAgent, { destination: [-5, 0, 0], speed: 0 })
  for (let tick = 0; tick < 150; tick++) {
    const speed = Math.min(3, world.worldPosition(door).z * 9)
    world.set(door, RigidBody, { angularVelocity: [0, -speed * 4, 0], velocity: [0, 0, 0] })
    world.step()
  }
  expect(world.get(walker, NavAgent).reachable).toBe(false)
  expect(errors).toEqual([])
})

test.each([false, true])(
  'an agent crosses a height field, round what is too steep (with a body: %s)',
  async (hasBody) => {
    const { world, agent, arrive } = stage(0)
    const heightAt = (x: number, z: number): number =>
      Math.sin(x / 2) * 0.8 + (Math.abs(x) < 2 && Math.abs(z) < 4 ? 5 : 0)
    const heights = Array.from({ length: 21 }, (_, z) => Array.from({ length: 21 }, (_, x) => heightAt(x - 10, z - 10)))
    world.spawn([Collider, { shape: 'heightfield', size: [20, 1, 20], heights }])
    const walker = agent([-8, heightAt(-8, 0) + 0.1, 0], [8, heightAt(8, 0), 0], {}, hasBody)
    let error = 0
    const ticks = await arrive([walker], 400, () => {
      const { x, y } = world.worldPosition(walker)
      error = Math.max(error, Math.abs(y - heightAt(x, 9)))
    })
    expect(ticks).toBeLessThan(260)
    expect(error).toBeLessThan(0.2)
  },
)

test('a new level is followed at once, and a small change after a fixed count of ticks', async () => {
  const { world, agent } = stage()
  const walker = agent([-5, 0, 0], [5, 0, 0], { speed: 0 })
  const wayLength = (ticks: number): number => (world.step(ticks), world.get(walker, NavAgent).remainingDistance)
  await world.ready()
  expect(wayLength(1)).toBeCloseTo(10)
  box(world, [0, 1, 0], [1, 2, 8])
  expect(wayLength(16)).toBeCloseTo(10)
  expect(wayLength(1)).toBeGreaterThan(13)
  box(world, [0, -0.5, 0], [30, 1, 30])
  box(world, [0, 1, 0], [1, 2, 18])
  expect(wayLength(1)).toBeGreaterThan(21)
})

test('on ground of ten kilometres, agents set out at once, and one that is walled in knows it', async () => {
  const { world, agent, arrive } = stage(10_000)
  box(world, [0, 1, 0], [1, 2, 30])
  for (const side of [1, -1]) {
    box(world, [50 + side * 2, 1, 50], [1, 2, 5])
    box(world, [50, 1, 50 + side * 2], [5, 2, 1])
  }
  const [free, captive, visitor] = [
    agent([-9, 0, 0], [9, 0, 0], { speed: 20 }),
    agent([50, 0, 50], [0, 0, 40]),
    agent([40, 0, 50], [50, 0, 50]),
  ]
  expect(await arrive([free])).toBeLessThan(115)
  expect([captive, visitor].map((each) => world.get(each, NavAgent).reachable)).toEqual([false, false])
  expect(distanceTo(world, visitor, [50, 0, 50])).toBeLessThan(6)
})

test('an agent turns to where it goes, stops at its distance, is knocked back only as far as a wall, and freezes', async () => {
  const { world, agent, arrive } = stage()
  box(world, [0, 1, 0], [1, 2, 20])
  const walker = agent([-8, 0, 0], [-3, 0], { stopDistance: 1, turnSpeed: 9 })
  await arrive([walker])
  expect(world.worldPosition(walker)).toEqual(near(-4, 0, 0, 1))
  expect(world.get(walker, Transform).rotation.y).toBeCloseTo(Math.PI / 2, 1)
  world.set(walker, NavAgent, { knockback: [80, 0, 0], speed: 0 })
  world.resource(Freeze).active = true
  world.step(5)
  expect(world.worldPosition(walker).x).toBeCloseTo(-4, 1)
  world.resource(Freeze).active = false
  world.step(30)
  expect(world.worldPosition(walker)).toEqual(near(-1, 0, 0, 1))
})

test('agents that are only for show find their way, and change nothing', async () => {
  const hashes = []
  for (const isShown of [false, true]) {
    const { world, agent } = stage()
    box(world, [0, 1, 0], [1, 2, 6])
    agent([-5, 0, 0], [5, 0, 0])
    const ghost =
      isShown &&
      world.spawn(Presentation, [Transform, { position: [5, 0, 0] }], [NavAgent, { destination: [-5, 0, 0], speed: 6 }])
    await world.ready()
    world.step(180)
    if (ghost) expect(world.worldPosition(ghost)).toEqual(near(-5, 0, 0, 1))
    hashes.push(world.hash())
  }
  expect(hashes[0]).toBe(hashes[1])
})

test('invalid agents stand, with one error for the crowd', async () => {
  const { world, agent, errors } = stage(8)
  const agents = [0, 2].map((z) => agent([0, 0, z], [3, 0, 0], { height: -1 }))
  await world.ready()
  world.step(5)
  expect(errors).toEqual([
    expect.objectContaining({ code: 'INVALID_NAV_AGENT', message: expect.stringContaining('height -1') }),
  ])
  expect(agents.map((each) => world.worldPosition(each).x)).toEqual([0, 0])
})

test('where the ground has no collider, an agent goes round the walls at its own height', async () => {
  const { world, agent, arrive } = stage(0)
  box(world, [0, 0.5, 0], [3, 1, 6])
  const walker = agent([-5, 0.3, 0], [5, 0])
  expect(await arrive([walker])).toSatisfy((ticks: number) => ticks > 145 && ticks < 185)
  expect(world.worldPosition(walker)).toEqual(near(5, 0.3, 0, 1))
})

test('among 2D colliders nothing loads, and among 3D areas alone an agent stays on the plane', async () => {
  const { world, agent, arrive } = stage(0, { collisionPlane: 'xz' })
  const wall = world.spawn(Transform, Collider)
  const walker = agent([-3, 0, 0], [3, 0])
  world.step(5)
  expect(world.held).toBe(false)
  world.destroy(wall)
  world.spawn(Transform, Area, [Collider, { shape: 'sphere' }])
  expect(await arrive([walker])).toBeLessThan(90)
})
