import { Shape, Trail, Transform, type Given, type PlaysetError } from 'playset'
import { boundsOf, pickAt } from 'playset/extend'
import { Box3, OrthographicCamera } from 'three'
import { expect, test } from 'vitest'
import { createView, newWorld } from '../support/headless-view.js'

/** A view of 200 by 200 units, a pixel each. */
function flatView(errors: PlaysetError[] = []) {
  const { world, view, host } = createView(newWorld({ onError: (error) => errors.push(error) }))
  Object.assign(host, {
    camera: new OrthographicCamera(-100, 100, 100, -100, -50, 50),
    size: { width: 200, height: 200 },
  })
  function entityAt(x: number, y: number) {
    view.update(0)
    return pickAt(view, x / 100, y / 100)?.entity
  }
  return { world, view, entityAt }
}

const CORNER = [
  [0, 0],
  [40, 0],
  [40, 10],
  [10, 10],
  [10, 40],
  [0, 40],
]

test.each<[string, Given<typeof Shape.schema>, number[][], number[][]]>([
  [
    'a rectangle',
    { size: [40, 10], anchor: [0, 0], offset: [5, 0, 0] },
    [
      [6, 1],
      [44, 9],
    ],
    [
      [4, 1],
      [20, 11],
    ],
  ],
  ['round corners', { size: 40, cornerRadius: 20 }, [[19, 0]], [[17, 17]]],
  [
    'a ring',
    { shape: 'circle', radius: 30, filled: false, strokeWidth: 10 },
    [
      [34, 0],
      [0, -26],
    ],
    [
      [0, 0],
      [36, 0],
    ],
  ],
  [
    'a slice',
    { shape: 'circle', radius: 30, startAngle: Math.PI / 2, arc: -Math.PI / 2 },
    [[10, 10]],
    [
      [-5, 10],
      [10, -5],
    ],
  ],
  [
    'an arc',
    { shape: 'circle', radius: 30, arc: Math.PI, filled: false },
    [[0, 31]],
    [
      [0, -30],
      [15, 0],
    ],
  ],
  [
    'a concave polygon',
    { shape: 'polygon', points: CORNER },
    [
      [5, 35],
      [35, 5],
    ],
    [[20, 20]],
  ],
  [
    'a line in space',
    {
      shape: 'line',
      points: [
        [0, 0, -20],
        [50, 0, 20],
      ],
      strokeWidth: 10,
    },
    [
      [25, 4],
      [-4, 0],
    ],
    [[25, 6]],
  ],
  ['what is not pickable', { size: 40, pickable: false }, [], [[0, 0]]],
])('the pointer finds only what is drawn of %s', (_, values, hits, misses) => {
  const { world, entityAt } = flatView()
  const entity = world.spawn([Shape, values])
  expect([...hits, ...misses].map(([x, y]) => entityAt(x, y))).toEqual([
    ...hits.map(() => entity),
    ...misses.map(() => undefined),
  ])
})

test('at one depth the pointer finds what is painted last', () => {
  const { world, entityAt } = flatView()
  const [first, second] = [0, 1].map(() => world.spawn([Shape, { size: 20 }]))
  expect(entityAt(0, 0)).toBe(second)
  world.set(first, Shape, { sortY: true })
  expect(entityAt(0, 0)).toBe(first)
})

test('bounds hold the stroke and follow the pose, and those of a trail its path', () => {
  const { world, view } = flatView()
  const bar = world.spawn([Transform, { position: [10, 0, 0], scale: 2 }], [Shape, { size: [20, 4], strokeWidth: 2 }])
  const comet = world.spawn([Trail, { width: 2 }])
  world.step()
  world.get(comet, Transform).position.y = 30
  world.step()
  view.update(0)
  const cornersOf = (wanted: number) => {
    const box = new Box3()
    boundsOf(view, wanted, box)
    const { min, max } = box
    return [min.x, min.y, max.x, max.y]
  }
  expect(cornersOf(bar)).toEqual([-12, -6, 32, 6])
  expect(cornersOf(comet)).toEqual([-1, -1, 1, 31])
})

test('a crowd of shapes that are no numbers is reported once, and drawn again when that is put right', () => {
  const errors: PlaysetError[] = []
  const { world, entityAt } = flatView(errors)
  const [, last] = [0, 1].map(() => world.spawn([Shape, { size: [NaN, 10] }]))
  expect(entityAt(0, 0)).toBeUndefined()
  expect(errors.map(({ message }) => message)).toEqual([expect.stringMatching(/Shape of entity.*in its size/)])
  world.get(last, Shape).size.x = 10
  expect(entityAt(0, 0)).toBe(last)
  expect(() => world.set(last, Shape, { points: [1, 2] as never })).toThrow(/each as \[x, y\]/)
})
