import fc from 'fast-check'
import { expect, test } from 'vitest'
import { byAge } from '#core'
import { DrawOrder } from '../../src/render/flat/draw-order.js'

const key = fc.oneof(fc.constantFrom(0, 1, -1, -Infinity), fc.float({ noNaN: true })).map((value) => value || 0)
const edit = fc.record({
  index: fc.nat(20),
  change: fc.constantFrom('new', 'presented', 'leave', 'return'),
  depth: key,
  rank: key,
})

test('the order equals that of a plain sort, through any comings and goings', () => {
  fc.assert(
    fc.property(fc.array(fc.array(edit, { maxLength: 20 }), { maxLength: 8 }), (frames) => {
      const order = new DrawOrder()
      const entities = new Map<number, number>()
      const drawn = new Set<number>()
      let issued = 0
      for (const edits of frames) {
        for (const { index, change, depth, rank } of edits) {
          order.makeRoom(index + 1)
          if (change !== 'leave' && (change !== 'return' || !entities.has(index))) {
            entities.set(index, change === 'presented' ? -++issued : ++issued)
          }
          drawn[change === 'leave' ? 'delete' : 'add'](index)
          order.setMember(index, change === 'leave' ? 0 : entities.get(index)!)
          order.depths[index] = depth
          order.ranks[index] = rank
        }
        order.sort()
        const { depths, ranks } = order
        const expected = [...drawn].toSorted(
          (a, b) => depths[a] - depths[b] || ranks[a] - ranks[b] || byAge(entities.get(a)!, entities.get(b)!),
        )
        expect([...order.sorted.subarray(0, order.count)]).toEqual(expected)
      }
    }),
    { seed: 5, numRuns: 300 },
  )
})
