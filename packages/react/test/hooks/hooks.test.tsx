import {
  defineComponent,
  defineEvent,
  defineResource,
  Entity,
  not,
  Transform,
  useComponent,
  useEvent,
  useGroup,
  useQuery,
  useRenderLoop,
  useResource,
  useSystem,
  useUpdate,
  type Target,
} from 'playset'
import { Profiler } from 'react'
import { expect, test, vi } from 'vitest'
import { forbidConsoleErrors, play } from '../testing/harness.js'

forbidConsoleErrors()

const Health = defineComponent('Health', { hp: 100 })
const Frozen = defineComponent('Frozen')
const Score = defineResource('Score', { points: 0 })
const Ping = defineEvent('Ping', { n: 0 })

/** Mounts a hook. `seen` has what it gave in each render. */
async function watch<Value>(useValue: () => Value) {
  const seen: Value[] = []
  const Watcher = () => (seen.push(useValue()), null)
  return { ...(await play(<Watcher />)), seen }
}

test('a steady frame renders nothing', async () => {
  const onRender = vi.fn()
  function Mover() {
    useUpdate(({ world, entity }) => world.get(entity, Transform).position.x++)
    return <mesh userData={[useQuery(Transform), useGroup('all'), useResource(Score), useComponent('hero', Health)]} />
  }
  const { game, world } = await play(
    <Profiler id="game" onRender={onRender}>
      <Entity name="hero" groups={['all']}>
        <Health />
        <Mover />
      </Entity>
    </Profiler>,
  )
  expect(onRender).toHaveBeenCalled()
  onRender.mockClear()
  await game.step(30)
  expect([world.get(1, Transform).position.x, onRender.mock.calls]).toEqual([30, []])
})

test('useResource gives a copy, and renders only when a value differs', async () => {
  const { game, world, seen } = await watch(() => useResource(Score))
  for (const points of [0, 1, 1, 2]) {
    world.resource(Score).points = points
    await game.step()
  }
  expect(seen).toEqual([{ points: 0 }, { points: 1 }, { points: 2 }])
})

test('useComponent follows a name through writes to columns, removal and a respawn', async () => {
  const { game, world, seen } = await watch(() => useComponent('hero', Health)?.hp)
  const spawn = (hp: number) => world.setName(world.spawn([Health, { hp }]), 'hero')
  const changes = [
    () => spawn(5),
    () => world.spawn(Health),
    () => world.query(Health).columns(Health).hp[0]++,
    () => world.destroy(1),
    () => spawn(9),
    () => world.remove(3, Health),
  ]
  for (const change of changes) {
    change()
    await game.step()
  }
  expect(seen).toEqual([undefined, 5, 6, undefined, 9, undefined])
})

test('useComponent sees a new target come to hold what the old one did', async () => {
  let shown: number | undefined
  const Bar = ({ of }: { of: Target | null }) => ((shown = useComponent(of, Health)?.hp), null)
  const { game, world } = await play(<Bar of={null} />)
  const enemy = world.spawn(Health)
  await game.rerender(<Bar of={enemy} />)
  expect(shown).toBe(100)
  world.destroy(enemy)
  await game.step()
  expect(shown).toBeUndefined()
})

test.each([
  ['useQuery', () => useQuery(Health, not(Frozen))],
  ['useGroup', () => useGroup('alive')],
])('%s renders only when membership changes', async (_, useMembers) => {
  const { game, world, seen } = await watch(useMembers)
  const join = () => world.addToGroup(world.spawn(Health), 'alive')
  const changes = [
    join,
    () => world.set(1, Health, { hp: 1 }),
    () => (join(), world.destroy(2)),
    join,
    () => world.destroy(1),
  ]
  for (const change of changes) {
    change()
    await game.step()
  }
  expect(seen).toEqual([[], [1], [1, 3], [3]])
})

test('the latest callback runs, once, for as long as its component is mounted', async () => {
  const calls: string[] = []
  function All({ label }: { label: string }) {
    useSystem(({ world }) => (calls.push(`system ${label}`), world.emit(Ping)))
    useUpdate(() => calls.push(`update ${label}`))
    useEvent(Ping, () => calls.push(`event ${label}`))
    useRenderLoop(() => calls.push(`frame ${label}`))
    return null
  }
  const { game } = await play(null)
  for (const label of ['a', 'b', '']) {
    await game.rerender(<Entity>{label && <All label={label} />}</Entity>)
    calls.length = 0
    await game.step()
    expect(calls).toEqual(label ? ['update', 'system', 'event', 'frame'].map((kind) => `${kind} ${label}`) : [])
  }
})

test('useSystem keeps its place over re-renders, and moves when its options change', async () => {
  const order: string[] = []
  const Run = ({ name, after }: { name: string; after?: string }) => {
    useSystem(() => void order.push(name), { name, after: after ?? [] })
    return null
  }
  const second = <Run key="b" name="b" />
  const { game } = await play([<Run key="a" name="a" />, second])
  for (const first of [<Run key="a" name="a" />, <Run key="a" name="a" after="b" />]) {
    await game.rerender([first, second])
    await game.step()
  }
  expect(order.join('')).toBe('abba')
})

test('useRenderLoop runs while paused, when no tick does', async () => {
  const frame = vi.fn()
  const { game, world } = await watch(() => useRenderLoop(frame))
  frame.mockClear()
  world.paused = true
  await game.step(3)
  expect([frame.mock.calls.length, world.tick]).toEqual([3, 0])
})

test('a query that changes while a mounted system visits it skips nothing', async () => {
  const visited: number[] = []
  const { game, world } = await watch(() => {
    useSystem(({ world: own }) => own.query(Health).each((entity) => (visited.push(entity), own.destroy(entity))))
    return useQuery(Health)
  })
  const all = [1, 2, 3, 4].map(() => world.spawn(Health))
  await game.step()
  expect(visited).toEqual(all)
})
