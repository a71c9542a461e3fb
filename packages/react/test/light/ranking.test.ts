import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Ranking } from '../../src/features/lights/ranking.js'

test('a ranking holds what a stable sort puts first', () => {
  const scores = fc.array(fc.oneof(fc.nat(5), fc.constant(NaN)), { maxLength: 30 })
  const property = fc.property(scores, fc.integer({ min: 1, max: 8 }), (offered, capacity) => {
    const ranking = new Ranking(capacity)
    offered.forEach((score, item) => ranking.offer(item, score))
    const sorted = [...offered.keys()].filter((item) => offered[item] >= 0).toSorted((a, b) => offered[b] - offered[a])
    expect([...ranking.items.subarray(0, ranking.size)]).toEqual(sorted.slice(0, capacity))
  })
  fc.assert(property, { seed: 1 })
})
