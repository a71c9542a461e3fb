import { ConvexPolyhedron } from '@dimforge/rapier3d-deterministic-compat'
import { MATRIX_SIZE, type World } from '../../../engine.js'
import type { Triangles } from '../../../formats.js'
import type { ColliderSurface } from '../shared/collider-info.js'
import { builtInModel } from './built-in-models.js'
import { hullPoints } from './hull-points.js'
import type { Shape3D } from './shape-3d.js'

const BOX = /* @__PURE__ */ builtInModel('box')
const SPHERE = /* @__PURE__ */ builtInModel('sphere')
const CAPSULE = /* @__PURE__ */ builtInModel('capsule')

/** The hull of each model, in the model's own space. */
const hulls = new WeakMap<Triangles, Triangles>()

/** A shape as triangles. Its pose is read from the Transforms, so the result follows from the components alone. */
export function surfaceOf(world: World, { collider: { index, values }, model }: Shape3D): ColliderSurface {
  const { shape, offset, size, radius, height } = values
  const matrix = world.poses.worldMatrix(index, new Float64Array(MATRIX_SIZE))
  for (let i = 0; i < 3; i++)
    matrix[9 + i] += matrix[i] * offset.x + matrix[3 + i] * offset.y + matrix[6 + i] * offset.z
  if (model) return { triangles: shape === 'hull' ? hullOf(model) : model, matrix, isConvex: shape === 'hull' }
  if (shape === 'box') {
    scaleAxes(matrix, [size.x, size.y, size.z])
    return { triangles: BOX, matrix, isConvex: true }
  }
  // Spheres and capsules stay round, and take the greatest scale across them.
  const scales = [0, 3, 6].map((at) => Math.sqrt(matrix.subarray(at, at + 3).reduce((sum, v) => sum + v * v, 0)))
  const width = 2 * radius * Math.max(scales[0], scales[2], shape === 'sphere' ? scales[1] : 0)
  scaleAxes(
    matrix,
    scales.map((scale) => width / (scale || 1)),
  )
  const straight = shape === 'sphere' ? 0 : (height * scales[1]) / width - 1
  return { triangles: straight > 0 ? capsuleOf(Math.fround(straight)) : SPHERE, matrix, isConvex: true }
}

function scaleAxes(matrix: Float64Array, factors: readonly number[]): void {
  for (let i = 0; i < 9; i++) matrix[i] *= factors[Math.floor(i / 3)]
}

/** A capsule that is 1 wide, with a straight part of this length. */
function capsuleOf(straight: number): Triangles {
  const positions = CAPSULE.positions.map((v, at) => (at % 3 === 1 ? v + (Math.sign(v) * (straight - 1)) / 2 : v))
  return { positions, indices: CAPSULE.indices }
}

function hullOf(model: Triangles): Triangles {
  const known = hulls.get(model)
  if (known) return known
  const raw = new ConvexPolyhedron(Float32Array.from(hullPoints(model.positions))).intoRaw()
  const mesh = raw?.convexMeshData()
  const hull = mesh ? { positions: mesh.vertices, indices: mesh.indices } : model
  mesh?.free()
  raw?.free()
  hulls.set(model, hull)
  return hull
}
