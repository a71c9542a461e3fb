import fc from 'fast-check'
import { Transform } from 'playset'
import { FlatGroup, flatOrderOf, FlatQueue } from 'playset/extend'
import { OrthographicCamera } from 'three'
import { expect, test } from 'vitest'
import { createView } from '../support/headless-view.js'

interface Thing {
  kind: number
  x: number
  y: number
  z: number
  half: number
  sortY: boolean
}

/** Three queues of squares, under a camera that sees 1,000 units. */
function arrange(things: Thing[], layerDepths: number[] = []) {
  const { world, view, host } = createView()
  Object.assign(host, {
    camera: new OrthographicCamera(-500, 500, 500, -500, -10, 10),
    size: { width: 1000, height: 1000 },
  })
  const entities = things.map(({ x, y, z }) => world.spawn([Transform, { position: [x, y, z] }]))
  const indices = entities.map((entity) => world.entities.indexOf(entity))
  const numberAt = new Map(indices.map((index, n) => [index, n]))
  const queues = [0, 1, 2].map(
    (order) =>
      new FlatQueue(view, {
        order,
        extentOf(index, box) {
          const { half } = things[numberAt.get(index)!]
          box.min.set(-half, -half, 0)
          box.max.set(half, half, 0)
          return 'local'
        },
      }),
  )
  things.forEach(({ kind, sortY }, n) => queues[kind].set(indices[n], sortY))
  for (const depth of layerDepths) {
    const layer = new FlatGroup()
    layer.setDepth(depth)
    flatOrderOf(view).layers.add(layer)
  }
  /** Runs a frame, and gives the draws in the order that three.js would make them. */
  function paint() {
    view.update(0)
    return queues
      .flatMap(({ runs, sorted }) =>
        runs.map((run) => ({
          ...run,
          things: Array.from(sorted.subarray(run.start, run.end), (index) => numberAt.get(index)!),
        })),
      )
      .toSorted((a, b) => a.depth - b.depth || a.renderOrder - b.renderOrder)
  }
  return { world, entities, paint }
}

const rankOf = ({ sortY, y }: Thing) => (sortY ? -y : -1e9)
const overlap = (a: Thing, b: Thing) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) < a.half + b.half

/** The pairs that overlap and are painted the wrong way round. */
function wrongPairs(things: Thing[], painted: number[]): number[][] {
  const isBehind = (a: number, b: number) =>
    (things[a].z - things[b].z || rankOf(things[a]) - rankOf(things[b]) || a - b) < 0
  return painted.flatMap((a, i) =>
    painted.slice(i + 1).flatMap((b) => (overlap(things[a], things[b]) && !isBehind(a, b) ? [[a, b]] : [])),
  )
}

test('whatever overlaps is painted as a plain sort would, also after a move, and no run spans a layer', () => {
  const place = fc.integer({ min: -200, max: 200 })
  const thing = fc.record({
    kind: fc.nat(2),
    x: place,
    y: place,
    z: fc.nat(2),
    half: fc.integer({ min: 1, max: 90 }),
    sortY: fc.boolean(),
  })
  const things = fc.array(thing, { minLength: 1, maxLength: 60, size: 'max' })
  fc.assert(
    fc.property(things, fc.subarray([0.5, 2]), place, (all, layers, x) => {
      const { world, entities, paint } = arrange(all, layers)
      const draws = paint()
      const painted = draws.flatMap((draw) => draw.things)
      expect(painted.toSorted((a, b) => a - b)).toEqual([...all.keys()])
      expect(wrongPairs(all, painted)).toEqual([])
      for (const layer of layers)
        for (const draw of draws) expect(draw.things.every((n) => all[n].z >= layer === draw.depth >= layer)).toBe(true)

      world.get(entities[0], Transform).position.x = x
      expect(
        wrongPairs(
          all.with(0, { ...all[0], x }),
          paint().flatMap((draw) => draw.things),
        ),
      ).toEqual([])
    }),
    { numRuns: 60, seed: 1 },
  )
})

/** Each enemy is a shadow, a body and a bar, of which the first and the last are of one kind. */
const crowd = (count: number, spacing: number): Thing[] =>
  Array.from({ length: count }, (_, n) => {
    const at = { x: ((n % 20) - 10) * spacing, y: (Math.floor(n / 20) - 10) * spacing, z: 0, sortY: false }
    return [
      { ...at, kind: 1, half: 8 },
      { ...at, kind: 0, half: 10 },
      { ...at, kind: 1, half: 6 },
    ]
  }).flat()

test('a crowd whose members do not overlap takes a draw for each of their parts', () => {
  expect(
    arrange(crowd(400, 45))
      .paint()
      .map(({ things }) => things.length),
  ).toEqual([400, 400, 400])
})

test('a deep pile takes few draws, and stays between the backdrop behind it and the panel in front', () => {
  const large = (kind: number): Thing => ({ kind, x: 0, y: 0, z: 0, half: 400, sortY: false })
  const things = [large(1), ...crowd(400, 1), large(0), large(2), large(1)]
  const draws = arrange(things).paint()
  const painted = draws.flatMap((draw) => draw.things)
  expect(draws.length).toBeLessThanOrEqual(32)
  expect([painted[0], ...painted.slice(-3)]).toEqual([0, 1201, 1202, 1203])
})
