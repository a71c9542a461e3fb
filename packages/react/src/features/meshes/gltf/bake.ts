import { BufferAttribute, BufferGeometry, type Material, type Mesh } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import type { ModelPart } from '../../../engine.js'
import { copyOf } from './copy-material.js'

/** Joins the meshes of a still scene into one part per material, with their nodes' transforms worked in. */
export function bake(meshes: readonly Mesh[]): ModelPart[] {
  const groups = new Map<string, Mesh[]>()
  for (const mesh of meshes) {
    const layout = Object.entries(mesh.geometry.attributes).map(([name, { itemSize }]) => name + itemSize)
    const key = `${(mesh.material as Material).uuid} ${layout.toSorted().join()}`
    if (!groups.has(key)) groups.set(key, [])
    groups.get(key)!.push(mesh)
  }
  return Array.from(groups.values(), (group): ModelPart => {
    const pieces = group.map(placedGeometry)
    let triangles = 0
    const ends = pieces.map((piece) => (triangles += piece.index!.count / 3))
    return {
      geometry: mergeGeometries(pieces),
      material: copyOf(group[0].material as Material),
      nameAt: (triangle) => group[ends.findIndex((end) => triangle < end)]?.userData['part'],
    }
  })
}

/** Indexed, and in plain floats however the file packed it. */
function placedGeometry({ geometry, matrixWorld }: Mesh): BufferGeometry {
  const placed = new BufferGeometry()
  const { count } = geometry.getAttribute('position')
  const isMirrored = matrixWorld.determinant() < 0
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    const { itemSize } = attribute
    const values = new Float32Array(count * itemSize)
    for (let i = 0; i < values.length; i++) values[i] = attribute.getComponent(Math.floor(i / itemSize), i % itemSize)
    if (name === 'tangent' && isMirrored) for (let i = 3; i < values.length; i += 4) values[i] *= -1
    placed.setAttribute(name, new BufferAttribute(values, itemSize))
  }
  const corners = new Uint32Array(Math.floor((geometry.index?.count ?? count) / 3) * 3)
  for (let i = 0; i < corners.length; i++) {
    const from = isMirrored ? i + 2 - 2 * (i % 3) : i
    corners[i] = geometry.index?.getX(from) ?? from
  }
  return placed.setIndex(new BufferAttribute(corners, 1)).applyMatrix4(matrixWorld)
}
