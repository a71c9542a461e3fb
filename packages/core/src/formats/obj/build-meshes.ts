import { NONE, NORMAL, POSITION, UV, type ObjSource, type Part } from './obj-source.js'
import { triangulate } from './triangulate.js'
import { Triples, TripleSet } from './triples.js'

/** The triangles of an OBJ file that share a name and a material. */
export interface ObjMesh {
  /** From the latest `o` or `g` statement, or ''. */
  name: string
  /** From the latest `usemtl` statement, or ''. */
  material: string
  /** xyz for each vertex, in the file's units. */
  positions: Float32Array
  /** A unit xyz for each vertex, computed where the file has none. */
  normals: Float32Array
  /** uv for each vertex, with v up. Zero where the file has none. */
  uvs: Float32Array
  /** rgb from 0 to 1 for each vertex, if any of them has a colour. The others are white. */
  colors?: Float32Array
  /** Three vertices for each triangle, wound as in the file. */
  indices: Uint32Array
}

/** One indexed mesh for each part, with a vertex for each distinct position, uv and normal. */
export function buildMeshes(source: ObjSource): ObjMesh[] {
  const colorScale = hasByteColors(source) ? 1 / 255 : 1
  return source.parts.map((part) => {
    const { vertices, indices } = indexPart(source, part)
    const colors = gatherColors(source.colors, vertices, colorScale)
    return {
      name: part.name,
      material: part.material,
      positions: gather(source.positions, vertices, POSITION, 3),
      uvs: gather(source.uvs, vertices, UV, 2),
      normals: gather(source.normals, vertices, NORMAL, 3),
      ...(colors && { colors }),
      indices,
    }
  })
}

/** Triangulates a part's faces, and merges the corners that have the same three indices into one vertex. */
function indexPart(source: ObjSource, { faces }: Part): { vertices: Triples<Int32Array>; indices: Uint32Array } {
  const corners = source.corners.values
  const cornerCount = faces.reduce((sum, face) => sum + source.endCorner(face) - source.firstCorner(face), 0)
  const vertices = new TripleSet(cornerCount)
  const indices = new Uint32Array((cornerCount - 2 * faces.length) * 3)
  const outline = new Triples<Float64Array>(Float64Array)
  let written = 0
  for (const face of faces) {
    const first = source.firstCorner(face)
    source.outline(face, outline)
    for (const corner of triangulate(outline.values, outline.count)) {
      const at = (first + corner) * 3
      indices[written++] = vertices.add(corners[at], corners[at + 1], corners[at + 2])
    }
  }
  return { vertices: vertices.members, indices }
}

/** Copies `size` numbers out of `from` for each vertex. `element` says which of a vertex's three indices to follow. */
function gather(
  from: Triples<Float64Array>,
  vertices: Triples<Int32Array>,
  element: number,
  size: number,
): Float32Array {
  const gathered = new Float32Array(vertices.count * size)
  for (let vertex = 0; vertex < vertices.count; vertex++) {
    const index = vertices.values[vertex * 3 + element]
    if (index === NONE) continue
    for (let axis = 0; axis < size; axis++) gathered[vertex * size + axis] = from.values[index * 3 + axis]
  }
  return gathered
}

/** rgb from 0 to 1 for each vertex, or undefined if none of them has a colour. */
function gatherColors(
  from: Triples<Float64Array>,
  vertices: Triples<Int32Array>,
  scale: number,
): Float32Array | undefined {
  let colors: Float32Array | undefined
  for (let vertex = 0; vertex < vertices.count; vertex++) {
    const index = vertices.values[vertex * 3]
    if (index >= from.count || Number.isNaN(from.values[index * 3])) continue
    colors ??= new Float32Array(vertices.count * 3).fill(1)
    for (let channel = 0; channel < 3; channel++) {
      colors[vertex * 3 + channel] = Math.max(0, Math.min(1, from.values[index * 3 + channel] * scale))
    }
  }
  return colors
}

/** Scanning software often writes colours as whole numbers up to 255. */
function hasByteColors({ colors: { values } }: ObjSource): boolean {
  return values.some((value) => value > 1) && !values.some((value) => value % 1 > 0)
}
