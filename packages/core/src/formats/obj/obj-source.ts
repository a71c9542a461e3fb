import { Triples } from './triples.js'

/** Stands in place of the index of a uv or normal that a corner does not have. */
export const NONE = -1

// Where each index lies among a corner's three.
export const POSITION = 0
export const UV = 1
export const NORMAL = 2

/** The faces that share a name and a material, and become one mesh. */
export interface Part {
  name: string
  material: string
  faces: number[]
}

/**
 * The statements of an OBJ file, before triangulation. Indices count from 0. The lists are flat, as they can be huge.
 */
export class ObjSource {
  readonly positions = new Triples<Float64Array>(Float64Array)
  /** rgb for each position, up to the last one that has a colour. It is NaN for a position without one. */
  readonly colors = new Triples<Float64Array>(Float64Array)
  /** u and v for each texture coordinate. The third number is unused. */
  readonly uvs = new Triples<Float64Array>(Float64Array)
  readonly normals = new Triples<Float64Array>(Float64Array)
  /** The indices of a position, a uv and a normal for each corner of each face. */
  readonly corners = new Triples<Int32Array>(Int32Array)
  /** Three numbers for each face, which `endCorner`, `smoothingGroup` and `line` read. */
  readonly faces = new Triples<Int32Array>(Int32Array)
  readonly parts: Part[] = []
  readonly materialLibraries = new Set<string>()

  firstCorner(face: number): number {
    return face === 0 ? 0 : this.endCorner(face - 1)
  }

  /** The corner after the face's last. */
  endCorner(face: number): number {
    return this.faces.values[face * 3]
  }

  /** The face's smoothing group, or 0 if it is flat. */
  smoothingGroup(face: number): number {
    return this.faces.values[face * 3 + 1]
  }

  /** The line of the file that the face is on. */
  line(face: number): number {
    return this.faces.values[face * 3 + 2]
  }

  /** Fills `points` with the face's corners, in order. */
  outline(face: number, points: Triples<Float64Array>): void {
    const positions = this.positions.values
    points.count = 0
    for (let corner = this.firstCorner(face), end = this.endCorner(face); corner < end; corner++) {
      const at = this.corners.values[corner * 3] * 3
      points.push(positions[at], positions[at + 1], positions[at + 2])
    }
  }
}
