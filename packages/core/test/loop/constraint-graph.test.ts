import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ConstraintGraph, type Constrained } from '../../src/base/constraint-graph.js'
import { topologicalSort } from '../../src/base/topological-sort.js'

const cycleError = () => new Error('cycle')

test('it refuses and orders as a sort over all pairs does', () => {
  const names = fc.subarray(['a', 'b', 'c', 'd', 'e'], { maxLength: 2 })
  const item = fc.record({ keys: names, before: names, after: names })
  const steps = fc.array(fc.oneof({ arbitrary: item, weight: 4 }, fc.nat(9)), { maxLength: 25, size: 'max' })
  const property = fc.property(steps, fc.boolean(), (all, isDoubled) => {
    const graph = new ConstraintGraph<Constrained>({ cycleError })
    const items: Constrained[] = []
    const refers = (keys: Constrained['keys'], other: Constrained) => other.keys.some((key) => keys.includes(key))
    const slowSort = (list: Constrained[]) =>
      topologicalSort(list, (b) => list.filter((a) => refers(a.before, b) || refers(b.after, a)), cycleError)
    const throws = (work: () => unknown) => {
      try {
        work()
        return false
      } catch {
        return true
      }
    }
    for (const step of isDoubled ? all.flatMap((one) => [one, one]) : all) {
      if (typeof step === 'number') {
        for (const removed of items.splice(step, 1)) graph.delete(removed)
      } else {
        const added = { ...step }
        const isCycle = throws(() => slowSort([...items, added]))
        expect(throws(() => graph.add(added))).toBe(isCycle)
        if (!isCycle) items.push(added)
      }
      expect(graph.sort(items).map((one) => items.indexOf(one))).toEqual(
        slowSort(items).map((one) => items.indexOf(one)),
      )
    }
  })
  fc.assert(property, { seed: 3, numRuns: 150 })
})

const COUNT = 6000
const link = (i: number): Constrained => ({ keys: [`${i}`], before: ['end'], after: [`${i - 1}`] })
const stage = (i: number): Constrained => ({
  keys: [`${i % 3}`, {}],
  before: [`${(i % 3) + 1}`],
  after: [`${(i % 3) - 1}`],
})

test.each([
  ['a chain', link],
  ['a chain from its far end', (i: number) => link(COUNT - i)],
  ['crowds that follow each other', stage],
])('%s costs a few steps for each item', (_, make) => {
  let steps = 0
  const graph = new ConstraintGraph<Constrained>({ cycleError, mayPrecede: () => ++steps > 0 })
  const items = [{ keys: ['end'], before: [], after: [] }, ...Array.from({ length: COUNT }, (_unused, i) => make(i))]
  for (const item of items) graph.add(item)
  expect(graph.sort(items)).toHaveLength(items.length)
  expect(steps).toBeLessThan(15 * COUNT)
})
