// Flat-shaded shapes. A shape is a list of faces, and a face is a colour with corners that go round anticlockwise.
import { Color, Euler, Triangle, Vector3 } from 'three'
import { rounded } from '../../rigged/source/shapes.mjs'

/** From 0 to 1, and always the same for the same numbers. */
export function luck(...numbers) {
  let hash = 0x9e3779b9
  for (const number of numbers) {
    hash = Math.imul(hash ^ Math.round(number * 64), 0x85ebca6b)
    hash ^= hash >>> 15
  }
  return (Math.imul(hash, 0xc2b2ae35) >>> 0) / 2 ** 32
}

export const count = (length, make) => Array.from({ length }, (_, n) => make(n)).flat()

export const face = (color, ...corners) => ({ color: new Color(color), corners })

/** Makes each face up to `amount` lighter or darker. */
export function mottle(amount, faces) {
  return faces.map(({ color, corners }) => ({
    color: color.clone().multiplyScalar(1 + amount * (2 * luck(...corners.flat()) - 1)),
    corners,
  }))
}

/** Scales a shape, turns it by `[x, y, z]` radians, and moves it to `at`. */
export function place(faces, at, turn = [0, 0, 0], scale = 1) {
  const [offset, euler] = [new Vector3(...at), new Euler(...turn, 'YXZ')]
  const factors = Array.isArray(scale) ? new Vector3(...scale) : new Vector3(scale, scale, scale)
  const move = (corner) => new Vector3(...corner).multiply(factors).applyEuler(euler).add(offset).toArray()
  return faces.map(({ color, corners }) => ({ color, corners: corners.map(move) }))
}

/** The faces between two rings of as many corners. Seen from the second ring, both go round anticlockwise. */
export function band(color, from, to) {
  return from.map((_, n) => {
    const next = (n + 1) % from.length
    return face(color, from[n], from[next], to[next], to[n])
  })
}

/** A band with both ends closed. */
export const prism = (color, from, to) => [
  ...band(color, from, to),
  face(color, ...to),
  face(color, ...from.toReversed()),
]

export function box(color, [left, right], [bottom, top], [back, front]) {
  const ring = (y) => [
    [left, y, front],
    [right, y, front],
    [right, y, back],
    [left, y, back],
  ]
  return prism(color, ring(bottom), ring(top))
}

/** A box of a size, round a centre. */
export const block = (color, size, center = [0, 0, 0]) =>
  box(color, ...size.map((length, axis) => [center[axis] - length / 2, center[axis] + length / 2]))

export const circle = (radius, y, sides) =>
  Array.from({ length: sides }, (_, n) => {
    const angle = ((n + 0.5) / sides) * 2 * Math.PI
    return [radius * Math.sin(angle), y, radius * Math.cos(angle)]
  })

/** Turns `[radius, y, radius, y, ...]`, listed upwards, about Y, and closes its ends. */
export function lathe(color, profile, sides = 8) {
  const rings = Array.from({ length: profile.length / 2 }, (_, n) => circle(profile[2 * n], profile[2 * n + 1], sides))
  const bands = rings.slice(1).flatMap((ring, n) => band(color, rings[n], ring))
  return [...bands, face(color, ...rings.at(-1)), face(color, ...rings[0].toReversed())]
}

/** A square rod between two points. */
export function rod(color, width, from, to) {
  const way = new Vector3(...to).sub(new Vector3(...from))
  const turn = [Math.atan2(Math.hypot(way.x, way.z), way.y), Math.atan2(way.x, way.z), 0]
  return place(block(color, [width, way.length(), width], [0, way.length() / 2, 0]), from, turn)
}

/** Indexed vertices, as `meshOf` takes them. Corners that coincide count once, and a face with no area is left out. */
export function toMesh(faces) {
  const vertices = []
  const indices = []
  for (const { color, corners } of faces) {
    const points = [...new Map(corners.map((corner) => corner.map(rounded)).map((at) => [at.join(), at])).values()]
    if (points.length < 3) continue
    const triangle = new Triangle(...points.slice(0, 3).map((point) => new Vector3(...point)))
    const normal = triangle.getNormal(new Vector3()).toArray().map(rounded)
    const rgba = [...color.toArray(), 1].map((value) => Math.round(Math.min(1, value) * 0xfff) * 16)
    for (let n = 2; n < points.length; n++) indices.push(vertices.length, vertices.length + n - 1, vertices.length + n)
    for (const position of points) vertices.push({ position, normal, rgba })
  }
  return { vertices, indices }
}
