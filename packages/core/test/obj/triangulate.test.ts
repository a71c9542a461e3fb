import fc from 'fast-check'
import { expect, it } from 'vitest'
import { triangulate } from '../../src/formats/obj/triangulate.js'
import { areaVectors } from './fixtures.js'

/** A skyline is concave and of known area, and its equal neighbours give repeated and collinear corners. */
function skyline(heights: number[]) {
  const roofs = heights.flatMap((height, x) => [x, x + 1].map((edge) => [edge, height]))
  return [[0, 0], [heights.length, 0], ...roofs.toReversed()]
}

const vector = fc.tuple(...Array.from({ length: 3 }, () => fc.integer({ min: -4, max: 4 })))

it('covers a polygon in any plane exactly, with corners - 2 triangles that wind as it does', () => {
  const heights = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 60, size: 'max' })
  const property = fc.property(heights, vector, vector, fc.nat(), (columns, u, v, start) => {
    const outline = skyline(columns)
    outline.push(...outline.splice(0, start % outline.length))
    const positions = outline.flatMap(([x, y]) => u.map((_, axis) => 1000 + x * u[axis] + y * v[axis]))
    const [normal] = areaVectors({ positions: [0, 0, 0, ...u, ...v], indices: [0, 1, 2] })
    const unitSquare = 2 * Math.hypot(...normal) ** 2
    fc.pre(unitSquare > 0)

    const indices = triangulate(positions, outline.length)
    const areas = areaVectors({ positions, indices }).map(
      (area) => area.reduce((sum, n, axis) => sum + n * normal[axis], 0) / unitSquare,
    )
    expect(areas).toHaveLength(outline.length - 2)
    expect(Math.min(...areas)).toBeGreaterThanOrEqual(0)
    expect(areas.reduce((a, b) => a + b)).toBeCloseTo(columns.reduce((a, b) => a + b))
    expect(new Set(indices).size).toBe(outline.length)
  })
  fc.assert(property, { seed: 4, numRuns: 300 })
})

it.each([0, 1, 2, 3])('cuts a concave quad through its dent, starting at corner %i', (start) => {
  const dart = [0, 0, 0, 2, 1, 0, 4, 0, 0, 2, 3, 0]
  const positions = [...dart.slice(start * 3), ...dart.slice(0, start * 3)]
  expect(areaVectors({ positions, indices: triangulate(positions, 4) })).toEqual(Array(2).fill([0, 0, 2]))
})

it('gives corners - 2 triangles even for outlines that cross themselves or have no area', () => {
  const property = fc.property(fc.array(vector, { minLength: 3, maxLength: 30 }), (points) => {
    const indices = triangulate(points.flat(), points.length)
    expect(indices).toHaveLength((points.length - 2) * 3)
    expect(indices.every((index) => index in points)).toBe(true)
  })
  fc.assert(property, { seed: 5, numRuns: 1000 })
})
