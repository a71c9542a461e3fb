import fc from 'fast-check'
import { atan2, cos, sin } from 'playset/core'
import { expect, test } from 'vitest'

const side = fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((value) => (Math.abs(value) < 1e-100 ? 0 : value))

test('sin, cos and atan2 agree with Math', () => {
  fc.assert(
    fc.property(side, side, (y, x) => {
      expect(atan2(y, x)).toBeCloseTo(Math.atan2(y, x), 14)
      expect([sin(x / 1e4), cos(x / 1e4)]).toEqual([Math.sin, Math.cos].map((f) => expect.closeTo(f(x / 1e4), 14)))
    }),
    { seed: 9, numRuns: 2000 },
  )
})
