import { COMPONENT_TYPES } from './data-layout.js'
import type { GltfFile } from './parse-gltf.js'
import { localMatrixOf } from './place-nodes.js'

/** The least and greatest x, y and z of a box. */
export interface GltfBox {
  readonly min: number[]
  readonly max: number[]
}

/**
 * A box round the meshes of each node and of those below it, in the node's own space, by node index. It comes from the
 * ranges that the file states, so it reads no buffer, and ignores bones, morphs and GPU instances.
 */
export function gltfBounds({ json, nodeNames }: GltfFile): Map<number, GltfBox> {
  const boxes = new Map<number, GltfBox>()
  function include(index: number, point: readonly number[]): void {
    if (point.length !== 3 || !point.every(Number.isFinite)) return
    const box = boxes.get(index) ?? { min: [...point], max: [...point] }
    boxes.set(index, box)
    for (let axis = 0; axis < 3; axis++) {
      box.min[axis] = Math.min(box.min[axis], point[axis])
      box.max[axis] = Math.max(box.max[axis], point[axis])
    }
  }

  for (const index of [...nodeNames.keys()].toReversed()) {
    const { mesh, children } = json.nodes![index]
    for (const { attributes } of (mesh === undefined ? undefined : json.meshes![mesh].primitives) ?? []) {
      if (attributes.POSITION === undefined) continue
      const { min = [], max = [], normalized, componentType } = json.accessors![attributes.POSITION]
      const one = normalized ? COMPONENT_TYPES.get(componentType)!.one : 1
      for (const corner of [min, max])
        include(
          index,
          corner.map((value) => value / one),
        )
    }
    for (const child of children ?? []) {
      const box = boxes.get(child)
      if (!box) continue
      const m = localMatrixOf(json.nodes![child])
      for (let corner = 0; corner < 8; corner++) {
        const [x, y, z] = [0, 1, 2].map((axis) => (corner & (1 << axis) ? box.max : box.min)[axis])
        include(
          index,
          [0, 1, 2].map((axis) => m[axis] * x + m[3 + axis] * y + m[6 + axis] * z + m[9 + axis]),
        )
      }
    }
  }
  return boxes
}
