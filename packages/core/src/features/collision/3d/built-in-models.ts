import { sineAndCosine, type Values } from '../../../engine.js'
import type { Triangles } from '../../../formats.js'
import type { MeshRenderer } from '../../meshes/index.js'

export type BuiltInShape = Values<(typeof MeshRenderer)['schema']>['shape']

/** A distance from the axis, and a height along it. */
type Ring = readonly [radius: number, height: number]

const SIDES = 24

/** The shapes that a `MeshRenderer` draws, with fewer faces. */
export function builtInModel(shape: BuiltInShape): Triangles {
  if (shape === 'box' || shape === 'plane') {
    const depth = shape === 'box' ? 0.5 : 0
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [
      (i & 1) - 0.5,
      ((i >> 1) & 1) - 0.5,
      i & 4 ? -depth : depth,
    ])
    const faces = [
      [0, 1, 3, 2],
      [5, 4, 6, 7],
      [1, 5, 7, 3],
      [4, 0, 2, 6],
      [2, 3, 7, 6],
      [4, 5, 1, 0],
    ]
    return fromQuads(corners, shape === 'box' ? faces : faces.slice(0, 1))
  }
  if (shape === 'torus') return lathe(arc(0, 2, 0.15, 0.35, 0), true)
  if (shape === 'sphere') return lathe(arc(0, 1, 0.5, 0, 0))
  if (shape === 'capsule') return lathe([...arc(0, 0.5, 0.5, 0, -0.5), ...arc(0.5, 1, 0.5, 0, 0.5)])
  const rim: Ring[] = shape === 'cylinder' ? [[0.5, 0.5]] : []
  return lathe([[0, -0.5], [0.5, -0.5], ...rim, [0, 0.5]])
}

/**
 * The sine and cosine of an angle in half turns. Unlike `Math.sin`, it gives the same bits in every JavaScript engine.
 */
function onCircle(halfTurns: number): Float64Array {
  const pair = Float64Array.of((halfTurns % 2) * Math.PI, 0)
  sineAndCosine(pair, 0)
  // Rounding to zero makes the points of a pole or a seam coincide.
  return pair.map((value) => (Math.abs(value) < 1e-12 ? 0 : value))
}

/** Rings along a circle, between angles in half turns from its bottom. */
function arc(from: number, to: number, radius: number, out: number, up: number): Ring[] {
  return Array.from({ length: (to - from) * 8 + 1 }, (_, i) => {
    const [sine, cosine] = onCircle(from + i / 8)
    return [out + sine * radius, up - cosine * radius]
  })
}

function lathe(rings: readonly Ring[], aboutZ: boolean = false): Triangles {
  const corners: number[] = []
  const quads: number[][] = []
  rings.forEach(([radius, height], ring) => {
    for (let side = 0; side < SIDES; side++) {
      const [sine, cosine] = onCircle((side / SIDES) * 2)
      if (aboutZ) corners.push(cosine * radius, sine * radius, height)
      else corners.push(sine * radius + 0, height, cosine * radius + 0)
      const here = ring * SIDES + side
      const next = ring * SIDES + ((side + 1) % SIDES)
      if (ring > 0) quads.push([here - SIDES, next - SIDES, next, here])
    }
  })
  return fromQuads(corners, quads)
}

function fromQuads(corners: readonly number[], quads: readonly number[][]): Triangles {
  const indices = Uint32Array.from(quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]))
  return { positions: Float32Array.from(corners), indices }
}
