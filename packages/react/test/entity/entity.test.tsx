import { defineComponent, Entity, Presentation, Transform, useEntity, useUpdate, type EntityTick } from 'playset'
import { Activity, createRef, StrictMode, Suspense, useLayoutEffect, type ReactNode } from 'react'
import { describe, expect, test, vi } from 'vitest'
import { Hidden } from '../../src/render/view/hidden.js'
import { deferred, forbidConsoleErrors, play, Waits } from '../testing/harness.js'

forbidConsoleErrors()

const Health = defineComponent('Health', { hp: 100 })
const hurt = ({ world, entity }: EntityTick) => world.get(entity, Health).hp--
const hero = (
  <Entity name="hero" onUpdate={hurt}>
    <Health />
  </Entity>
)

describe('hiding is not destroying', () => {
  test.each(['first', 'later'])('StrictMode spawns once and keeps state, mounted in the %s commit', async (commit) => {
    const onAdd = vi.fn()
    const Counted = defineComponent('Counted', {}, { onAdd })
    const scene = (mounted: boolean) => (
      <StrictMode>
        {mounted && (
          <Entity name="hero" onUpdate={hurt}>
            <Health />
            <Counted />
          </Entity>
        )}
      </StrictMode>
    )
    const { game, world } = await play(scene(commit === 'first'))
    await game.rerender(scene(true))
    await game.step(3)
    await game.rerender(scene(true))
    expect(world.query(Transform).entities).toEqual([1])
    expect([onAdd.mock.calls.length, world.get(1, Health).hp, world.has(1, Hidden)]).toEqual([1, 97, false])
  })

  test('a sibling that suspends resets nothing, and the hidden entity is still simulated', async () => {
    const load = deferred()
    const scene = (sibling: ReactNode) => (
      <Suspense>
        {hero}
        {sibling}
      </Suspense>
    )
    const { game, world } = await play(scene(null))
    await game.step(2)
    await game.rerender(scene(<Waits on={load.promise} />))
    await game.step(2)
    expect([world.get(1, Health).hp, world.has(1, Hidden)]).toEqual([96, true])
    load.resolve()
    await game.rerender(scene(<Waits on={load.promise} />))
    expect([world.find('hero'), world.get(1, Health).hp, world.has(1, Hidden)]).toEqual([1, 96, false])
  })

  test('a render that suspends before its first commit makes nothing', async () => {
    const { world } = await play(
      <Entity>
        <Health />
        <Waits on={deferred().promise} />
      </Entity>,
    )
    expect(world.spawn()).toBe(1)
  })

  test.each(['visible', 'hidden'] as const)(
    'an Activity that starts %s keeps entity, ref and values',
    async (first) => {
      const ref = createRef<Entity>()
      const scene = (mode: 'visible' | 'hidden') => (
        <Activity mode={mode}>
          <Entity ref={ref} onUpdate={hurt}>
            <Health />
          </Entity>
        </Activity>
      )
      const { game, world } = await play(scene(first))
      for (const mode of [first, 'hidden', 'visible', 'hidden'] as const) {
        await game.rerender(scene(mode))
        await game.step()
        expect([ref.current, world.has(1, Hidden)]).toEqual([1, mode === 'hidden'])
      }
      expect(world.get(1, Health).hp).toBe(96)
      await game.rerender(null)
      expect([ref.current, world.isAlive(1)]).toEqual([null, false])
    },
  )
})

describe('destroying', () => {
  test('the world may destroy a declared entity, and its later unmounting harms no other', async () => {
    const onDestroy = vi.fn()
    const unmounted = vi.fn()
    const Inside = () => (useLayoutEffect(() => unmounted, []), null)
    const scene = (hp: number) => (
      <Entity onDestroy={onDestroy} onUpdate={({ world, entity }) => world.destroyLater(entity)}>
        <Health hp={hp} />
        <Inside />
        <Entity onDestroy={onDestroy} />
      </Entity>
    )
    const { game, world } = await play(scene(1))
    await game.step(3)
    expect(onDestroy.mock.calls.map(([{ entity }]) => entity)).toEqual([2, 1])
    expect(unmounted).toHaveBeenCalledOnce()
    const heir = world.spawn([Health, { hp: 7 }])
    await game.rerender(scene(2))
    await game.rerender(null)
    expect([world.query(Transform).entities, world.get(heir, Health).hp]).toEqual([[heir], 7])
    expect(onDestroy).toHaveBeenCalledTimes(2)
  })

  test('unmounting destroys the subtree, spawned children too, and calls no onDestroy', async () => {
    const onDestroy = vi.fn()
    const { game, world } = await play(
      <Entity onDestroy={onDestroy}>
        <Entity onDestroy={onDestroy} />
      </Entity>,
    )
    world.spawnChild(2)
    await game.rerender(null)
    await game.step()
    expect([world.query(Transform).count, onDestroy.mock.calls]).toEqual([0, []])
  })

  test('a new key brings a destroyed entity back', async () => {
    const { game, world } = await play(<Entity key="a" name="hero" />)
    world.destroy(1)
    await game.rerender(<Entity key="b" name="hero" />)
    expect(world.find('hero')).toBe(2)
  })
})

describe('props', () => {
  test('name and groups are written on change, and leave what a system did', async () => {
    const { game, world } = await play(<Entity name="a" groups={['x', 'y']} />)
    world.removeFromGroup(1, 'x')
    world.addToGroup(1, 'own')
    await game.rerender(<Entity name="b" groups={['x', 'z']} />)
    expect([world.find('a'), world.find('b'), world.groupsOf(1)]).toEqual([undefined, 1, ['own', 'z']])
    await game.rerender(<Entity />)
    expect([world.nameOf(1), world.groupsOf(1)]).toEqual([undefined, ['own']])
  })

  test('a swapped onUpdate is never stale, and a dropped one lets the world rest', async () => {
    const calls: string[] = []
    const { game, world } = await play(<Entity onUpdate={() => calls.push('a')} />)
    await game.step()
    await game.rerender(<Entity onUpdate={() => calls.push('b')} />)
    await game.step()
    await game.rerender(<Entity />)
    await game.step()
    expect([calls, world.needsTick]).toEqual([['a', 'b'], false])
  })

  test('updates run parents first, also after a reparent', async () => {
    const order: Entity[] = []
    const note = ({ entity }: EntityTick) => void order.push(entity)
    const Noted = () => (useUpdate(note), null)
    const { game, world } = await play(
      <>
        <Entity>
          <Entity onUpdate={note} />
          <Noted />
        </Entity>
        <Entity onUpdate={note} />
      </>,
    )
    await game.step()
    world.reparent(1, 3)
    await game.step()
    expect(order).toEqual([1, 2, 3, 3, 1, 2])
  })

  test('refs are set before any effect runs, and a callback ref is told of unmounting', async () => {
    const ref = createRef<Entity>()
    const seen: unknown[] = []
    function Probe() {
      const own = useEntity()
      useLayoutEffect(() => void seen.push(own.current, ref.current), [own])
      return null
    }
    const callback = vi.fn<(entity: Entity | null) => void>()
    const { game } = await play(
      <>
        <Entity ref={callback}>
          <Probe />
        </Entity>
        <Entity ref={ref} />
      </>,
    )
    await game.rerender(null)
    expect([seen, callback.mock.calls.flat(), ref.current]).toEqual([[1, 2], [1, null], null])
  })

  test('a move between wrappers leaves one entity with the name and the ref, in either direction', async () => {
    const ref = createRef<Entity>()
    const Slot = ({ full }: { full: boolean }) => full && <Entity name="hero" ref={ref} />
    const scene = (side: number) => [0, 1].map((slot) => <Slot key={slot} full={slot === side} />)
    const { game, world } = await play(scene(0))
    for (const side of [1, 0]) {
      await game.rerender(scene(side))
      expect(world.query(Transform).entities).toEqual([ref.current])
      expect(world.find('hero')).toBe(ref.current)
    }
  })
})

describe('<Presentation>', () => {
  test.each(['before', 'after'])('counts %s a child entity', async (where) => {
    const { world, errors } = await play(
      <Entity>
        {where === 'before' && <Presentation />}
        <Entity />
        {where === 'after' && <Presentation />}
      </Entity>,
    )
    expect([world.query(Transform).entities, errors]).toEqual([[-1, -2], []])
  })

  test('is reported, and the game goes on, when it comes too late', async () => {
    const scene = (late: boolean) => <Entity name="hero">{late && <Presentation />}</Entity>
    const { game, world, errors } = await play(scene(false))
    await game.rerender(scene(true))
    await game.rerender(scene(false))
    expect(errors).toMatchObject([{ entity: 1, message: expect.stringContaining('"hero"') }])
    expect([world.isAlive(1), world.paused]).toEqual([true, false])
  })
})
