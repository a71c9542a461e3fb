import { defineComponent, defineEvent, Entity, entityRef, object, target, Transform } from 'playset'
import { createRef, Fragment, Suspense, type ReactElement, type ReactNode } from 'react'
import { describe, expect, test, vi } from 'vitest'
import { deferred, forbidConsoleErrors, play, Waits, xyz } from '../testing/harness.js'

forbidConsoleErrors()

const Health = defineComponent('Health', { hp: 100, armour: 0, label: '' })
const Goblin = defineComponent(
  'Goblin',
  {},
  {
    requires: [
      [Health, { hp: 3, armour: 1 }],
      [Transform, { position: [1, 2, 3] }],
    ],
  },
)
const Boss = defineComponent('Boss', {}, { requires: [Goblin, [Health, { hp: 50 }], [Transform, { position: 9 }]] })

const entity = (children?: ReactNode) => <Entity name="it">{children}</Entity>
const orders = <Item,>(items: Item[]): Item[][] =>
  items.length < 2 ? [items] : items.flatMap((item, i) => orders(items.toSpliced(i, 1)).map((rest) => [item, ...rest]))
const titled = (tags: ReactElement[]) =>
  orders(tags).map((order) => [order.map(({ key }) => key).join(), order] as const)

describe('props write on change', () => {
  test('a re-render with equal inline values moves nothing', async () => {
    const Route = defineComponent('Route', { stops: object<{ at: number[] }[]>([]) })
    const scene = (position: [number, number, number] | { x: number; y: number; z: number }, hp: number) =>
      entity([
        <Transform key="t" position={position} />,
        <Health key="h" hp={hp} armour={2} />,
        <Route key="r" stops={[{ at: [1] }]} />,
      ])
    const { game, world } = await play(scene([1, 2, 3], 5))
    world.get(1, Transform).position.x = 40
    world.set(1, Health, { armour: 9 })
    world.set(1, Route, { stops: [] })
    await game.rerender(scene([1, 2, 3], 5))
    await game.rerender(scene({ x: 1, y: 2, z: 3 }, 6))
    expect(xyz(world.get(1, Transform).position)).toEqual([40, 2, 3])
    expect([world.get(1, Health).hp, world.get(1, Health).armour, world.get(1, Route).stops]).toEqual([6, 9, []])
  })

  test('a changed prop does not bring back what a system removed', async () => {
    const { game, world } = await play(entity(<Health hp={1} />))
    world.remove(1, Health)
    await game.rerender(entity(<Health hp={2} />))
    expect(world.has(1, Health)).toBe(false)
  })

  test("a dropped prop, axis or tag goes back to the prefab's value, else the schema's", async () => {
    const scene = (...tags: ReactNode[]) => entity([<Goblin key="g" />, ...tags])
    const { game, world } = await play(
      scene(<Health key="h" hp={7} label="x" />, <Transform key="t" position={[7, 8, 9]} scale={2} />),
    )
    await game.rerender(scene(<Health key="h" armour={5} />, <Transform key="t" position={{ y: 5 }} />))
    const [health, transform] = [world.get(1, Health), world.get(1, Transform)]
    expect([health.hp, health.label, xyz(transform.position), transform.scale.x]).toEqual([3, '', [1, 5, 3], 1])
    await game.rerender(scene())
    expect([health.armour, xyz(transform.position)]).toEqual([1, [1, 2, 3]])
  })

  test('a quaternion can replace a rotation', async () => {
    const { game, world } = await play(entity(<Transform rotation={[1, 0, 0]} />))
    await game.rerender(entity(<Transform quaternion={[0, 0, Math.sin(0.25), Math.cos(0.25)]} />))
    expect(xyz(world.get(1, Transform).rotation)).toEqual([0, 0, 0.5].map((angle) => expect.closeTo(angle)))
  })

  test('a bad prop is reported once, with its entity, and the others are kept', async () => {
    const scene = () => entity(<Health hp={'x' as never} armour={4} />)
    const { game, world, errors } = await play(scene())
    await game.rerender(scene())
    expect(errors).toMatchObject([{ code: 'INVALID_VALUE', message: expect.stringMatching(/"it".*Health\.hp/) }])
    expect([world.get(1, Health).hp, world.get(1, Health).armour, world.paused]).toEqual([100, 4, false])
  })
})

describe('JSX order does not matter', () => {
  const tags = [<Boss key="Boss" />, <Goblin key="Goblin" />, <Health key="Health" label="x" />]

  test.each(titled([...tags, <Entity key="child" />]))('in the first commit: %s', async (_, order) => {
    const { world } = await play(entity(order))
    expect(world.get(1, Health)).toMatchObject({ hp: 50, armour: 1, label: 'x' })
    expect(xyz(world.get(1, Transform).position)).toEqual([9, 9, 9])
  })

  test.each([...titled(tags), ...titled(tags.slice(0, 2))])('in a later commit: %s', async (_, order) => {
    const { game, world } = await play(entity([]))
    await game.rerender(entity(order))
    expect(world.get(1, Health)).toMatchObject({ hp: 50, armour: 1, label: order.length === 3 ? 'x' : '' })
  })

  test.each(titled(tags))('when unmounting: %s', async (_, order) => {
    const { game, world } = await play(entity(order))
    await game.rerender(entity([]))
    expect([Boss, Goblin, Health].map((component) => world.has(1, component))).toEqual([false, false, false])
  })

  test('a later prefab leaves a part that was already there, also with no tick between', async () => {
    const { game, world } = await play(entity([<Health key="h" />]))
    world.set(1, Health, { hp: 8 })
    await game.rerender(entity([<Health key="h" />, <Goblin key="g" />]))
    expect(world.get(1, Health)).toMatchObject({ hp: 8, armour: 0 })
  })

  test('onAdd sees the name, and the tags that come after its own', async () => {
    const seen: unknown[] = []
    const Early = defineComponent(
      'Early',
      {},
      { onAdd: ({ world, entity: own }) => void seen.push(world.nameOf(own), world.get(own, Health).hp) },
    )
    await play(entity([<Early key="e" />, <Entity key="c" />, <Health key="h" hp={2} />]))
    expect(seen).toEqual(['it', 2])
  })

  test('a tag that moves between wrappers stays on its entity', async () => {
    const scene = (side: number) =>
      entity([0, 1].map((slot) => <Fragment key={slot}>{slot === side && <Health hp={side} />}</Fragment>))
    const { game, world } = await play(scene(0))
    for (const side of [1, 0]) {
      await game.rerender(scene(side))
      expect(world.get(1, Health).hp).toBe(side)
    }
  })

  test('a tag under its own suspended boundary comes later', async () => {
    const load = deferred()
    const scene = () =>
      entity(
        <Suspense>
          <Waits on={load.promise} />
          <Health />
        </Suspense>,
      )
    const { game, world } = await play(scene())
    expect([world.isAlive(1), world.has(1, Health)]).toEqual([true, false])
    load.resolve()
    await game.rerender(scene())
    expect(world.has(1, Health)).toBe(true)
  })
})

test('a ref as a target reaches a later sibling, and follows its respawn, before any tick', async () => {
  const Chase = defineComponent('Chase', { prey: target() })
  const prey = createRef<Entity>()
  const seen: unknown[] = []
  const hunter = (
    <Entity onUpdate={({ world, entity: own }) => seen.push(world.get(own, Chase).prey)}>
      <Chase prey={prey} />
    </Entity>
  )
  const scene = (life: number) => (
    <>
      {hunter}
      {life > 0 && <Entity key={life} ref={prey} />}
    </>
  )
  const { game } = await play(scene(1))
  for (const life of [1, 2, 0]) {
    await game.rerender(scene(life))
    await game.step()
  }
  expect(seen).toEqual([2, 3, 0])
})

test("a listener prop hears its own entity's events, and the latest runs", async () => {
  const Hit = defineEvent('Hit', { entity: entityRef(), damage: 1 })
  const Hull = defineComponent('Hull', {}, { listeners: { onHit: Hit } })
  const [first, second] = [vi.fn(), vi.fn()]
  const { game, world, errors } = await play(entity(<Hull />))
  const other = world.spawn(Hull)
  for (const [damage, tag] of [
    <Hull key="h" />,
    <Hull key="h" onHit={first} />,
    <Hull key="h" onHit={second} />,
    null,
  ].entries()) {
    await game.rerender(entity(tag))
    world.emit(Hit, { entity: 1, damage })
    world.emit(Hit, { entity: other, damage: -1 })
    await game.step()
  }
  expect([first.mock.calls, second.mock.calls, errors]).toMatchObject([[[{ damage: 1 }]], [[{ damage: 2 }]], []])
  expect(first.mock.calls[0][0].world).toBe(world)
})
