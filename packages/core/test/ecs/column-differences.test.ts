import { createWorld, defineComponent, vec2 } from 'playset/core'
import { expect, test } from 'vitest'

const Point = defineComponent('Point', { at: vec2() })

test('column writes are found exactly, in runs of any length, with gaps, NaN and infinities', () => {
  const world = createWorld({ seed: 3 })
  const roll = (count: number) => Math.floor(world.random() * count)
  const entities = Array.from({ length: 2000 }, () => world.spawn(Point))
  for (const gap of [700, 701, 1500]) world.destroy(entities[gap])
  const query = world.query(Point)
  const changes = world.changes(Point)
  let expected = new Set<number>()
  world.addSystem(() => {
    const { x, y } = query.columns(Point).at
    const [oldX, oldY] = [x.slice(0, 2000), y.slice(0, 2000)]
    for (let run = 0; run < 4; run++) {
      const column = roll(2) === 0 ? x : y
      const value = [NaN, Infinity, 1, 2, world.random()][roll(5)]
      const from = roll(query.count)
      for (const index of query.indices.subarray(from, from + [1, 20, 900][roll(3)])) column[index] = value
    }
    expected = new Set(query.indices.filter((i) => !Object.is(x[i], oldX[i]) || !Object.is(y[i], oldY[i])))
  })
  changes.take()
  for (let tick = 0; tick < 100; tick++) {
    world.step()
    expect([...changes.take()].toSorted((a, b) => a - b)).toEqual([...expected])
  }
})
