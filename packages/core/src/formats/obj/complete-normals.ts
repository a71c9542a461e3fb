import { NONE, type ObjSource } from './obj-source.js'
import { areaNormal } from './triangulate.js'
import { Triples, TripleSet } from './triples.js'

/**
 * Gives every corner a unit normal. Where the file has no usable one it is the face's, or within a smoothing group
 * the mean of the faces at that vertex, weighted by angle so that the way they were cut does not show.
 */
export function completeNormals(source: ObjSource): void {
  const { normals } = source
  const corners = source.corners.values
  const outline = new Triples<Float64Array>(Float64Array)
  let smoothedVertices: TripleSet | undefined
  /** Each member's index in `normals`. */
  const smoothedNormals: number[] = []

  for (let face = 0; face < source.faces.count; face++) {
    const first = source.firstCorner(face)
    const end = source.endCorner(face)
    const group = source.smoothingGroup(face)
    let faceNormal: number[] | undefined
    let flatNormal: number | undefined
    for (let corner = first; corner < end; corner++) {
      const slot = corner * 3 + 2
      if (corners[slot] !== NONE && lengthAt(normals.values, corners[slot] * 3) > 0) continue
      if (!faceNormal) {
        source.outline(face, outline)
        faceNormal = areaNormal(outline.values, outline.count)
      }
      if (group === 0) {
        corners[slot] = flatNormal ??= normals.push(faceNormal[0], faceNormal[1], faceNormal[2])
        continue
      }
      smoothedVertices ??= new TripleSet(source.corners.count)
      const vertex = smoothedVertices.add(corners[corner * 3], group, 0)
      corners[slot] = smoothedNormals[vertex] ??= normals.push(0, 0, 0)
      const weight = angleAt(outline, corner - first) / (lengthAt(faceNormal, 0) || 1)
      for (let axis = 0; axis < 3; axis++) normals.values[corners[slot] * 3 + axis] += faceNormal[axis] * weight
    }
  }
  normalise(normals)
}

/** What has no direction points up, so that no shader divides by zero. */
function normalise({ values, count }: Triples<Float64Array>): void {
  for (let at = 0; at < count * 3; at += 3) {
    const length = lengthAt(values, at)
    for (let axis = 0; axis < 3; axis++) values[at + axis] = length > 0 ? values[at + axis] / length : axis % 2
  }
}

function lengthAt(values: ArrayLike<number>, at: number): number {
  return Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2)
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
  return Math.acos(Math.max(-1, Math.min(1, cosine)))
}
