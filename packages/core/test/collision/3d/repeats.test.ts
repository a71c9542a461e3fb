import { expect, test } from 'vitest'
import { quaternionFromEuler, RigidBody, Transform } from 'playset/core'
import { stage } from './stage.js'

test.each(['x', 'y', 'z'])("adding to a rigid body's rotation.%s turns it round and round", async (axis) => {
  const { world, put, run } = await stage({ gravity: [0, 0, 0] })
  const [still, child] = [0, 5].map((x) => put('', [x, 0, 0], {}, RigidBody))
  world.reparent(child, world.spawn([Transform, { position: [0, 9, 0] }]))
  // Physics turns this one too, so its angles come from a quaternion in each tick.
  const spinning = put('', [9, 0, 0], {}, [RigidBody, { angularVelocity: { [axis]: 1 } }])
  world.addSystem(({ dt }) => {
    for (const entity of [still, child, spinning]) world.get(entity, Transform).rotation[axis] += 2 * dt
  })
  run(240)
  const [first, second, third] = [still, child, spinning].map((entity) => world.get(entity, Transform).rotation[axis])
  expect([first, second, third]).toEqual([8, 8, 12 - 4 * Math.PI].map((angle) => expect.closeTo(angle, 2)))
})

test('the angles that are read from any quaternion give it back', async () => {
  const { world } = await stage()
  const transform = world.get(world.spawn(), Transform)
  for (let i = 0; i < 300; i++) {
    const [x, y, z] = [0, 0, 0].map(() => world.random() * 8 - 4)
    const given = quaternionFromEuler({ x, y, z })
    transform.quaternion = given
    const back = quaternionFromEuler(transform.rotation)
    expect(Math.abs(given.x * back.x + given.y * back.y + given.z * back.z + given.w * back.w)).toBeCloseTo(1, 9)
  }
})

test('a level that is destroyed and spawned again tumbles the same way', async () => {
  const { world, put, floor, run, at } = await stage()
  const attempts = [0, 1, 2].map(() => {
    const crates = Array.from({ length: 20 }, (_, i) =>
      put('', [(i % 3) * 0.4, 1 + i * 1.1, (i % 2) * 0.3], {}, RigidBody),
    )
    const ground = floor()
    run(120)
    const places = crates.map(at)
    for (const entity of [ground, ...crates]) world.destroy(entity)
    return places
  })
  expect(attempts.slice(1)).toEqual([attempts[0], attempts[0]])
})
