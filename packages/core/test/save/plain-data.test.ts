import { createWorld, defineComponent, defineEvent, defineService, object } from 'playset/core'
import { expect, test } from 'vitest'

const Bag = defineComponent('Bag', { holds: object<unknown>(null) })
const Sent = defineEvent('Sent', { holds: object<unknown>(null) })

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
])('what would come back as something else is refused, and named: %s', (cause, holds) => {
  const refusal = (owner: string) => ({
    code: 'NOT_SAVEABLE',
    message: expect.stringMatching(new RegExp(`^${owner} cannot be saved: .*${cause}`)),
  })
  const [inField, inEvent, inService] = [createWorld(), createWorld(), createWorld()]
  inField.spawn([Bag, { holds }])
  inEvent.emit(Sent, { holds })
  inService.service(defineService('Keeper', { create: () => ({}), save: () => holds, restore() {} }))
  expect(() => inField.snapshot()).toThrow(expect.objectContaining(refusal('Bag.holds')))
  expect(() => inEvent.snapshot()).toThrow(expect.objectContaining(refusal('An event or a service')))
  expect(() => inService.snapshot()).toThrow(expect.objectContaining(refusal('An event or a service')))
})
