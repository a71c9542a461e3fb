import { createWorld, defineComponent, defineService, object } from 'playset/core'
import { expect, test } from 'vitest'

const Bag = defineComponent('Bag', { holds: object<unknown>(null) })

class Sword {
  edge = 1
  toJSON() {
    return 'sword'
  }
}
const loop: unknown[] = []
loop.push({ loop })

test.each([
  ['undefined', undefined],
  ['undefined in an array', [1, undefined, null]],
  ['undefined in an object', { gone: undefined }],
  ['the rarer typed arrays', [Int8Array.of(-1), Int16Array.of(-2), Uint8ClampedArray.of(3)]],
  ['numbers that JSON lacks', [NaN, Infinity, -Infinity, -0]],
  ['typed arrays', { cells: Uint8Array.of(1, 2), heights: [Float32Array.of(0.5)] }],
  ['keys that the format uses', { $: 'NaN', inner: { $: 'Object', at: [undefined] } }],
  ['keys that JavaScript uses', JSON.parse('{ "__proto__": { "a": 1 }, "toJSON": 2 }')],
])('%s comes back as it was', (_, holds) => {
  const world = createWorld()
  const bag = world.spawn(Bag)
  world.get(bag, Bag).holds = holds
  const other = createWorld()
  other.use(Bag)
  other.restore(world.snapshot())
  expect(other.get(bag, Bag).holds).toStrictEqual(holds)
  expect(other.hash()).toBe(world.hash())
})

test('an instance of a class is saved as its fields, whatever its toJSON says', () => {
  const world = createWorld()
  const bag = world.spawn([Bag, { holds: new Sword() }])
  world.restore(world.snapshot())
  expect(world.get(bag, Bag).holds).toStrictEqual({ edge: 1 })
})

test.each([
  ['a Date', new Date(0)],
  ['a Map', new Map([[1, 2]])],
  ['a function', { swing() {} }],
  ['a symbol', [Symbol('rune')]],
  ['a bigint', [1n]],
  ['contains itself', loop],
])('what no write has checked is refused by the save, and named: %s', (cause, holds) => {
  const refusal = (owner: string) => ({
    code: 'NOT_SAVEABLE',
    message: expect.stringMatching(new RegExp(`^${owner} cannot be saved: .*${cause}`)),
  })
  const [inColumn, inService] = [createWorld(), createWorld()]
  inColumn.spawn(Bag)
  inColumn.query(Bag).columns(Bag).holds[0] = holds
  inService.service(defineService('Keeper', { create: () => ({}), save: () => holds, restore() {} }))
  expect(() => inColumn.snapshot()).toThrow(expect.objectContaining(refusal('Bag.holds')))
  expect(() => inService.snapshot()).toThrow(expect.objectContaining(refusal('An event or a service')))
})

test('the caller may overwrite its bytes after a restore', () => {
  const Cells = defineService('Cells', {
    create: () => ({ cells: Uint8Array.of(1, 2) }),
    save: ({ cells }) => cells,
    restore: (state, saved) => void (state.cells = saved as typeof state.cells),
  })
  const world = createWorld()
  world.use(Cells)
  const bytes = world.snapshot()
  world.restore(bytes)
  bytes.fill(0)
  expect([...world.service(Cells).cells]).toEqual([1, 2])
})

test('a migration may change the values that it gets, also where rows had equal ones', () => {
  const migrate = (old: Record<string, unknown>) => {
    const holds = old.holds as string[]
    holds.push('map')
    return { holds }
  }
  const NewBag = defineComponent('Bag', Bag.schema, { version: 2, migrate })
  const [played, updated] = [createWorld(), createWorld()]
  const bags = [0, 1].map(() => played.spawn([Bag, { holds: ['key'] }]))
  updated.use(NewBag)
  updated.restore(played.snapshot())
  for (const bag of bags) expect(updated.get(bag, NewBag).holds).toEqual(['key', 'map'])
})
