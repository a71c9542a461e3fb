import { test } from 'vitest'
import { expectExactRestores } from './collision-runs.js'
import { yard } from './collision-scene.js'

test.each([1, 2, 3])('a 2D yard runs on from any restore as if it had never stopped (seed %i)', async (seed) => {
  await expectExactRestores(yard(false), seed, 120, 7)
})
