import { defineAsset } from '../../../engine.js'
import type { GltfFile, GltfSelection, ObjMesh, Triangles } from '../../../formats.js'
import { modelFileAsset } from '../../meshes/index.js'

/** The triangles of a glTF or OBJ model. */
export interface ModelTriangles {
  /** `undefined` for an OBJ model. */
  readonly file: GltfFile | undefined
  /** A piece of the model as one mesh. Equal pieces give the same object. It throws a `PlaysetError` for one that cannot be. */
  of(selection: GltfSelection): Triangles
}

export const trianglesAsset = /* @__PURE__ */ defineAsset<ModelTriangles>({
  name: 'model',
  async load(url, { load }) {
    const { bytes, gltf } = await load(modelFileAsset, url)
    if (gltf) return (await import('./gltf-pieces.js')).gltfPieces(gltf)
    const { loadObj } = await import('./obj-parser.js')
    // A collider needs no materials, so their files are not fetched.
    const { meshes } = await loadObj(url, async (file) => (file === url ? bytes : new Uint8Array(0)))
    const triangles = merged(meshes)
    return { file: undefined, of: () => triangles }
  },
})

function merged(meshes: readonly ObjMesh[]): Triangles {
  const positions = new Float32Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0))
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0))
  let at = 0
  let corner = 0
  for (const mesh of meshes) {
    positions.set(mesh.positions, at)
    for (const index of mesh.indices) indices[corner++] = at / 3 + index
    at += mesh.positions.length
  }
  return { positions, indices }
}
