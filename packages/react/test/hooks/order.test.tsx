import fc from 'fast-check'
import {
  createWorld,
  defineComponent,
  defineEvent,
  defineResource,
  Each,
  Entity,
  entityRef,
  Freeze,
  object,
  Scene,
  useEvent,
  useResource,
  useSystem,
  useUpdate,
  type World,
} from 'playset'
import { renderGame } from 'playset/testing'
import { memo, StrictMode, useInsertionEffect, useLayoutEffect, useState, type ReactNode } from 'react'
import { expect, test, vi } from 'vitest'
import * as internals from '../../src/bindings/peer-internals.js'
import { start } from '../save/start.js'

vi.mock('../../src/bindings/peer-internals.js', { spy: true })

const Ping = defineEvent('Ping', { entity: entityRef(), id: 0 })
const Ear = defineComponent('Ear', {}, { listeners: { onPing: Ping } })
const Lists = defineResource('Lists', { byPath: object<Record<string, string[]>>({}) })
const Clock = defineResource('Clock', { ticks: 0 })

const calls: string[] = []
const note = (call: string) => () => void calls.push(call)
const setList = (world: World, path: string, ids: string[]) => {
  world.resource(Lists).byPath = { ...world.resource(Lists).byPath, [path]: ids }
}

test('hooks and tags take turns as the effects of a first mount do, after any mounts and moves', async () => {
  const effects: string[] = []
  const Tag = memo(({ path }: { path: string }) => <Ear onPing={note(`tag ${path}`)} />)
  const List = ({ path }: { path: string }): ReactNode =>
    useResource(Lists).byPath[path]?.map((id) => <Item key={id} path={path + id} />)
  const Item = memo(function Item({ path }: { path: string }): ReactNode {
    useInsertionEffect(() => void effects.push(path), [path])
    useSystem(note(`system ${path}`))
    useEvent(Ping, note(`event ${path}`))
    useUpdate(note(`update ${path}`))
    return (
      <>
        <List path={path} />
        <Tag path={path} />
      </>
    )
  })
  const scene = (
    <Entity name="owner" onUpdate={note('update prop')}>
      <List path="" />
    </Entity>
  )
  const warnings = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const edit = fc.tuple(fc.constantFrom('', '', 'a', 'b', 'ab'), fc.shuffledSubarray(['a', 'b', 'c'], { minLength: 2 }))
  const rounds = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 6, maxLength: 6 })
  const property = fc.asyncProperty(rounds, async (all) => {
    const game = await renderGame(<StrictMode>{scene}</StrictMode>, { capacity: 64 })
    const { world } = game
    for (const edits of all) {
      for (const [path, ids] of edits) {
        setList(world, path, ids)
        await game.step(0)
      }
      const firstWorld = createWorld({ capacity: 64 })
      firstWorld.resource(Lists).byPath = world.resource(Lists).byPath
      effects.length = 0
      await (await renderGame(scene, { world: firstWorld })).unmount()
      calls.length = 0
      world.emit(Ping, { entity: world.find('owner') })
      await game.step()
      const each = (kind: string) => effects.map((path) => `${kind} ${path}`)
      expect(calls).toEqual([...each('update'), 'update prop', ...each('system'), ...each('tag'), ...each('event')])
    }
    await game.unmount()
  })
  await fc.assert(property, { seed: 6, numRuns: 12 })
  warnings.mockRestore()
})

const Thinker = memo(function Thinker({ id }: { id: string }): null {
  useSystem(note(id))
  useEvent(Ping, note(id.toUpperCase()))
  return null
})
const thinkers = (ids: string) => ids.split('').map((id) => <Thinker key={id} id={id} />)

async function callsInTick(game: { step(): Promise<unknown> }): Promise<string> {
  calls.length = 0
  await game.step()
  return calls.join('')
}

test('a move by React state counts, however many commits come before the next tick', async () => {
  let setIds!: (ids: string) => void
  function Crowd(): ReactNode {
    const [ids, set] = useState('abc')
    useLayoutEffect(() => {
      setIds = set
      // oxlint-disable-next-line react/set-state-in-effect -- a second commit is what is tested
      if (ids === 'bac') set('bca')
    }, [ids])
    return thinkers(ids)
  }
  const game = await start(<Crowd />)
  for (const [ids, expected] of [
    ['cab', 'cab'],
    ['bac', 'bca'],
    ['abc', 'abc'],
    ['ca', 'ca'],
  ]) {
    const stop = game.world.addSystem(() => setIds(ids))
    await game.step()
    stop()
    expect(await callsInTick(game)).toBe(expected)
  }
})

test('what is added by hand comes before all hooks or after them, by whether React had the world', async () => {
  const world = createWorld({ capacity: 8 })
  world.addSystem(note('('))
  world.on(Ping, note('['))
  const game = await start(thinkers('b'), { world })
  world.addSystem(note(')'))
  world.on(Ping, note(']'))
  await game.rerender(thinkers('abc'))
  world.emit(Ping)
  expect(await callsInTick(game)).toBe('(abc)[ABC]')
})

test('what <Each> gives an entity comes after its own', async () => {
  function Own({ id }: { id: string }): ReactNode {
    useUpdate(note(id))
    return <Ear onPing={note(id.toUpperCase())} />
  }
  const game = await start(
    <>
      <Each of={[Ear]}>{() => <Own id="e" />}</Each>
      <Entity name="owner" onUpdate={note('p')}>
        <Own id="o" />
      </Entity>
    </>,
  )
  game.world.emit(Ping, { entity: game.world.find('owner') })
  expect(await callsInTick(game)).toBe('opeOE')
})

test('each system sees each event once while they move, change options and are restored in a fresh page', async () => {
  const seen: Record<string, number[]> = { a: [], b: [], c: [] }
  const Reader = memo(function Reader({ id, isLate }: { id: string; isLate: boolean }): null {
    useSystem(
      ({ world }) => {
        seen[id].push(...world.events(Ping).map((event) => event.id))
        if (id === 'b' && world.tick < 8) world.emit(Ping, { id: world.tick })
      },
      { phase: isLate ? 'late' : 'update' },
    )
    return null
  })
  function Readers(): ReactNode {
    const { ids = [], late = [] } = useResource(Lists).byPath
    return ids.map((id) => <Reader key={id} id={id} isLate={late.includes(id)} />)
  }
  let game = await start(<Readers />)
  for (const [i, ids] of ['abc', 'cba', 'bca', 'acb', 'bac', 'cab', 'abc', 'cba'].entries()) {
    setList(game.world, 'ids', ids.split(''))
    setList(game.world, 'late', i % 4 === 3 ? ['a'] : [])
    await game.step()
    if (i % 3 !== 1) continue
    const save = game.world.snapshot()
    game = await start(<Readers />)
    game.world.restore(save)
  }
  await game.step()
  const all = [0, 1, 2, 3, 4, 5, 6, 7]
  expect(seen).toEqual({ a: all, b: all, c: all })
})

test('the last scene of the JSX owns what is spawned, in a fresh page too', async () => {
  const Level = memo(({ id }: { id: string }) => (
    <Scene>
      <Entity name={id} />
      <Scene>
        <Entity name={`inner ${id}`} />
      </Scene>
    </Scene>
  ))
  const Levels = (): ReactNode => (useResource(Lists).byPath.ids ?? ['a', 'b']).map((id) => <Level key={id} id={id} />)
  const played = await start(<Levels />)
  const { world } = played
  for (const ids of [['b'], ['a', 'b'], ['b', 'a']]) {
    setList(world, 'ids', ids)
    await played.step()
    const scopes = ids.flatMap((id) => [id, `inner ${id}`]).map((name) => world.scopeOf(world.find(name)!))
    expect([world.openScopes, world.scope]).toEqual([scopes, scopes.at(-1)])
  }
  const spawned = world.spawn()
  const fresh = await start(<Levels />)
  fresh.world.restore(world.snapshot())
  for (const game of [played, fresh]) {
    setList(game.world, 'ids', ['b'])
    await game.step()
    expect(game.world.isAlive(spawned)).toBe(false)
  }
})

test('a HUD that changes in each tick causes no walk, and a mount enters no entity that has no such hook', async () => {
  function Hud(): null {
    useSystem(({ world }) => world.resource(Clock).ticks++)
    useResource(Clock)
    return null
  }
  const crowd = Array.from({ length: 50 }, (_, key) => (
    <Entity key={key} onUpdate={() => {}}>
      <Ear onPing={() => {}} />
    </Entity>
  ))
  const scene = (ids: string) => [crowd, <Hud key="hud" />, thinkers(ids)]
  const game = await start(scene('ab'))
  const visits = vi.mocked(internals.forEachHookState).mockClear()
  await game.step(5)
  expect(visits).not.toHaveBeenCalled()
  await game.rerender(scene('abc'))
  expect(visits.mock.calls.length).toBeGreaterThan(50)
  expect(visits.mock.calls.length).toBeLessThan(100)
})

test('an update that rests in a freeze gets its events afterwards, and lets the world sleep', async () => {
  const seen: number[][] = [[], []]
  function Reader({ id }: { id: number }): null {
    useUpdate(({ world }) => seen[id].push(...world.events(Ping).map((event) => event.id)), { whileFrozen: id === 1 })
    return null
  }
  const scene = (ids: number[]) => (
    <Entity>
      {ids.map((id) => (
        <Reader key={id} id={id} />
      ))}
    </Entity>
  )
  const played = await start(scene([0, 1]))
  played.world.resource(Freeze).active = true
  played.world.emit(Ping, { id: 7 })
  await played.step(4)
  expect(seen).toEqual([[], [7]])
  const fresh = await start(scene([0, 1]))
  fresh.world.restore(played.world.snapshot())
  fresh.world.resource(Freeze).active = false
  await fresh.step(2)
  expect(seen).toEqual([[7], [7]])
  await played.rerender(scene([0]))
  expect(played.world.needsTick).toBe(false)
})
