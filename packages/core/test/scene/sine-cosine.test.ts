import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sineAndCosine } from '../../src/base/math/sine-cosine.js'

test('sine and cosine agree with Math through any number of turns', () => {
  const out = new Float64Array(2)
  fc.assert(
    fc.property(fc.integer(), fc.constantFrom(1e-12, 1e-9, 1e-8, 1e-6, 1e-3), (steps, size) => {
      const angle = (out[0] = steps * size)
      sineAndCosine(out, 0)
      expect(Math.abs(out[0] - Math.sin(angle))).toBeLessThan(5e-16)
      expect(Math.abs(out[1] - Math.cos(angle))).toBeLessThan(5e-16)
    }),
    { seed: 1, numRuns: 2000 },
  )
})
