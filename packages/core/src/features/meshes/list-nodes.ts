// This module imports the glTF parser, so it is loaded only with a game's first `ModelNodes`.

import { decomposeMatrix, type Vec3 } from '../../engine.js'
import { damagedGltf, gltfBounds, placeGltfNodes, type GltfBox, type GltfFile } from '../../formats.js'
import { nodeCameraOf, nodeLightOf } from './lights-and-cameras.js'
import type { ModelNode, NodeList, NodePose } from './model-node.js'

/** The box of an empty in Blender, at its default size. */
const EMPTY_BOX: GltfBox = { min: [-1, -1, -1], max: [1, 1, 1] }
/** A `Collider` needs some volume, so the box of a flat mesh is this thick. */
const MIN_SIZE = 0.001

/** Gives a function that lists the nodes below one of a file's nodes, or else all of them. Each list is made once. */
export function nodeListsOf(file: GltfFile): (root: number | undefined) => NodeList {
  const lists = new Map<number | undefined, NodeList>()
  let boxes: ReadonlyMap<number, GltfBox>
  try {
    boxes = gltfBounds(file)
  } catch (cause) {
    throw damagedGltf(file.url, cause)
  }
  const names = new Map(Array.from(file.nodesByName, ([name, index]) => [index, name]))
  return (root) => {
    if (!lists.has(root)) lists.set(root, listNodes(file, root, names, boxes))
    return lists.get(root)!
  }
}

function listNodes(
  file: GltfFile,
  root: number | undefined,
  names: ReadonlyMap<number, string>,
  boxes: ReadonlyMap<number, GltfBox>,
): NodeList {
  const { json, url: src, nodesByName } = file
  const parents = new Map<number, string>()
  const nodes: ModelNode[] = []
  const uses = new Map<string, number>()
  for (const name of file.nodeNames.values()) uses.set(name, (uses.get(name) ?? 0) + 1)
  for (const [index, matrix] of placeGltfNodes(file, { node: root })) {
    if (index === root) continue
    const { mesh, camera, extensions, extras, children } = json.nodes![index]
    const name = names.get(index)!
    for (const child of children ?? []) parents.set(child, name)
    const { min, max } = boxes.get(index) ?? EMPTY_BOX
    nodes.push({
      name,
      baseName: file.nodeNames.get(index)!.replace(/\.\d{3,}$/, ''),
      parent: parents.get(index),
      ...poseOf(matrix),
      extras: { ...recordOf(mesh === undefined ? undefined : json.meshes![mesh].extras), ...recordOf(extras) },
      part: uses.get(name) === 1 ? name : `node_${index}`,
      light: nodeLightOf(json.extensions?.KHR_lights_punctual?.lights?.[extensions?.KHR_lights_punctual?.light ?? -1]),
      camera: nodeCameraOf(json.cameras?.[camera ?? -1]),
      hasMesh: mesh !== undefined || boxes.has(index),
      mesh: { src, node: name, omit: [] },
      collider: {
        shape: 'box',
        size: vectorOf(min.map((low, axis) => Math.max(MIN_SIZE, max[axis] - low))),
        offset: vectorOf(min.map((low, axis) => (low + max[axis]) / 2)),
      },
    })
  }

  const spaces = new Map<string, ReadonlyMap<number, Float64Array>>()
  function poseIn({ name }: ModelNode, node: ModelNode): NodePose {
    if (!spaces.has(name)) spaces.set(name, placeGltfNodes(file, { node: nodesByName.get(name) }))
    return poseOf(spaces.get(name)!.get(nodesByName.get(node.name)!)!)
  }
  return { src, nodes, poseIn }
}

function poseOf(matrix: Float64Array): NodePose {
  const { position, quaternion, scale } = decomposeMatrix(matrix)
  return {
    position: vectorOf(position),
    quaternion: { ...vectorOf(quaternion), w: quaternion[3] },
    scale: vectorOf(scale),
  }
}

const vectorOf = ([x, y, z]: readonly number[]): Vec3 => ({ x, y, z })

/** The format allows `extras` of any type. */
function recordOf(extras: unknown): object {
  return typeof extras === 'object' && extras !== null && !Array.isArray(extras) ? extras : {}
}
