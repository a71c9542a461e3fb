import type { Skeleton } from '#core'
import type { Mesh, Object3D } from 'three'

/** The skeleton's number for each object of a scene that is a node, or one of a node's primitives. */
export function numberNodes(scene: Object3D, { fileNodes }: Skeleton): Map<Object3D, number> {
  const byFileNode = new Map(Array.from(fileNodes, (fileNode, node) => [fileNode, node]))
  const nodes = new Map<Object3D, number>()
  scene.traverse((object) => {
    const node = byFileNode.get(object.userData.gltfNode) ?? nodes.get(object.parent!)
    if (node !== undefined) nodes.set(object, node)
  })
  return nodes
}

/** Whether a batch can draw it: it is made of triangles, and has no instances of its own. */
export const isPlainMesh = (mesh: Mesh): boolean => mesh.isMesh === true && !('isInstancedMesh' in mesh)
