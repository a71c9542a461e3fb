import { distinctNames } from '../../base/distinct-names.js'
import type { GltfJson } from './gltf-json.js'

/** The indices of the top nodes of the scene to show: the file's choice, else its first, else every tree of nodes. */
export function rootNodesOf(json: GltfJson): number[] {
  const scene = json.scenes?.[json.scene ?? 0]
  if (scene) return [...new Set(scene.nodes)]
  const nodes = json.nodes ?? []
  const children = new Set(nodes.flatMap((node) => node.children ?? []))
  return [...nodes.keys()].filter((index) => !children.has(index))
}

/** Each node's index by a name of its own, in the file's order. */
export function nodesByNameOf(nodeNames: ReadonlyMap<number, string>): Map<string, number> {
  const indices = [...nodeNames.keys()].toSorted((a, b) => a - b)
  const names = distinctNames(indices.map((index) => nodeNames.get(index) || `node_${index}`))
  return new Map(names.map((name, i) => [name, indices[i]]))
}

/** The name of each node at or below `roots`, by node index, parents first. */
export function nodeNamesOf({ nodes = [] }: GltfJson, roots: readonly number[]): Map<number, string> {
  const names = new Map<number, string>()
  const queue = [...roots]
  for (const index of queue) {
    names.set(index, String(nodes[index].name ?? ''))
    for (const child of nodes[index].children ?? []) queue.push(child)
  }
  return names
}
