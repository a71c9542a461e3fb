import type { Skeleton } from './skeleton.js'

/** Tools put different prefixes and punctuation on one bone: `mixamorig:LeftArm`, `mixamorig1LeftArm`, `Rig|left_arm`. */
export const plainName = (name: string): string =>
  name
    .replace(/^.*[:|]|^mixamorig\d*/i, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase()

/** For each node of the source, the node of the same name in the target, or -1. An armature has no match. */
export function matchBones(source: Skeleton, target: Skeleton): number[] {
  const nodes = [...target.names.keys()].filter((node) => target.names[node] !== '' && !holdsBones(target, node))
  // A mesh often has the name of a bone, so bones come last and win.
  const ranked = nodes.toReversed().toSorted((a, b) => target.isBone[a] - target.isBone[b])
  const exact = new Map(ranked.map((node) => [target.names[node], node]))
  const plain = new Map(ranked.map((node) => [plainName(target.names[node]), node]))
  const boneNames = new Set(source.names.filter((_, node) => source.isBone[node] !== 0))
  return source.names.map((name, node) => {
    const isMeshOfBone = source.isBone[node] === 0 && boneNames.has(name)
    return isMeshOfBone ? -1 : (exact.get(name) ?? plain.get(plainName(name)) ?? -1)
  })
}

/** Whether a node is no bone but has some below it, as an armature does. */
function holdsBones({ isBone, ends, parents }: Skeleton, node: number): boolean {
  return isBone[node] === 0 && isBone[parents[node]] !== 1 && isBone.subarray(node, ends[node]).includes(1)
}
