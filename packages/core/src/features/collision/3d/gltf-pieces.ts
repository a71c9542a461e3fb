// This module imports the glTF reader, so it is loaded only with the first collider that takes such a model's shape.

import {
  damagedGltf,
  gltfSelectionKey,
  gltfTriangleSource,
  type GltfData,
  type GltfSelection,
  type Triangles,
} from '../../../formats.js'
import type { ModelTriangles } from './triangles-asset.js'

export async function gltfPieces(data: GltfData): Promise<ModelTriangles> {
  const { file } = data
  const trianglesOf = await gltfTriangleSource(data).catch((cause: unknown) => {
    throw damagedGltf(file.url, cause)
  })
  /** By content, so that linked duplicates share their triangles. */
  const byKey = new Map<string, Triangles>()
  const byNode = new Map<number | undefined, Triangles>()
  /** A level that loses its nodes one by one would leave a copy of itself behind each time, so these are held weakly. */
  const trimmed = new Map<string, WeakRef<Triangles>>()

  function whole(node: number | undefined): Triangles {
    if (!byNode.has(node)) {
      const key = gltfSelectionKey(file, { node })
      if (!byKey.has(key)) byKey.set(key, trianglesOf({ node }))
      byNode.set(node, byKey.get(key)!)
    }
    return byNode.get(node)!
  }

  function withOmissions(selection: GltfSelection): Triangles {
    for (const [key, reference] of trimmed) if (!reference.deref()) trimmed.delete(key)
    const key = gltfSelectionKey(file, selection)
    const triangles = trimmed.get(key)?.deref() ?? trianglesOf(selection)
    trimmed.set(key, new WeakRef(triangles))
    return triangles
  }

  function of(selection: GltfSelection): Triangles {
    try {
      return selection.omit?.size ? withOmissions(selection) : whole(selection.node)
    } catch (cause) {
      throw damagedGltf(file.url, cause)
    }
  }
  return { file, of }
}
