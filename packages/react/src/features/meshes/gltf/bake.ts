import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Vector3,
  type Material,
  type Mesh,
  type MeshPhysicalMaterial,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import type { ModelPart } from '../../../engine.js'
import { cloneMaterial } from './clone-material.js'

/** These say how three.js skins a mesh, which a batch does in its own way. */
const SKIN_ATTRIBUTES = ['skinIndex', 'skinWeight']

/** Each costs a draw call, and a sorted copy of the model's instances. */
const MAX_SEE_THROUGH_GROUPS = 32

const attributesOf = ({ geometry }: Mesh): [string, BufferGeometry['attributes'][string]][] =>
  Object.entries(geometry.attributes).filter(
    ([name]) => !SKIN_ATTRIBUTES.includes(name) && !/^(joints|weights)_\d/.test(name),
  )

/** Merges the meshes of a still scene into parts by `groupByMaterial`, with their nodes' transforms applied. */
export function bake(meshes: readonly Mesh[]): ModelPart[] {
  return groupByMaterial(meshes, glassScaleOf).map((group) => {
    const geometries = group.map((mesh) => plainGeometry(mesh).applyMatrix4(mesh.matrixWorld))
    const material = cloneMaterial(group[0].material as Material)
    material.userData.bakedScale = glassScaleOf(group[0])
    return { ...mergeMeshes(group, geometries), material }
  })
}

/** The scale of a mesh of thick glass, which its shader still needs after baking. It is rounded, so that equal ones merge. */
function glassScaleOf({ material, matrixWorld }: Mesh): number[] | undefined {
  const { transmission, thickness } = material as MeshPhysicalMaterial
  if (!(transmission > 0 && thickness > 0)) return undefined
  return Array.from(new Vector3().setFromMatrixScale(matrixWorld), (scale) => Number(scale.toPrecision(3)))
}

/**
 * Each group has one material, the same attributes, and the same value of `distinctionOf`. A part is sorted as a whole, so
 * see-through meshes stay apart, up to `MAX_SEE_THROUGH_GROUPS`. Beyond that, those that are close share a group.
 */
export function groupByMaterial(
  meshes: readonly Mesh[],
  distinctionOf?: (mesh: Mesh) => number[] | undefined,
): Mesh[][] {
  const groups = new Map<string, Mesh[]>()
  for (const mesh of meshes) {
    const layout = attributesOf(mesh).map(([name, { itemSize }]) => name + itemSize)
    const key = `${(mesh.material as Material).uuid} ${layout.toSorted().join()} ${distinctionOf?.(mesh)?.join()}`
    if (!groups.has(key)) groups.set(key, [])
    groups.get(key)!.push(mesh)
  }
  const all = [...groups.values()]
  const seeThrough = all.filter(isSeeThrough)
  while (seeThrough.length > 0 && seeThrough.length < MAX_SEE_THROUGH_GROUPS) {
    const largest = seeThrough.reduce((a, b) => (b.length > a.length ? b : a))
    if (largest.length === 1) break
    const half = splitOff(largest)
    seeThrough.push(half)
    all.splice(all.indexOf(largest) + 1, 0, half)
  }
  return all
}

const isSeeThrough = ([mesh]: readonly Mesh[]): boolean => (mesh.material as Material).transparent

/** Takes out the half of the meshes that lies further along the group's longest side. Both halves keep their order. */
function splitOff(group: Mesh[]): Mesh[] {
  const centres = group.map(({ geometry, matrixWorld }) => {
    if (!geometry.boundingBox) geometry.computeBoundingBox()
    return geometry.boundingBox!.getCenter(new Vector3()).applyMatrix4(matrixWorld)
  })
  const sides = new Box3().setFromPoints(centres).getSize(new Vector3()).toArray()
  const axis = Math.max(0, sides.indexOf(Math.max(...sides)))
  const along = [...group.keys()].toSorted((a, b) => centres[a].getComponent(axis) - centres[b].getComponent(axis))
  const further = new Set(along.slice(group.length >> 1))
  const half: Mesh[] = []
  for (const [at, mesh] of group.splice(0).entries()) (further.has(at) ? half : group).push(mesh)
  return half
}

/** Joins the indexed geometries of a group's meshes. */
export function mergeMeshes(
  meshes: readonly Mesh[],
  geometries: BufferGeometry[],
): Required<Pick<ModelPart, 'geometry' | 'nameAt'>> {
  // For each mesh, the number of the first triangle after its own.
  const ends: number[] = []
  for (const { index } of geometries) ends.push((ends.at(-1) ?? 0) + index!.count / 3)
  return {
    geometry: mergeGeometries(geometries),
    nameAt: (triangle) => meshes[ends.findIndex((end) => triangle < end)]?.userData.part,
  }
}

/** A copy of a mesh's geometry that is indexed, in plain floats however the file packed it, and wound for its matrix. */
export function plainGeometry(mesh: Mesh): BufferGeometry {
  const { geometry, matrixWorld } = mesh
  const plain = new BufferGeometry()
  const { count } = geometry.getAttribute('position')
  const isMirrored = matrixWorld.determinant() < 0
  for (const [name, attribute] of attributesOf(mesh)) {
    const { itemSize } = attribute
    const values = new Float32Array(count * itemSize)
    for (let i = 0; i < values.length; i++) values[i] = attribute.getComponent(Math.floor(i / itemSize), i % itemSize)
    if (name === 'tangent' && isMirrored) for (let i = 3; i < values.length; i += 4) values[i] *= -1
    plain.setAttribute(name, new BufferAttribute(values, itemSize))
  }
  const corners = new Uint32Array(Math.floor((geometry.index?.count ?? count) / 3) * 3)
  for (let i = 0; i < corners.length; i++) {
    // Mirroring turns the faces inside out, so each triangle's corners are reversed.
    const from = isMirrored ? i + 2 - 2 * (i % 3) : i
    corners[i] = geometry.index?.getX(from) ?? from
  }
  return plain.setIndex(new BufferAttribute(corners, 1))
}
