import { defineComponent, defineResource, object, Transform, useComponent, useResource, vec3, type Vec3 } from 'playset'
import { Component, startTransition, StrictMode, Suspense, useState, type ReactNode } from 'react'
import { Vector3 } from 'three'
import { expect, expectTypeOf, onTestFinished, test, vi } from 'vitest'
import { deferred, play, Waits } from '../testing/harness.js'

const Health = defineComponent('Health', { hp: 100 })
const Round = defineResource('Round', { seconds: 0, spot: vec3() })

/** Mounts a hook. `seen` has what it gave in each render. */
async function watch<Value>(useValue: () => Value) {
  const seen: Value[] = []
  const Watcher = () => (seen.push(useValue()), null)
  return { ...(await play(<Watcher />)), seen, Watcher }
}

class Boundary extends Component<{ children: ReactNode; caught: unknown[] }> {
  override state = { hasFailed: false }
  static getDerivedStateFromError = () => ({ hasFailed: true })
  override componentDidCatch(error: unknown) {
    this.props.caught.push(error)
  }
  override render() {
    return this.state.hasFailed ? null : this.props.children
  }
}

function silenceErrors() {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => spy.mockRestore())
}

test('a selector renders only when its result changes, and is not called while the values rest', async () => {
  const select = vi.fn(({ seconds }: { seconds: number }) => Math.floor(seconds))
  const { game, world, seen } = await watch(() => useResource(Round, select))
  for (let tick = 0; tick < 10; tick++) {
    world.resource(Round).seconds += 0.25
    await game.step()
  }
  expect(seen).toEqual([0, 1, 2])
  select.mockClear()
  world.spawn(Health)
  await game.step(3)
  expect(select).not.toHaveBeenCalled()
})

test.each<[string, (whole: number, spot: Readonly<Vec3>) => unknown]>([
  ['an object', (whole) => ({ whole, nothing: NaN })],
  ['nested arrays', (whole) => [[whole], { list: [whole] }]],
  ['a vector field', (whole, spot) => (whole ? 'moved' : spot)],
  ["three's vector", (whole) => new Vector3(whole)],
  ['an object that holds one', (whole) => ({ at: new Vector3(whole) })],
  ['a typed array', (whole) => Float32Array.of(whole)],
])('a selector that makes %s anew keeps the earlier one while they are equal', async (_, make) => {
  const { game, world, seen, Watcher } = await watch(() =>
    useResource(Round, ({ seconds, spot }) => make(Math.floor(seconds), spot)),
  )
  world.resource(Round).seconds = 0.5
  await game.step()
  expect(seen).toHaveLength(1)
  await game.rerender(<Watcher />)
  expect(seen[1]).toBe(seen[0])
  world.resource(Round).seconds = 1.5
  await game.step()
  expect(seen.slice(2)).toEqual([make(1, new Vector3())])
})

test.each<[string, (seconds: number) => unknown]>([
  ['a Map', (seconds) => new Map([[1, seconds]])],
  ['an element', (seconds) => <group userData={{ seconds }} />],
  ['a cycle', (seconds) => ((cycle: unknown[]) => (cycle.push(cycle, cycle, seconds), cycle))([])],
])('a selector that makes %s renders once for each change of the values', async (_, make) => {
  const { game, world, seen } = await watch(() => useResource(Round, ({ seconds }) => make(seconds)))
  world.resource(Round).seconds = 1
  await game.step(3)
  expect(seen).toHaveLength(2)
})

test('an inline selector follows the props that it closes over', async () => {
  let isLow: boolean | undefined
  const Warning = ({ below }: { below: number }) => ((isLow = useComponent(1, Health, ({ hp }) => hp < below)), null)
  const scene = (below: number) => (
    <StrictMode>
      <Warning below={below} />
    </StrictMode>
  )
  const { game, world } = await play(scene(10))
  world.spawn([Health, { hp: 20 }])
  await game.step()
  expect(isLow).toBe(false)
  await game.rerender(scene(30))
  expect(isLow).toBe(true)
  world.set(1, Health, { hp: 29 })
  await game.step()
  expect(isLow).toBe(true)
  world.set(1, Health, { hp: 30 })
  await game.step()
  expect(isLow).toBe(false)
})

test('the selector of a render that is not committed does not count', async () => {
  const { promise } = deferred()
  const seen: number[][] = []
  let setScale!: (scale: number) => void
  function Clock() {
    const [scale, set] = useState(1)
    setScale = set
    const shown = useResource(Round, ({ seconds }) => [Math.floor(seconds + 1) * scale])
    if (scale === 1) seen.push(shown)
    return scale === 1 ? null : <Waits on={promise} />
  }
  const scene = (
    <Suspense>
      <Clock />
    </Suspense>
  )
  const { game, world } = await play(scene)
  silenceErrors()
  startTransition(() => setScale(2))
  await game.step()
  world.resource(Round).seconds = 0.5
  await game.step()
  expect(seen).toEqual([[1]])
})

test('a missing entity or component gives undefined, and the selector is not called', async () => {
  const { game, world, seen } = await watch(() => useComponent('hero', Health, ({ hp }) => [hp]))
  const changes = [
    () => world.setName(world.spawn(), 'hero'),
    () => world.add(1, Health),
    () => world.remove(1, Health),
    () => world.add(1, Health),
    () => world.destroy(1),
  ]
  for (const change of changes) {
    change()
    await game.step()
  }
  expect(seen).toEqual([undefined, [100], undefined, [100], undefined])
})

test('a restore renders if it changes the result, and only then', async () => {
  const { game, world, seen } = await watch(() => useComponent('hero', Health, ({ hp }) => ({ isLow: hp < 50 })))
  const empty = world.snapshot()
  world.setName(world.spawn(Health), 'hero')
  await game.step()
  const healthy = world.snapshot()
  for (const [hp, saved] of [
    [90, healthy],
    [10, healthy],
    [90, empty],
  ] as const) {
    world.set(1, Health, { hp })
    await game.step()
    world.restore(saved)
    await game.step()
  }
  expect(seen).toEqual([undefined, { isLow: false }, { isLow: true }, { isLow: false }, undefined])
})

test('what a selector throws reaches an error boundary, and the game and other hooks go on', async () => {
  silenceErrors()
  const failure = new Error('No such round')
  const caught: unknown[] = []
  let shown = 0
  function Fragile() {
    return useResource(Round, ({ seconds }) => {
      if (seconds > 0) throw failure
      return null
    })
  }
  const Sound = () => ((shown = useResource(Round).seconds), null)
  const { game, world, errors } = await play(
    <>
      <Boundary caught={caught}>
        <Fragile />
      </Boundary>
      <Sound />
    </>,
  )
  world.addSystem(() => world.resource(Round).seconds++)
  await game.step(3)
  expect({ caught, shown, errors }).toEqual({ caught: [failure], shown: 3, errors: [] })
})

test('a selector may throw for a change that also unmounts its component', async () => {
  const Bag = defineResource('Bag', { items: object(['map', 'key']) })
  const Item = ({ at }: { at: number }) => (useResource(Bag, ({ items }) => items[at].toUpperCase()), null)
  function Items() {
    const length = useResource(Bag, ({ items }) => items.length)
    return Array.from({ length }, (_, at) => <Item key={at} at={at} />)
  }
  const { game, world, errors } = await play(<Items />)
  world.resource(Bag).items = ['map']
  await game.step()
  expect(errors).toEqual([])
})

test('a selector that is no function is refused', async () => {
  silenceErrors()
  const caught: unknown[] = []
  const Wrong = () => useResource(Round, 'seconds' as unknown as () => null)
  await play(
    <Boundary caught={caught}>
      <Wrong />
    </Boundary>,
  )
  expect(caught).toMatchObject([{ code: 'INVALID_VALUE', message: expect.stringContaining('Round') }])
})

test('the result has the type that the selector gives', async () => {
  await watch(() => {
    expectTypeOf(useResource(Round, ({ seconds }) => seconds > 0)).toEqualTypeOf<boolean>()
    expectTypeOf(useComponent(null, Transform, ({ position }) => position.x)).toEqualTypeOf<number | undefined>()
    expectTypeOf(useComponent(null, Health)).toEqualTypeOf<Readonly<{ hp: number }> | undefined>()
  })
})
