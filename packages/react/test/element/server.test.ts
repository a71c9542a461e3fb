import { defineElement } from 'playset'
import { expect, test } from 'vitest'

test('defineElement does nothing where there is no DOM', () => {
  expect(() => defineElement('my-view', () => null)).not.toThrow()
})
