import { createWorld, defineComponent, defineEvent, defineResource, object, Transform, vec2 } from 'playset/core'
import { Box3, Color, Euler, Quaternion, Vector2, Vector3, Vector4 } from 'three'
import { expect, test, vi } from 'vitest'

const Bag = defineComponent('Bag', { holds: object<unknown>(null) })
const Chest = defineResource('Chest', { holds: object<unknown>(null) })
const Sent = defineEvent('Sent', { holds: object<unknown>(null), at: vec2() })

function stored(value: unknown): unknown {
  const world = createWorld()
  return world.get(world.spawn([Bag, { holds: value }]), Bag).holds
}

test('every kind of write stores a frozen copy', () => {
  const given = { items: ['key'] }
  const Default = defineComponent('Default', { holds: object(given) })
  const Prefab = defineComponent('Prefab', {}, { requires: [[Bag, { holds: given }]] })
  const world = createWorld()
  const [spawned, required, added, set, assigned] = [
    world.spawn([Bag, { holds: given }], Default),
    world.spawn(Prefab),
    world.spawn(),
    world.spawn(Bag),
    world.spawn(Bag),
  ]
  world.add(added, Bag, { holds: given })
  world.set(set, Bag, { holds: given })
  world.get(assigned, Bag).holds = given
  world.resource(Chest).holds = given
  world.emit(Sent, { holds: given })
  given.items.push('gem')

  for (const isRestored of [false, true]) {
    if (isRestored) world.restore(world.snapshot())
    const owners = [spawned, required, added, set, assigned].map((entity) => world.get(entity, Bag))
    for (const { holds } of [...owners, world.get(spawned, Default), world.resource(Chest), ...world.events(Sent)]) {
      expect(holds).toEqual({ items: ['key'] })
      expect([holds, (holds as typeof given).items].every(Object.isFrozen)).toBe(true)
    }
    expect(Object.isFrozen(world.events(Sent)[0].at)).toBe(false)
  }
  expect(Object.isFrozen(given)).toBe(false)
})

test('what a field gave is shared, and so is one list that many entities are given', () => {
  const [first] = stored([{ id: 1 }]) as object[]
  expect((stored([first, { id: 2 }]) as object[])[0]).toBe(first)

  const shapes = [[[0, 1]], [[2, 3]]]
  const copies = [0, 1, 0, 1].map((i) => stored(shapes[i]))
  expect(new Set(copies).size).toBe(2)
  shapes[0][0][0] = 9
  expect([stored(shapes[0]), copies[0]]).toEqual([[[9, 1]], [[0, 1]]])
})

test('onChange runs for other content, whether or not the game was restored', () => {
  const changed = vi.fn()
  const Watched = defineComponent('Watched', { holds: object<unknown>(null) }, { onChange: { holds: changed } })
  const world = createWorld()
  const holds = { a: [1], b: 2 }
  const entity = world.spawn([Watched, { holds }])
  world.set(entity, Watched, { holds })
  world.restore(world.snapshot())
  world.set(entity, Watched, { holds: { a: [1], b: 2 } })
  expect(changed).toHaveBeenCalledTimes(0)
  holds.a.push(2)
  world.set(entity, Watched, { holds })
  expect(changed).toHaveBeenCalledTimes(1)
})

test('each row has typed arrays of its own: from a write, a default and a restore', () => {
  const Grid = defineComponent('Grid', { grid: object({ cells: Int16Array.of(1, 2) }) })
  const world = createWorld()
  const given = { cells: Int16Array.of(1, 2) }
  const entities = [world.spawn(Grid), world.spawn(Grid), world.spawn([Grid, { grid: given }])]
  entities.push(world.spawn([Grid, { grid: world.get(entities[0], Grid).grid }]))
  for (const isRestored of [false, true]) {
    if (isRestored) world.restore(world.snapshot())
    const arrays = entities.map((entity) => world.get(entity, Grid).grid.cells)
    expect(new Set([given.cells, ...arrays].map(({ buffer }) => buffer)).size).toBe(5)
    for (const cells of arrays) expect([cells, cells.buffer.byteLength]).toEqual([Int16Array.of(1, 2), 4])
  }
  world.get(entities[0], Grid).grid.cells.fill(7)
  world.restore(world.snapshot())
  const firsts = [...entities, world.spawn(Grid)].map((entity) => world.get(entity, Grid).grid.cells[0])
  expect(firsts).toEqual([7, 1, 1, 1, 1])
})

test("one of Node's buffers is copied as plain bytes", () => {
  const buffer = Buffer.from([1, 2])
  const copy = stored(buffer)
  buffer.fill(0)
  expect(copy).toStrictEqual(Uint8Array.of(1, 2))
})

test('vectors and instances with only public fields become plain data', () => {
  const world = createWorld()
  const { position } = world.get(world.spawn([Transform, { position: [1, 2, 3] }]), Transform)
  const point = { x: 1, y: 2, z: 3 }
  const given = [position, new Vector2(1, 2), new Vector3(1, 2, 3), new Vector4(1, 2, 3, 4), new Quaternion(1, 2, 3, 4)]
  expect(stored([...given, new Euler(1, 2, 3), new Box3(new Vector3(1, 2, 3)).min, new Color(1, 0, 0)])).toStrictEqual([
    point,
    { x: 1, y: 2 },
    point,
    { ...point, w: 4 },
    { ...point, w: 4 },
    { ...point, order: 'XYZ' },
    point,
    { isColor: true, r: 1, g: 0, b: 0 },
  ])
})

class Purse {
  #coins = 30
  spend(): number {
    return this.#coins--
  }
}
class FatPurse extends Purse {}
class Gauge {
  get level(): number {
    return 1
  }
}
const loop: unknown[] = []
loop.push({ loop })

test.each<[unknown, RegExp]>([
  [new Map(), /^Bag\.holds cannot be a Map\. Give/],
  [{ bags: [1, new Set()] }, /^Bag\.holds\.bags\[1\] cannot be a Set\. Give an array/],
  [new Date(0), /a Date/],
  [{ swing() {} }, /holds\.swing cannot be a function/],
  [1n, /a bigint/],
  [[Symbol('rune')], /a symbol/],
  [BigInt64Array.of(1n), /a BigInt64Array/],
  [new ArrayBuffer(1), /an ArrayBuffer/],
  [loop, /holds\[0\]\.loop cannot be a value that contains itself/],
  [new FatPurse(), /an instance of FatPurse with the private member #coins/],
  [new Gauge(), /an instance of Gauge with the accessor "level"/],
  [Object.defineProperty({}, 'secret', { value: 1 }), /the non-enumerable property "secret"/],
  [{ [Symbol('key')]: 1 }, /a symbol as a key/],
  [Object.create({ base: 1 }), /the inherited property "base"/],
])('what a save could not give back is refused at the write %#', (holds, message) => {
  const world = createWorld()
  const bag = world.spawn([Bag, { holds: ['key'] }])
  const save = world.snapshot()
  const refusal = expect.objectContaining({ code: 'INVALID_VALUE', message: expect.stringMatching(message) })
  expect(() => world.spawn([Bag, { holds }])).toThrow(refusal)
  expect(() => world.set(bag, Bag, { holds })).toThrow(refusal)
  expect(() => (world.get(bag, Bag).holds = holds)).toThrow(refusal)
  expect(() => world.emit(Sent, { holds })).toThrow(/^Sent\.holds/)
  expect(() => object(holds)).toThrow(/^In object\(\), initial/)
  expect(world.snapshot()).toEqual(save)
})

test('a value that grows a level at a time is refused before it is too deep to save', () => {
  const world = createWorld()
  const bag = world.get(world.spawn(Bag), Bag)
  for (let level = 0; level < 500; level++) bag.holds = { next: bag.holds }
  expect(() => (bag.holds = { next: bag.holds })).toThrow(/over 500 levels deep/)
  world.restore(world.snapshot())
})

test('a rule adds to those checks, sees what would be stored, and allows the default', () => {
  const accepts = vi.fn((value: unknown) => Array.isArray(value))
  const Route = defineComponent('Route', { stops: object<unknown>(null, { accepts, expectation: 'a list' }) })
  const world = createWorld()
  world.spawn(Route)
  expect(() => world.spawn([Route, { stops: [new Map()] }])).toThrow(/stops\[0\] cannot be a Map/)
  expect(() => world.spawn([Route, { stops: {} }])).toThrow(/Give a list/)
  world.spawn([Route, { stops: [new Vector2(1, 2)] }])
  expect(accepts.mock.lastCall).toStrictEqual([[{ x: 1, y: 2 }]])
  world.restore(world.snapshot())
})
