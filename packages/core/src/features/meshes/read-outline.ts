// This module imports the glTF parser, so it is loaded only with a game's first glTF model.

import { damagedGltf, gltfVariants, type GltfData } from '../../formats.js'
import type { GltfOutline } from './gltf-outline.js'
import { ModelClips } from './skeleton/model-clips.js'
import { readClips } from './skeleton/read-clips.js'
import { readSkeleton } from './skeleton/read-skeleton.js'

export async function readOutline(data: GltfData | undefined): Promise<GltfOutline> {
  try {
    const skeleton = readSkeleton(data?.file)
    const clips = new ModelClips(skeleton, data ? await readClips(data, skeleton) : new Map())
    const numbers = new Map(Array.from(skeleton.fileNodes, (fileNode, node) => [fileNode, node]))
    const findNode = (name: string): number | undefined => numbers.get(data?.file.nodesByName.get(name) ?? -1)
    return { skeleton, clips, variants: Object.freeze(data ? gltfVariants(data.file) : []), findNode }
  } catch (cause) {
    throw damagedGltf(data!.file.url, cause)
  }
}
