import fc from 'fast-check'
import { createWorld, defineComponent, f32, Transform, vec2, type Entity, type Values, type World } from 'playset/core'
import { expect, test } from 'vitest'

// With Transform, it has more fields than one `each` keeps bits for.
const filler = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`filler${n}`, 0]))
const Data = defineComponent('LentData', { n: 0, small: f32(), on: false, at: vec2(), ...filler, last: 0 })

type Action = (world: World, entity: Entity, transform: Values<typeof Transform.fields>, data: DataValues) => unknown
type DataValues = Values<typeof Data.fields>

const ACTIONS: Record<string, Action> = {
  none() {},
  move: (_world, _entity, { position }) => position.x++,
  turn: (_world, _entity, { rotation }) => (rotation.y += 0.5),
  tilt: (_world, _entity, { quaternion }) => (quaternion.x += 0.25),
  scale: (_world, entity, transform) => (transform.scale = { x: entity, y: 2, z: 3 }),
  count: (_world, _entity, _transform, data) => (data.n += data.small++),
  flip: (_world, _entity, _transform, data) => (data.on = !data.on),
  last: (_world, _entity, _transform, data) => data.last++,
  other: (world) => world.get(world.query().entities.at(-1)!, Transform).position.y++,
  again(world, entity, _transform, data) {
    data.at.y++
    world.remove(entity, Data)
    world.add(entity, Data)
  },
  replace(world, entity, { position }) {
    position.z++
    world.destroy(entity)
    world.spawn(Data)
    world.destroy(world.spawn())
  },
  dropNext(world, entity) {
    const younger = world.query(Data).entities.find((other) => other > entity)
    if (younger) world.destroy(younger)
  },
}

const step = fc.record({
  action: fc.constantFrom(...Object.keys(ACTIONS)),
  next: fc.constantFrom('take', 'save', '', '', '', ''),
})
type Step = { action: string; next: string }

/** All that can be seen of a visit to every entity, by `each` or else by `get`, which marks each write at once. */
function play(steps: readonly Step[], count: number, byEach: boolean): unknown[] {
  const world = createWorld({ capacity: count * 2 + 2 })
  for (let i = 0; i < count; i++) world.spawn(Data)
  const readers = [world.changes(Transform), world.changes(Data)]
  const seen: unknown[] = []
  const take = () =>
    seen.push(readers.map((reader) => reader.take()).map((rows) => [...rows].map((row) => [row, rows.flags[row]])))
  const visit = (entity: Entity, transform: Parameters<Action>[2], data: DataValues) => {
    const { action, next } = steps[entity % steps.length]
    ACTIONS[action](world, entity, transform, data)
    if (next === 'take') take()
    if (next === 'save') seen.push(world.snapshot().join())
  }
  take()
  const query = world.query(Transform, Data)
  if (byEach) query.each(visit)
  for (const entity of byEach ? [] : query.entities) {
    if (!world.isAlive(entity)) continue
    // An `each` that only stands on the row keeps its index from being reused, as the other side's does.
    query.each((at) => at === entity && visit(entity, world.get(entity, Transform), world.get(entity, Data)))
  }
  take()
  return [...seen, world.snapshot().join()]
}

test('writes in each reach changes and saves as those through get do, also midway', () => {
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 8 }), (steps) => {
    expect(play(steps, 9, true)).toEqual(play(steps, 9, false))
  })
  fc.assert(property, { seed: 4, numRuns: 150 })
})

test('a long run of rows is marked like a short one', () => {
  const steps = [{ action: 'move', next: '' }]
  expect(play(steps, 300, true)).toEqual(play(steps, 300, false))
})

test('what was written before a throw, or from a nested each, is marked and wakes a host', () => {
  const world = createWorld({ capacity: 8 })
  for (let i = 0; i < 4; i++) world.spawn(Data)
  const changes = world.changes(Data)
  changes.take()
  let wakes = 0
  world.observe({ woke: () => wakes++ })
  const query = world.query(Data)
  const visitAll = () =>
    query.each((entity, outer) => {
      if (entity > 1) query.each(() => outer.n++)
      if (entity === 3) throw new Error('stop')
    })
  expect(visitAll).toThrow('stop')
  expect(wakes).toBe(1)
  expect([...changes.take()]).toEqual([1, 2])
})

test('a refused write in each changes and marks nothing', () => {
  const world = createWorld({ capacity: 8 })
  const entity = world.spawn(Data)
  const { revision } = world
  world.query(Transform, Data).each((_, transform, data) => {
    for (const [target, name] of [
      [data, 'n'],
      [data, 'on'],
      [data, 'at'],
      [data, 'last'],
      [transform.rotation, 'y'],
    ] as const)
      expect(() => Object.assign(target, { [name]: '1' })).toThrow(/cannot be/)
  })
  expect(world.revision).toBe(revision)
  expect(world.get(entity, Data)).toMatchObject({ n: 0, on: false, at: { x: 0 }, last: 0 })
})

test('columns that are only read report no change, and spread like plain data', () => {
  const world = createWorld({ capacity: 8 })
  world.spawn()
  const changes = world.changes(Transform)
  changes.take()
  world.addSystem(() => {
    expect(Object.keys({ ...world.query().columns(Transform) })).toEqual([
      'position',
      'rotation',
      'quaternion',
      'scale',
    ])
  })
  world.step(2)
  expect(changes.isEmpty).toBe(true)
})
