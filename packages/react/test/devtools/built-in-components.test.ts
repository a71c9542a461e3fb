import * as playset from 'playset'
import { expect, test } from 'vitest'
import { BUILT_IN_COMPONENTS } from '../../src/devtools/built-in-components.js'

test('the inspector knows every component that playset exports', () => {
  const exported = Object.values<object>(playset).filter((value) => Reflect.get(value, 'kind') === 'component')
  expect(new Set(BUILT_IN_COMPONENTS)).toEqual(new Set(exported))
})
