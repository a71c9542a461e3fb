import { Triples } from './triples.js'

/** In place of the index of a uv or normal that a corner does not have. */
export const NONE = -1

/** The faces that share a name and a material, and become one mesh. */
export interface Part {
  name: string
  material: string
  faces: number[]
}

/** What an OBJ file states, with indices from 0. */
export class ObjSource {
  readonly positions = new Triples<Float64Array>(Float64Array)
  /** By position, up to the last one that has a colour. NaN for those without. */
  readonly colors = new Triples<Float64Array>(Float64Array)
  /** u, v, 0. */
  readonly uvs = new Triples<Float64Array>(Float64Array)
  readonly normals = new Triples<Float64Array>(Float64Array)
  /** Position, uv, normal. */
  readonly corners = new Triples<Int32Array>(Int32Array)
  /** The corner after the face's last, its smoothing group (0 is flat), its line. */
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

  smoothingGroup(face: number): number {
    return this.faces.values[face * 3 + 1]
  }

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
