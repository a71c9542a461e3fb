import { acos } from '../../base/math/inverse-trigonometry.js'
import { NONE, NORMAL, type ObjSource } from './obj-source.js'
import { areaNormal } from './triangulate.js'
import { Triples, TripleSet } from './triples.js'

const UP = [0, 1, 0]

/**
 * Gives every corner a unit normal. A corner with no usable normal in the file gets its face's. In a smoothing group it
 * gets the mean of the faces at its vertex, weighted by angle so that the shading does not depend on how the surface
 * was cut into faces.
 */
export function completeNormals(source: ObjSource): void {
  const { normals } = source
  const corners = source.corners.values
  const outline = new Triples<Float64Array>(Float64Array)
  let smoothedVertices: TripleSet | undefined
  /** The index in `normals` for each member of `smoothedVertices`. */
  const smoothedNormals: number[] = []

  for (let face = 0; face < source.faces.count; face++) {
    const first = source.firstCorner(face)
    const end = source.endCorner(face)
    const group = source.smoothingGroup(face)
    let faceNormal: number[] | undefined
    let flatNormal: number | undefined
    for (let corner = first; corner < end; corner++) {
      const slot = corner * 3 + NORMAL
      if (corners[slot] !== NONE && lengthAt(normals.values, corners[slot] * 3) > 0) continue
      if (!faceNormal) {
        source.outline(face, outline)
        faceNormal = areaNormal(outline.values, outline.count)
      }
      if (group === 0) {
        flatNormal ??= normals.push(faceNormal[0], faceNormal[1], faceNormal[2])
        corners[slot] = flatNormal
        continue
      }
      smoothedVertices ??= new TripleSet(source.corners.count)
      const vertex = smoothedVertices.add(corners[corner * 3], group, 0)
      smoothedNormals[vertex] ??= normals.push(0, 0, 0)
      corners[slot] = smoothedNormals[vertex]
      const weight = angleAt(outline, corner - first) / (lengthAt(faceNormal, 0) || 1)
      for (let axis = 0; axis < 3; axis++) normals.values[corners[slot] * 3 + axis] += faceNormal[axis] * weight
    }
  }
  normalise(normals)
}

/** Scales each normal to length 1. A normal of no length is made to point up, so that no shader divides by zero. */
function normalise({ values, count }: Triples<Float64Array>): void {
  for (let at = 0; at < count * 3; at += 3) {
    const length = lengthAt(values, at)
    for (let axis = 0; axis < 3; axis++) values[at + axis] = length > 0 ? values[at + axis] / length : UP[axis]
  }
}

function lengthAt(values: ArrayLike<number>, at: number): number {
  return Math.sqrt(values[at] * values[at] + values[at + 1] * values[at + 1] + values[at + 2] * values[at + 2])
}

/** The angle between the two edges at a polygon's corner, in radians. */
function angleAt({ values, count }: Triples<Float64Array>, corner: number): number {
  const before = ((corner + count - 1) % count) * 3
  const after = ((corner + 1) % count) * 3
  let dot = 0
  let beforeSquared = 0
  let afterSquared = 0
  for (let axis = 0; axis < 3; axis++) {
    const a = values[before + axis] - values[corner * 3 + axis]
    const b = values[after + axis] - values[corner * 3 + axis]
    dot += a * b
    beforeSquared += a * a
    afterSquared += b * b
  }
  const cosine = dot / (Math.sqrt(beforeSquared * afterSquared) || 1)
  return acos(Math.max(-1, Math.min(1, cosine)))
}
