import { defineAsset } from '../../../engine.js'
import type { ObjMesh, Triangles } from '../../../formats.js'
import { modelFileAsset } from '../../meshes/index.js'

/** All the triangles of a glTF or OBJ model, as one mesh. */
export const trianglesAsset = /* @__PURE__ */ defineAsset<Triangles>({
  name: 'model',
  async load(url, { load }) {
    const { bytes, gltf } = await load(modelFileAsset, url)
    if (gltf) {
      const { damagedGltf, gltfTriangles } = await import('./gltf-parser.js')
      return gltfTriangles(gltf).catch((cause: unknown) => {
        throw damagedGltf(url, cause)
      })
    }
    const { loadObj } = await import('./obj-parser.js')
    // A collider needs no materials, so their files are not fetched.
    const { meshes } = await loadObj(url, async (file) => (file === url ? bytes : new Uint8Array(0)))
    return merged(meshes)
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
