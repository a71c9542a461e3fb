import { BufferAttribute, BufferGeometry, type Material, type Mesh } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import type { ModelPart } from '../../../engine.js'
import { cloneMaterial } from './clone-material.js'

/** Merges the meshes of a still scene into one part for each material, with their nodes' transforms applied. */
export function bake(meshes: readonly Mesh[]): ModelPart[] {
  const groups = new Map<string, Mesh[]>()
  for (const mesh of meshes) {
    const layout = Object.entries(mesh.geometry.attributes).map(([name, { itemSize }]) => name + itemSize)
    const key = `${(mesh.material as Material).uuid} ${layout.toSorted().join()}`
    if (!groups.has(key)) groups.set(key, [])
    groups.get(key)!.push(mesh)
  }
  return Array.from(groups.values(), mergeMeshes)
}

/** The meshes have one material and the same attributes. */
function mergeMeshes(meshes: readonly Mesh[]): ModelPart {
  const geometries = meshes.map(placedGeometry)
  // For each mesh, the number of the first triangle after its own.
  const ends: number[] = []
  for (const { index } of geometries) ends.push((ends.at(-1) ?? 0) + index!.count / 3)
  return {
    geometry: mergeGeometries(geometries),
    material: cloneMaterial(meshes[0].material as Material),
    nameAt: (triangle) => meshes[ends.findIndex((end) => triangle < end)]?.userData.part,
  }
}

/** A mesh's geometry in the space of its scene. It is indexed, and in plain floats however the file packed it. */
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
    // Mirroring turns the faces inside out, so each triangle's corners are reversed.
    const from = isMirrored ? i + 2 - 2 * (i % 3) : i
    corners[i] = geometry.index?.getX(from) ?? from
  }
  return placed.setIndex(new BufferAttribute(corners, 1)).applyMatrix4(matrixWorld)
}
