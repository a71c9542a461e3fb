// The shapes that characters are put together from, and their joining into one mesh with vertex colours.
import { Color, ExtrudeGeometry, LatheGeometry, MathUtils, Shape, SphereGeometry, Vector2 } from 'three'
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js'
import { indexOf } from './skeleton.mjs'

/** Faces that meet at more radians than this have a hard edge. */
const CREASE = 1

/** Turns `[radius, y, radius, y, ...]`, listed upwards, about Y. `depth` scales it along Z. */
export function lathe(profile, depth = 1, sides = 8) {
  return new LatheGeometry(pointsOf(profile), sides, Math.PI / sides).scale(1, 1, depth)
}

export function ball(x, y = x, z = x, sides = 8) {
  return new SphereGeometry(1, sides, Math.round(sides * 0.7)).scale(x, y, z)
}

/** An outline `[x, y, x, y, ...]` that faces +Z, with some thickness. */
export function plate(outline, depth) {
  return new ExtrudeGeometry(new Shape(pointsOf(outline)), { depth, bevelEnabled: false }).translate(0, 0, -depth / 2)
}

function pointsOf(numbers) {
  return Array.from({ length: numbers.length / 2 }, (_, i) => new Vector2(numbers[2 * i], numbers[2 * i + 1]))
}

/** Weights that pass from one bone to another between two heights. */
export const between = (lower, low, upper, high) => (_x, y) => ({
  [lower]: 1 - MathUtils.smoothstep(y, low, high),
  [upper]: MathUtils.smoothstep(y, low, high),
})

/** `bones` is a bone's name, or gives the weights at a point. A piece of a rigid mesh has none. */
export const piece = (color, geometry, bones) => ({ color, geometry, bones })

/** Rounded, so that the files do not depend on the last bits of an engine's `Math.sin`. */
export const rounded = (value) => Math.round(value * 4096) / 4096 + 0

/** Up to four joints, and their weights as bytes that add up to 255. */
function influencesOf(bones, position) {
  const named = typeof bones === 'string' ? { [bones]: 1 } : bones(...position)
  const used = Object.entries(named)
    .map(([name, weight]) => ({ joint: indexOf(name), weight: Math.round(weight * 255) }))
    .filter(({ weight }) => weight > 0)
    .toSorted((a, b) => b.weight - a.weight)
  used[0].weight += 255 - used.reduce((sum, { weight }) => sum + weight, 0)
  const four = [0, 1, 2, 3].map((i) => used[i] ?? { joint: 0, weight: 0 })
  return { joints: four.map(({ joint }) => joint), weights: four.map(({ weight }) => weight) }
}

/** Joins pieces into indexed vertices. A piece's `morphs` give the shift of a point, by the name of the target. */
export function join(pieces) {
  const vertices = []
  const indices = []
  for (const { color, geometry, bones, morphs } of pieces) {
    // In millimetres, since `toCreasedNormals` takes points that are a hundredth apart for one.
    const { attributes } = toCreasedNormals(geometry.clone().scale(1000, 1000, 1000), CREASE)
    const rgba = [...new Color(color).toArray(), 1].map((value) => Math.round(value * 0xffff))
    const known = new Map()
    for (let first = 0; first < attributes.position.count * 3; first += 9) {
      const corners = [first, first + 3, first + 6].map((at) => ({
        position: Array.from(attributes.position.array.subarray(at, at + 3), (value) => rounded(value / 1000)),
        normal: Array.from(attributes.normal.array.subarray(at, at + 3), rounded),
      }))
      if (new Set(corners.map(({ position }) => position.join())).size < 3) continue
      for (const corner of corners) {
        const key = JSON.stringify(corner)
        if (!known.has(key)) {
          known.set(key, vertices.length)
          vertices.push({ ...corner, rgba, morphs, ...(bones && influencesOf(bones, corner.position)) })
        }
        indices.push(known.get(key))
      }
    }
  }
  return { vertices, indices }
}
