import {
  CharacterBody,
  Collider,
  createWorld,
  MeshRenderer,
  overlap,
  raycast,
  RigidBody,
  shapeCast,
  Transform,
} from 'playset/core'
import { expect, test, vi } from 'vitest'

async function playAndDispose() {
  const world = createWorld({ capacity: 256 })
  world.spawn([Transform, { position: [0, -1, 0] }], [Collider, { shape: 'box', size: [99, 1, 99] }])
  for (let i = 0; i < 40; i++) {
    const body = i % 8 ? RigidBody : [CharacterBody, { velocity: [1, -1, 0] }]
    world.spawn(
      [Transform, { position: [i * 2, 0, 0] }],
      [Collider, { shape: 'hull' }],
      [MeshRenderer, { shape: 'cylinder' }],
      body,
    )
  }
  await world.ready()
  world.step(2)
  raycast(world, { origin: [-5, 0, 0], direction: [1, 0, 0] })
  shapeCast(world, { shape: 'box', origin: [-5, 0, 0], direction: [1, 0, 0] })
  expect(overlap(world, { shape: 'box', size: 200 })).toHaveLength(41)
  world.dispose()
}

test(
  'Rapier starts once for worlds made together, and its memory is freed with each',
  { timeout: 60_000 },
  async () => {
    const instantiate = vi.spyOn(WebAssembly, 'instantiate')
    const early = createWorld()
    early.spawn([Collider, { shape: 'box' }])
    early.dispose()
    await Promise.all([playAndDispose(), playAndDispose(), playAndDispose()])
    // Node has modules of its own.
    const made = await Promise.all(instantiate.mock.results.map(({ value }) => value))
    const rapiers = made.filter(({ instance }) => instance?.exports.rawshape_ball)
    expect(rapiers).toHaveLength(1)

    const { memory } = rapiers[0].instance.exports
    const size = memory.buffer.byteLength
    for (let i = 0; i < 20; i++) await playAndDispose()
    expect(memory.buffer.byteLength).toBe(size)
  },
)
