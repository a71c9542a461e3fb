import { defineAsset } from '../../../engine.js'
import type { ObjMesh, Triangles } from '../../../formats.js'

/** All the triangles of a glTF or OBJ model, as one mesh. */
export const trianglesAsset = /* @__PURE__ */ defineAsset<Triangles>({
  name: 'model',
  async load(url, { read }) {
    const [bytes, gltf] = await Promise.all([read(url), import('./gltf-parser.js')])
    if (gltf.isGltf(url, bytes)) {
      return gltf.gltfTriangles(new gltf.GltfData(gltf.parseGltf(bytes, url), read)).catch((cause: unknown) => {
        throw gltf.damagedGltf(url, cause)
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
