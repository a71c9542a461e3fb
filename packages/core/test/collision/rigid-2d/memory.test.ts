import { Collider, createWorld, RigidBody, Transform } from 'playset/core'
import { expect, test, vi } from 'vitest'

test('restores and disposed worlds leave nothing in the memory of Rapier', async () => {
  const instantiate = vi.spyOn(WebAssembly, 'instantiate')
  async function play(restores) {
    const world = createWorld({ capacity: 16 })
    world.spawn(Collider)
    world.spawn([Transform, { position: [0, 1, 0] }], Collider, RigidBody)
    await world.ready()
    world.step(2)
    const bytes = world.snapshot()
    for (let i = 0; i < restores; i++) {
      world.restore(bytes)
      world.step()
    }
    world.dispose()
  }
  await Promise.all([play(5), play(5)])
  const made = await Promise.all(instantiate.mock.results.map(({ value }) => value))
  const rapiers = made.filter(({ instance }) => instance?.exports.rawshape_ball)
  expect(rapiers).toHaveLength(1)

  const { memory } = rapiers[0].instance.exports
  const size = memory.buffer.byteLength
  for (let i = 0; i < 4; i++) await play(100)
  expect(memory.buffer.byteLength).toBe(size)
})
