import { expect, test } from 'vitest'
import hashes from './math-hashes.json' with { type: 'json' }
import { hashResults } from './math-samples.js'

test('every function gives the same bits in a browser as in Node', () => {
  expect(hashResults()).toEqual(hashes)
})
