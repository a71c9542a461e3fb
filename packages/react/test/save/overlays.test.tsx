import fc from 'fast-check'
import {
  Collider,
  defineComponent,
  Each,
  Entity,
  MeshRenderer,
  RigidBody,
  Transform,
  useComponent,
  type World,
} from 'playset'
import { renderGame } from 'playset/testing'
import { expect, test } from 'vitest'
import { start } from './start.js'

const Marked = defineComponent('Marked', { size: 2 })
const Chosen = defineComponent('Chosen')

function Look({ entity }: { entity: Entity }) {
  const size = useComponent(entity, Marked)?.size ?? 2
  return (
    <>
      <Transform scale={size} rotation={[0, size / 3, 0]} />
      <MeshRenderer color="red" />
    </>
  )
}

const shown = (
  <>
    <Each of={[Marked]}>{(entity) => <Look entity={entity} />}</Each>
    <Each of={[Chosen]}>{() => <Transform position={[0, 1, 0]} />}</Each>
  </>
)

const spawn = (world: World) =>
  world.spawn(Marked, [MeshRenderer, { color: 'blue' }], [Transform, { scale: 0.5, quaternion: [0.6, 0, 0, 0.8] }])

function valuesOf(world: World, entity: Entity) {
  const { position, rotation, quaternion, scale } = world.get(entity, Transform)
  const numbers = [position, rotation, quaternion, scale].flatMap(({ x, y, z }) => [x, y, z])
  return [...numbers, world.get(entity, MeshRenderer).color]
}

test('props over values that the entity had are shown, but neither saved nor hashed', async () => {
  const [plain, game] = [await start(null), await start(shown)]
  const [entity] = [plain, game].map(({ world }) => spawn(world))
  expect(await game.hashes(2)).toEqual(await plain.hashes(2))
  const { world } = game
  expect([world.get(entity, Transform).scale.x, world.get(entity, MeshRenderer).color]).toEqual([2, 'red'])
  const bare = (await start(null)).world
  bare.restore(world.snapshot())
  expect(valuesOf(bare, entity)).toEqual(valuesOf(plain.world, entity))

  for (const each of [plain, game]) each.world.remove(entity, Marked)
  expect(await game.hashes(1)).toEqual(await plain.hashes(1))
  expect(valuesOf(world, entity)).toEqual(valuesOf(plain.world, entity))
})

test('a value that play writes over a prop is saved, and stays when the tag goes', async () => {
  const [plain, game] = [await start(null), await start(shown)]
  for (const each of [plain, game]) {
    const entity = spawn(each.world)
    await each.step()
    each.world.get(entity, Transform).scale.y = 7
    each.world.get(entity, MeshRenderer).color = 'green'
  }
  expect(game.world.hash()).toBe(plain.world.hash())
  for (const { world } of [plain, game]) world.remove(1, Marked)
  expect(await game.hashes(1)).toEqual(await plain.hashes(1))
  expect(valuesOf(game.world, 1)).toEqual(valuesOf(plain.world, 1))
})

test('of two <Each> over one field, either can go first', async () => {
  for (const order of [
    [Marked, Chosen],
    [Chosen, Marked],
  ] as const) {
    const game = await start(
      <>
        <Each of={[Marked]}>{() => <Transform scale={2} />}</Each>
        <Each of={[Chosen]}>{() => <Transform scale={3} />}</Each>
      </>,
    )
    const entity = game.world.spawn(Marked, Chosen)
    await game.step()
    const scales: number[] = []
    for (const component of order) {
      game.world.remove(entity, component)
      await game.step()
      scales.push(game.world.get(entity, Transform).scale.x)
    }
    expect(scales).toEqual([order[0] === Marked ? 3 : 2, 1])
  }
})

const EDITS: Record<string, (world: World, entity: Entity, n: number) => unknown> = {
  mark: (world, entity, size) => world.add(entity, Marked, { size }),
  unmark: (world, entity) => world.remove(entity, Marked),
  choose: (world, entity) => world.add(entity, Chosen),
  unchoose: (world, entity) => world.remove(entity, Chosen),
  stretch: (world, entity, n) => (world.get(entity, Transform).scale.x = n),
  turn: (world, entity, n) => (world.get(entity, Transform).rotation.z += n),
  paint: (world, entity, n) => world.set(entity, MeshRenderer, { color: n === 1 ? 'red' : 'green' }),
  read: (world, entity) => (world.get(entity, Transform).position.x += world.get(entity, Transform).scale.y),
}

test('a restore is exact in the same game and in a fresh one, whatever play reads and writes', async () => {
  const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.integer({ min: 1, max: 3 })), {
    maxLength: 8,
  })
  const property = fc.asyncProperty(edits, edits, async (before, after) => {
    const [first, fresh] = [await renderGame(shown), await renderGame(shown)]
    const entity = spawn(first.world)
    async function play({ world, step }: typeof first, list: typeof before) {
      const states = [[world.hash(), valuesOf(world, entity)]]
      for (const [name, n] of list) {
        EDITS[name](world, entity, n)
        await step()
        states.push([world.hash(), valuesOf(world, entity)])
      }
      return states
    }
    try {
      await play(first, before)
      const saved = first.world.snapshot()
      const expected = await play(first, after)
      for (const game of [first, fresh]) {
        game.world.restore(saved)
        expect(await play(game, after)).toEqual(expected)
      }
    } finally {
      for (const game of [first, fresh]) await game.unmount()
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

test('a body that a prop scales goes on the same after a restore', async () => {
  const scene = (
    <>
      <Entity>
        <Transform position={[0, -1, 0]} scale={[20, 1, 20]} />
        <Collider shape="box" />
      </Entity>
      <Each of={[Marked]}>{() => <Transform scale={2} />}</Each>
    </>
  )
  const game = await start(scene)
  game.world.spawn(Marked, [Collider, { shape: 'box' }], RigidBody, [
    Transform,
    { position: [0, 1, 0], rotation: [0.3, 0, 0] },
  ])
  await game.step(20)
  const saved = game.world.snapshot()
  const expected = await game.hashes(20)
  for (const each of [game, await start(scene)]) {
    each.world.restore(saved)
    await each.world.ready()
    expect(await each.hashes(20)).toEqual(expected)
  }
})
