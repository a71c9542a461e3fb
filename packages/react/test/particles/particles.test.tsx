import { createWorld, emitParticles, Fog, Lifetime, Particles, Skybox, type PlaysetError, type World } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, test } from 'vitest'
import { ParticleBatch } from '../../src/features/particles/particle-batch.js'
import { MAX_PARTICLES, PARTICLE_SIZE } from '../../src/features/particles/particle-buffer.js'
import type { View } from '../../src/render/view/view.js'
import { createView, newWorld } from '../support/headless-view.js'

const batchesOf = (view: View) => view.root.children.filter((child) => child instanceof ParticleBatch)

/** The birth record of each living particle. */
function livingIn(view: View): Float32Array[] {
  return batchesOf(view).flatMap(({ buffer }) => {
    const now = (view.world.tick - 1 + view.world.alpha) / view.world.tickRate - buffer.epoch
    const records = Array.from({ length: buffer.count }, (_, i) =>
      buffer.array.subarray(i * PARTICLE_SIZE, (i + 1) * PARTICLE_SIZE),
    )
    return records.filter((record) => record[3] + record[7] > now)
  })
}

function ticksToDie(world: World, values: object, each?: (entity: number) => void): number {
  const entity = world.spawn([Particles, { destroyOnEnd: true, lifetime: [0.1, 0.5], ...values }])
  const start = world.tick
  while (world.isAlive(entity) && world.tick - start < 200) {
    each?.(entity)
    world.step(1)
  }
  return world.tick - start
}

test.each([
  [{ burst: 5 }, 30],
  [{ duration: 1 }, 90],
  [{}, 200],
  [{ burst: 5, emitting: false }, 200],
])('destroyOnEnd with %j takes %i ticks, with a view or without', (values, ticks) => {
  const { world, view } = createView()
  expect([ticksToDie(createWorld(), values), ticksToDie(world, values, () => view.update(0))]).toEqual([ticks, ticks])
})

test('a stream that is stopped ends a lifetime later', () => {
  const world = createWorld()
  expect(ticksToDie(world, {}, (entity) => world.set(entity, Particles, { emitting: world.tick < 10 }))).toBe(40)
})

test('particles change neither random numbers nor entity numbers', () => {
  const { world, view } = createView(newWorld({ seed: 3 }))
  const plain = createWorld({ seed: 3 })
  world.spawn(Particles)
  plain.spawn()
  world.addSystem(() => emitParticles(world))
  for (let i = 0; i < 30; i++) view.update(1 / 60)
  expect(livingIn(view).length).toBeGreaterThan(500)
  expect([world.random(), world.spawn()]).toEqual([plain.random(), plain.spawn()])
})

test.each([7, 60, 144])('a stream keeps its rate for long at %i frames a second, in a small buffer', (fps) => {
  const { world, view } = createView()
  world.spawn([Particles, { rate: 50, lifetime: 2 }])
  for (let i = 0; i < fps * 20; i++) view.update(1 / fps)
  expect(Math.abs(livingIn(view).length - 100)).toBeLessThanOrEqual(1)
  expect(batchesOf(view)[0].buffer.scopes.length).toBeLessThan(1000)
})

test('a burst shows though its entity lived between two frames', () => {
  const { world, view } = createView()
  world.use(Particles)
  view.update(0)
  world.spawn([Particles, { burst: 7 }], [Lifetime, { seconds: 0.02 }])
  view.update(0.2)
  expect(livingIn(view)).toHaveLength(7)
})

test.each([true, false])('launches keep to their cone (flat: %s)', (flat) => {
  const { world, view } = createView()
  emitParticles(world, { burst: 500, direction: [-3, 0, 0], spread: 0.5, speed: 1, flat })
  view.update(0)
  const angles = livingIn(view).map((record) => Math.acos(-record[4]))
  expect(Math.max(...angles)).toBeCloseTo(0.5, 1)
  expect(livingIn(view).every((record) => record[6] === 0)).toBe(flat)
})

test('a view stays awake while any live, and then sleeps', () => {
  const { world, view } = createView()
  const stream = world.spawn([Particles, { lifetime: 0.5 }])
  const awakeAfter = (frames: number) => {
    for (let i = 0; i < frames; i++) view.update(0.1)
    return view.needsFrame
  }
  expect(awakeAfter(20)).toBe(true)
  world.paused = true
  expect(awakeAfter(1)).toBe(false)
  world.paused = false
  world.set(stream, Particles, { emitting: false })
  expect([awakeAfter(3), awakeAfter(3)]).toEqual([true, false])
  emitParticles(world, { lifetime: 0.5 })
  expect([awakeAfter(3), awakeAfter(4)]).toEqual([true, false])
})

test('beyond the cap the oldest make way, and depths are capped too', () => {
  const { world, view } = createView()
  for (const x of [1, 2]) {
    emitParticles(world, { at: [x, 0], burst: 1e12 })
    view.update(0)
  }
  expect(
    livingIn(view)
      .map((record) => record[0])
      .filter((x) => x === 2),
  ).toHaveLength(MAX_PARTICLES)
  expect(batchesOf(view)[0].buffer.count).toBe(MAX_PARTICLES)
  for (let z = 0; z < 100; z++) emitParticles(world, { at: [0, 0, z], flat: true })
  view.update(0)
  expect(batchesOf(view)).toHaveLength(1 + 16)
})

test('under renderGame all runs, and numbers that make no sense are reported once', async () => {
  const errors: PlaysetError[] = []
  const game = await renderGame(
    <>
      <Skybox blur={0.5} />
      <Fog />
      <Particles />
      <Particles lifetime={[NaN, 1]} />
    </>,
    { onError: (error) => errors.push(error) },
  )
  game.world.addSystem(({ world }) => emitParticles(world, { drag: -1 }))
  game.world.addSystem(({ world }) => emitParticles(world, { at: 'nobody' }))
  await game.step(5)
  await game.unmount()
  expect(errors.map(({ message }) => message.split(', ').slice(1).join(', ')).toSorted()).toEqual([
    'drag is -1. Give finite numbers from 0 up.',
    'lifetime is NaN, 1. Give finite numbers from 0 up.',
  ])
})
