import { describe, expect, test } from 'vitest'
import { Area, CharacterBody, CollisionEnter, KinematicBody, MeshRenderer, RigidBody, Transform } from 'playset/core'
import { near, stage } from './3d/stage.js'

async function scene(options) {
  const made = await stage({ gravity: [0, 0, 0], ...options })
  const { world } = made
  const enters = []
  world.on(CollisionEnter, (event) => enters.push(event))
  const drive = (entity, field, axis, speed) =>
    world.addSystem(({ dt }) => void (world.get(entity, Transform)[field][axis] += speed * dt))
  return { ...made, drive, enterOf: (entity) => enters.find((event) => event.entity === entity) }
}

describe.each([
  ['rect', 'circle'],
  ['box', 'sphere'],
])('with a %s and a %s', (flat, round) => {
  describe.each([flat, round])('a %s', (shape) => {
    test.each(['character', 'kinematic', 'area', 'swept'])('as a %s tells where and how fast it met', async (kind) => {
      const { put, drive, run, enterOf } = await scene()
      const wall = put('', [3.5, 0, 0], { shape: flat, size: [1, 20, 20] })
      const body = {
        character: [CharacterBody, { velocity: [6, 0, 0] }],
        kinematic: KinematicBody,
        area: Area,
        swept: [Area, { swept: true }],
      }[kind]
      const mover = put('', [0.03, 2, 1], { shape }, body)
      const speed = kind === 'swept' ? 600 : 6
      if (kind !== 'character') drive(mover, 'position', 'x', speed)
      run(40)
      const { point, relativeVelocity, impulse } = enterOf(mover)
      expect([point, relativeVelocity, impulse]).toEqual([near(3, 2, 1, 1), near(speed, 0, 0), 0])
      expect(enterOf(wall)).toMatchObject({ point, relativeVelocity: near(-speed, 0, 0) })
    })
  })

  test('a character that bounces is told of each wall, where it met it, and loses no distance', async () => {
    const { world, put, run, at, enterOf } = await scene()
    for (const side of [1, -1]) put('wall', [side * 3.5, 0, 0], { shape: flat, size: [1, 200, 20], mask: [] })
    const ball = put('ball', [0, 0, 0], { shape: round }, [CharacterBody, { restitution: 1, velocity: [47, 4.7, 0] }])
    run(4)
    const saved = world.snapshot()
    expect(enterOf(ball)).toMatchObject({ point: near(3, 0.25, 0, 1), normal: near(-1, 0, 0) })
    const events = run(56)
    expect(events.filter((event) => event === '+ball>wall')).toHaveLength(8)
    expect(at(ball)).toEqual(near(-2, 4.7, 0, 0))
    world.restore(saved)
    expect(run(56)).toEqual(events)
  })

  test('two characters count with both their velocities', async () => {
    const { put, run, enterOf } = await scene()
    const [left] = [-1, 1].map((side) =>
      put('', [side * 2, 0, 0], { shape: round }, [CharacterBody, { velocity: [-side * 4, 0, 0] }]),
    )
    run(40)
    expect(enterOf(left)).toMatchObject({ point: near(0, 0, 0, 1), relativeVelocity: near(8, 0, 0) })
  })

  test('a turning bat counts with its speed at the point', async () => {
    const { put, drive, run, enterOf } = await scene()
    const bat = put('', { rotation: [0, 0, -0.5] }, { shape: flat, size: [8, 0.2, 1] }, KinematicBody)
    put('', [3, 0.6, 0], { shape: round }, Area)
    drive(bat, 'rotation', 'z', 1)
    run(40)
    expect(enterOf(bat).relativeVelocity).toEqual(near(0, 3, 0, 0))
  })
})

test('on the xz plane, the point and the velocity are in world space', async () => {
  const { put, run, enterOf } = await scene({ collisionPlane: 'xz' })
  put('', [0, 9, 3.5], { shape: 'rect', size: [20, 1, 1] })
  const hero = put('', [1, 2, 0], { shape: 'circle' }, [CharacterBody, { velocity: [0, 0, 6] }])
  run(40)
  expect(enterOf(hero)).toMatchObject({ point: near(1, 2, 3), relativeVelocity: near(0, 0, 6) })
})

describe.each(['box', 'sphere'])('a rigid %s', (shape) => {
  describe.each(['box', 'mesh'])('on a %s', (ground) => {
    test.each([
      [0.5, 0],
      [5, 0],
      [5, 0.5],
      [100, 0],
    ])('at %d with a restitution of %d has the impulse that stops it', async (speed, restitution) => {
      const { put, run, enterOf } = await scene()
      const floor = put('', { position: [0, -0.5, 0], scale: [20, 1, 20] }, { shape: ground }, MeshRenderer)
      const body = put('', [2, 1.03, -1], { shape }, [RigidBody, { mass: 3, restitution, velocity: [0, -speed, 0] }])
      run(80)
      const { point, relativeVelocity, impulse } = enterOf(body)
      expect([point, relativeVelocity]).toEqual([near(2, 0, -1, 1), near(0, -speed, 0)])
      expect(impulse / (3 * speed * (1 + restitution))).toBeCloseTo(1, 1)
      expect(enterOf(floor).impulse).toBe(impulse)
    })
  })

  test.each([RigidBody, CharacterBody])('that strikes another body shares the impulse by mass', async (other) => {
    const { put, run, enterOf } = await scene()
    put('', [2.03, 0, 0], { shape: 'box' }, [other, { mass: 6 }])
    const body = put('', [0, 0, 0], { shape }, [RigidBody, { mass: 3, restitution: 1, velocity: [9, 0, 0] }])
    run(20)
    expect(enterOf(body)).toMatchObject({ relativeVelocity: near(9, 0, 0), impulse: expect.closeTo(36, -0.5) })
  })

  test('meets the areas that it passes within a tick, nearest first, and none that a teleport skips', async () => {
    const { world, put, run, enterOf } = await scene()
    for (const x of [-1, 4, 2, 9]) put(`${x}`, [x, 0, 0], { size: [0.01, 4, 4], mask: [] }, Area)
    put('wall', [7, 0, 0], { size: [0.1, 4, 4], mask: [] })
    const body = put('shot', [0, 0, 0], { shape, radius: 0.1, size: 0.2 }, [RigidBody, { velocity: [390, 0, 0] }])
    expect(run()).toEqual(['+shot>2', '+shot>4'])
    expect(enterOf(body)).toMatchObject({ point: near(2, 0, 0, 0), relativeVelocity: near(390, 0, 0), impulse: 0 })
    expect(new Set(run(2))).toEqual(new Set(['+shot>wall', '-shot>2', '-shot>4']))
    world.teleport(body, [-5, 0, 0])
    expect(run(3)).toEqual(['-shot>wall'])
  })
})

test('the spin of a rigid body counts at the point', async () => {
  const { put, floor, run, enterOf } = await scene()
  floor()
  const ball = put('', [0, 1, 0], { shape: 'sphere' }, [
    RigidBody,
    { velocity: [0, -3, 0], angularVelocity: [0, 0, 4] },
  ])
  run(20)
  expect(enterOf(ball).relativeVelocity).toEqual(near(2, -3, 0, 0))
})
