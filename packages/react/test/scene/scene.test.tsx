import { defineComponent, defineEvent, defineResource, Entity, Scene, Transform, useAssets, useSystem } from 'playset'
import { StrictMode } from 'react'
import { describe, expect, test, vi } from 'vitest'
import { deferred, forbidConsoleErrors, play, Waits } from '../testing/harness.js'

forbidConsoleErrors()

const Score = defineResource('Score', { points: 0 })
const Record = defineResource('Record', { points: 0 })
const Bullet = defineComponent('Bullet')
const bytes = new Uint8Array(4)

describe('a new key', () => {
  test('ends what was spawned and scheduled, and resets only the listed resources', async () => {
    const Boom = defineEvent('Boom')
    const level = (key: number) => (
      <StrictMode>
        <Scene key={key} resets={[Score]}>
          <Entity name="hero" />
        </Scene>
      </StrictMode>
    )
    const { game, world, named } = await play(null)
    const older = world.spawn()
    await game.rerender(level(1))
    const heard = vi.fn()
    world.on(Boom, heard)
    world.emit(Boom, {}, { delay: 0.05 })
    const bullet = world.spawn(Bullet)
    world.reparent(world.spawnChild(named('hero'), Bullet), null)
    world.resource(Score).points = world.resource(Record).points = 5
    await game.rerender(level(1))
    expect(world.isAlive(bullet)).toBe(true)
    await game.rerender(level(2))
    await game.step(10)
    expect(world.query(Transform).entities).toEqual([older, named('hero')])
    expect([world.resource(Score).points, world.resource(Record).points, heard.mock.calls]).toEqual([0, 5, []])
  })

  test('takes what hooks spawned in its first commit, and resets after its onRemove hooks', async () => {
    const Gun = defineComponent(
      'Gun',
      {},
      { onAdd: ({ world }) => void world.spawn(Bullet), onRemove: ({ world }) => world.resource(Score).points++ },
    )
    const level = (key: number) => (
      <Scene key={key} resets={[Score]}>
        <Entity>
          <Gun />
        </Entity>
      </Scene>
    )
    const { game, world } = await play(level(1))
    await game.rerender(level(2))
    expect([world.query(Bullet).count, world.resource(Score).points]).toEqual([1, 0])
  })

  test('takes what onRemove hooks spawn as it ends, and calls no onDestroy', async () => {
    const Barrel = defineComponent('Barrel', {}, { onRemove: ({ world }) => void world.spawn(Bullet) })
    const onDestroy = vi.fn()
    const { game, world } = await play(
      <Scene>
        <Entity onDestroy={onDestroy}>
          <Barrel />
        </Entity>
      </Scene>,
    )
    await game.rerender(null)
    expect([world.query(Transform).count, onDestroy.mock.calls]).toEqual([0, []])
  })

  test('of an inner scene leaves the outer one alone', async () => {
    const level = (inner: number) => <Scene>{inner > 0 && <Scene key={inner} />}</Scene>
    const { game, world } = await play(level(1))
    world.spawn()
    await game.rerender(level(0))
    const outer = world.spawn()
    await game.rerender(level(2))
    await game.rerender(level(3))
    expect(world.query(Transform).entities).toEqual([outer])
  })
})

describe('preload', () => {
  const level = (key = 1) => (
    <Scene key={key} preload={['/map.bin']} fallback={<Entity name="spinner" />}>
      <Entity name="hero" />
    </Scene>
  )

  test('shows the fallback and holds the clock, and the first tick sees the level', async () => {
    const file = deferred<Uint8Array>()
    const seen: unknown[] = []
    let progress
    function Observer() {
      progress = useAssets().progress
      useSystem(({ world }) => void seen.push([world.find('hero'), world.find('spinner')]))
      return null
    }
    const { game, world } = await play([<Observer key="o" />, level()], { read: () => file.promise })
    expect([world.find('spinner'), world.advance(0.1), progress]).toEqual([1, 0, 0])
    expect(() => world.step()).toThrow('/map.bin')
    file.resolve(bytes)
    await game.step()
    expect([seen, progress]).toEqual([[[2, undefined]], 1])
  })

  test('a failure reaches onError with its URL, and the level still starts', async () => {
    const { game, world, errors } = await play(level(), { read: () => Promise.reject(new Error('no such file')) })
    await game.step()
    expect(errors).toMatchObject([{ url: '/map.bin', message: expect.stringContaining('no such file') }])
    expect([world.isAlive(world.find('hero')), world.tick]).toEqual([true, 1])
  })

  test('a restart reads nothing again', async () => {
    const read = vi.fn(() => bytes)
    const { game, world } = await play(level(), { read })
    await game.step()
    await game.rerender(level(2))
    world.step()
    expect([read.mock.calls.length, world.isAlive(world.find('hero'))]).toEqual([1, true])
  })

  test('unmounting lets go of the clock', async () => {
    const { game, world } = await play(level(), { read: () => deferred<Uint8Array>().promise })
    await game.rerender(null)
    await game.step()
    expect(world.tick).toBe(1)
  })
})

test('a child that suspends shows the fallback, and leaves what is outside the scene', async () => {
  const { world } = await play(
    <>
      <Entity name="sun" />
      <Scene fallback={<Entity name="spinner" />}>
        <Waits on={deferred().promise} />
      </Scene>
    </>,
  )
  expect([world.find('sun'), world.find('spinner')]).toEqual([1, 2])
})
