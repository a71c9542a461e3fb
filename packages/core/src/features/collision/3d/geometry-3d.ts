import {
  Ball,
  Capsule,
  ConvexPolyhedron,
  Cuboid,
  TriMesh,
  TriMeshFlags,
  type Shape,
} from '@dimforge/rapier3d-deterministic-compat'
import { cross, dot, lengthOf, minus, plus, scaled, type Vec3 } from '../../../engine.js'
import type { Triangles } from '../../../formats.js'
import { InvalidShape, type ShapeValues } from '../shared/space.js'
import { AXES, formatVector, vector, ZERO } from '../shared/vectors.js'
import { hullPoints } from './hull-points.js'
import { smoothMesh } from './smooth-mesh.js'
import { spanningPoints } from './spanning-points.js'

export type RawShape = ReturnType<Shape['intoRaw']>

/** Rapier's 32-bit numbers are too coarse beyond this. */
export const MAX_COORDINATE = 1e9

/** The smallest extent of a shape, as when it is scaled to zero. */
const MIN_EXTENT = 1e-5

const MESH_FLAGS: TriMeshFlags = TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED | TriMeshFlags.DELETE_DEGENERATE_TRIANGLES

const ONE_SIDED_FLAGS: TriMeshFlags = TriMeshFlags.FIX_INTERNAL_EDGES | TriMeshFlags.DELETE_DEGENERATE_TRIANGLES

/** A shape at its size in the world, before it is rotated and placed. */
export class Geometry3D {
  #raw: RawShape | undefined
  #solverShape: Shape | undefined
  /** The least of `half`, and the distance from its origin within which it lies. */
  readonly leastHalf: number
  readonly reach: number

  constructor(
    readonly rapierShape: Shape,
    /** Half the size of its bounds, whose centre is `middle`. */
    readonly half: Vec3,
    readonly middle: Vec3 = ZERO,
    /** Whether a mesh's triangles wind the other way round, as a negative scale makes them. */
    private readonly isMirrored: boolean = false,
  ) {
    this.leastHalf = Math.min(half.x, half.y, half.z)
    this.reach = lengthOf(half) + lengthOf(middle)
    if (this.reach < MAX_COORDINATE) return
    throw new InvalidShape(
      `is ${formatVector(scaled(half, 2))} in size. Keep it below ${MAX_COORDINATE.toExponential()}.`,
    )
  }

  /** What rigid bodies meet. For a mesh it is one that they slide over without catching. */
  get solverShape(): Shape {
    const { rapierShape } = this
    this.#solverShape ??= rapierShape instanceof TriMesh ? smoothed(rapierShape, this.isMirrored) : rapierShape
    return this.#solverShape
  }

  /** Its copy in Rapier's memory, for tests outside the simulation. */
  get raw(): RawShape {
    this.#raw ??= this.rapierShape.intoRaw()
    return this.#raw
  }

  free(): void {
    this.#raw?.free()
    this.#raw = undefined
  }
}

/** A box, sphere or capsule. Round ones stay round, and take the greatest scale across them. */
export function primitiveGeometry({ shape, size, radius, height }: ShapeValues, scale: Vec3): Geometry3D {
  const [x, y, z] = AXES.map((axis) => Math.abs(scale[axis]))
  if (shape === 'box') {
    if (!AXES.every((axis) => size[axis] > 0))
      throw new InvalidShape(`has the size ${formatVector(size)}. Give three numbers above 0.`)
    const half = vector(extent((size.x * x) / 2), extent((size.y * y) / 2), extent((size.z * z) / 2))
    return new Geometry3D(new Cuboid(half.x, half.y, half.z), half)
  }
  if (shape !== 'sphere' && shape !== 'capsule')
    throw new InvalidShape(`cannot be a ${shape}. Use box, sphere or capsule.`)
  if (!(radius > 0)) throw new InvalidShape(`has the radius ${radius}. Give a number above 0.`)
  if (shape === 'capsule' && !(height >= radius * 2)) {
    throw new InvalidShape(
      `has the height ${height}, which includes its caps. Give at least twice its radius of ${radius}.`,
    )
  }
  const across = extent(radius * Math.max(x, z, shape === 'sphere' ? y : 0))
  const straight = shape === 'sphere' ? 0 : (height * y) / 2 - across
  if (straight < MIN_EXTENT) return new Geometry3D(new Ball(across), vector(across, across, across))
  return new Geometry3D(new Capsule(straight, across), vector(across, across + straight, across))
}

/** A hull or mesh. `axes` are the model's x, y and z axes after scaling, so any scale, mirror or shear is followed. */
export function modelGeometry(shape: ShapeValues['shape'], model: Triangles, axes: readonly Vec3[]): Geometry3D {
  const from = shape === 'hull' ? hullPoints(model.positions) : model.positions
  const positions = new Float32Array(from.length)
  const low = vector(Infinity, Infinity, Infinity)
  const high = scaled(low, -1)
  AXES.forEach((axis, k) => {
    const [x, y, z] = axes.map((along) => along[axis])
    for (let at = 0; at < from.length; at += 3) {
      const value = from[at] * x + from[at + 1] * y + from[at + 2] * z
      positions[at + k] = value
      low[axis] = Math.min(low[axis], value)
      high[axis] = Math.max(high[axis], value)
    }
  })
  const dimensions = model.indices.length === 0 ? 0 : spanningPoints(positions).length - 1
  if (dimensions < 2) throw new InvalidShape('has a model with no surface. Check its faces, and its scale.')
  if (shape === 'hull' && dimensions < 3) throw new InvalidShape('is the hull of a flat model. Use "mesh" or "box".')
  const built = shape === 'hull' ? new ConvexPolyhedron(positions) : new TriMesh(positions, model.indices, MESH_FLAGS)
  const geometry = new Geometry3D(
    built,
    scaled(minus(high, low), 0.5),
    scaled(plus(low, high), 0.5),
    dot(cross(axes[0], axes[1]), axes[2]) < 0,
  )
  // Where Rapier finds no hull, it gives nothing and does not throw.
  if (shape === 'hull' && !geometry.raw) {
    throw new InvalidShape('has a model that Rapier finds no hull for. Use a simpler model, or "mesh" or "box".')
  }
  return geometry
}

function smoothed(mesh: TriMesh, isMirrored: boolean): TriMesh {
  const smooth = smoothMesh({
    positions: mesh.vertices,
    indices: isMirrored ? mesh.indices.toReversed() : mesh.indices,
  })
  if (!smooth) return mesh
  return new TriMesh(smooth.positions, smooth.indices, smooth.hasBacks ? ONE_SIDED_FLAGS : MESH_FLAGS)
}

function extent(length: number): number {
  return Math.max(MIN_EXTENT, length)
}
