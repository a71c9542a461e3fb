import { createWorld, Entity, Scene, Transform, useUpdate, useWorld, wasd, type EntityTick } from 'playset'
import { renderGame } from 'playset/testing'
import { afterEach, expect, test, vi } from 'vitest'
import { deferred, play } from './harness.js'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const walk = ({ world, entity, input }: EntityTick) =>
  void (world.get(entity, Transform).position.z -= input.vector('move').y)
const walker = <Entity onUpdate={walk} />
const actions = { move: wasd }

function explode(): void {
  throw new Error('boom')
}

test('works with fake timers', async () => {
  vi.useFakeTimers()
  const { game, world } = await play(walker, { actions })
  game.keyDown('KeyW')
  await game.step(4)
  game.keyUp('KeyW')
  await game.step(4)
  expect(world.get(1, Transform).position.z).toBe(-4)
})

test('two games run at once, each with its own keys', async () => {
  const [a, b] = await Promise.all([play(walker, { actions }), play(walker, { actions })])
  a.game.keyDown('KeyW')
  b.game.keyDown('KeyS')
  await Promise.all([a.game.step(3), b.game.step(5)])
  expect([a, b].map(({ world }) => world.get(1, Transform).position.z)).toEqual([-3, 5])
})

test('a game that waits for a file keeps no other waiting', async () => {
  const file = deferred<Uint8Array>()
  const slow = await play(<Scene preload={['/map.bin']} />, { read: () => file.promise })
  const waiting = slow.game.step()
  const quick = await play(null)
  await quick.game.step()
  expect([slow.world.tick, quick.world.tick]).toEqual([0, 1])
  file.resolve(new Uint8Array())
  await waiting
  expect(slow.world.tick).toBe(1)
})

test('reads files from the working folder', async () => {
  const { game, errors } = await play(<Scene preload={['/assets/models/cube.obj', '/missing.bin']} />)
  await game.step()
  expect(errors.map(({ url }) => url)).toEqual(['/missing.bin'])
})

test('with no onError, what game code throws rejects the step', async () => {
  const { game } = await play(<Entity onUpdate={explode} />, { onError: undefined })
  await expect(game.step()).rejects.toMatchObject({ code: 'SYSTEM_FAILED', system: 'explode' })
})

test('an error in a render rejects that call, and the next rerender starts afresh', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const Lost = () => (useUpdate(() => {}), null)
  await expect(renderGame(<Lost />)).rejects.toThrow('<Entity onUpdate>')
  await expect(renderGame(<Transform />)).rejects.toMatchObject({ code: 'NO_ENTITY' })
  const { game, world } = await play(null)
  await expect(game.rerender(<Lost />)).rejects.toMatchObject({ code: 'NO_ENTITY' })
  await game.rerender(<Entity name="hero" />)
  expect(world.find('hero')).toBe(1)
})

test('a given world keeps its own onError, and outlives the game', async () => {
  const onError = vi.fn()
  const world = createWorld({ capacity: 16, onError })
  let inside
  const Probe = () => ((inside = useWorld()), (<Entity onUpdate={explode} />))
  const game = await renderGame(<Probe />, { world })
  await game.step()
  await game.unmount()
  expect([inside === world, onError.mock.calls.length, world.isAlive(1), world.spawn()]).toEqual([true, 1, false, 2])
})

test('it logs nothing of its own, and warns of a misspelt key', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const { game } = await play(walker, { actions })
  await game.step()
  expect(warn).not.toHaveBeenCalled()
  game.keyDown('w')
  game.keyUp('w')
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/keyDown\("w"\).*"KeyW"/)]])
})

test('movePointer aims, looks and scrolls, and a press keeps the place where it was made', async () => {
  const seen: unknown[] = []
  const watch = ({ input }: EntityTick) => void seen.push({ ...input.pointer })
  const { game } = await play(<Entity onUpdate={watch} />)
  game.movePointer({ x: 0.5, y: -0.25, dx: 3, wheel: 100 })
  await game.step()
  game.movePointer({ y: 1 })
  game.keyDown('MouseLeft')
  game.movePointer({ x: -1 })
  await game.step(2)
  expect(seen).toMatchObject([
    { x: 0.5, y: -0.25, dx: 3, dy: 0, wheel: 100, down: false },
    { x: 0.5, y: 1, dx: 0, wheel: 0, down: true },
    { x: -1, y: 1, down: true },
  ])
  expect(() => game.movePointer({ x: NaN })).toThrow(/finite numbers/)
})

test('a position that is no number is warned of once, with its entity', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const lose = ({ world, entity }: EntityTick) => void (world.get(entity, Transform).position.y = NaN)
  const { game } = await play(<Entity name="ship" onUpdate={lose} />)
  await game.step(3)
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/"ship".* is at \(0, NaN, 0\)/)]])
})
