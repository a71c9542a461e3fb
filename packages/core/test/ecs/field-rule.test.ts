import { createWorld, defineComponent, object } from 'playset/core'
import { expect, test } from 'vitest'

test('an object field with a rule refuses other values, and says what it takes', () => {
  const rule = { accepts: (value: unknown) => Array.isArray(value), expectation: 'a list of names' }
  const Bag = defineComponent('Bag', { items: object<readonly string[]>([], rule) })
  const world = createWorld()
  const bag = world.spawn([Bag, { items: ['key'] }])
  expect(() => world.set(bag, Bag, { items: 'key' as never })).toThrow(
    'Bag.items cannot be "key". Give a list of names.',
  )
  expect(world.get(bag, Bag).items).toEqual(['key'])
})
