import { BufferAttribute, type BufferGeometry, type Material, type Mesh } from 'three'
import { FloatTexture } from '../../../engine.js'
import { groupByMaterial, mergeMeshes, plainGeometry } from '../gltf/bake.js'
import type { MorphSlot, Skin } from './skin.js'

/** Meshes that are drawn in one call. */
export interface SkinnedPiece {
  readonly geometry: BufferGeometry
  /** The file's own. */
  readonly material: Material
  readonly nameAt: (triangle: number) => string | undefined
  readonly morphs: MorphSlot | undefined
  /** For each vertex and then each morph target, two texels: how it moves the position, and the normal. */
  readonly morphDeltas: FloatTexture | undefined
}

/** Some of a model's meshes, merged by material. One with morph targets stays apart. */
export class SkinnedGeometry {
  readonly pieces: readonly SkinnedPiece[]

  constructor(meshes: readonly Mesh[], skin: Skin) {
    const morphed = meshes.filter((mesh) => skin.morphsOf(mesh))
    const groups = [...groupByMaterial(meshes.filter((mesh) => !skin.morphsOf(mesh))), ...morphed.map((mesh) => [mesh])]
    this.pieces = groups.map((group) => {
      const geometries = group.map((mesh) =>
        plainGeometry(mesh).setAttribute('influences', new BufferAttribute(skin.influences.get(mesh)!, 4)),
      )
      const morphs = skin.morphsOf(group[0])
      const material = group[0].material as Material
      return {
        ...mergeMeshes(group, geometries),
        material,
        morphs,
        morphDeltas: morphs && morphDeltasOf(group[0], morphs),
      }
    })
  }

  dispose(): void {
    for (const { geometry, morphDeltas } of this.pieces) {
      geometry.dispose()
      morphDeltas?.dispose()
    }
  }
}

function morphDeltasOf({ geometry }: Mesh, { count }: MorphSlot): FloatTexture {
  const vertexCount = geometry.attributes.position.count
  const deltas = new FloatTexture(vertexCount * count * 8)
  for (const [texel, targets = []] of [geometry.morphAttributes.position, geometry.morphAttributes.normal].entries()) {
    for (const [target, offsets] of targets.slice(0, count).entries()) {
      for (let vertex = 0; vertex < vertexCount; vertex++) {
        const at = ((vertex * count + target) * 2 + texel) * 4
        for (let axis = 0; axis < 3; axis++) deltas.data[at + axis] = offsets.getComponent(vertex, axis)
      }
    }
  }
  return deltas
}
