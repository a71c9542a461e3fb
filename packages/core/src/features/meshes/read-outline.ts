// This module imports the glTF parser, so it is loaded only with a game's first glTF model.

import { damagedGltf, gltfClips, type GltfData } from '../../formats.js'
import type { GltfOutline } from './gltf-outline.js'

export async function readOutline(data: GltfData | undefined): Promise<GltfOutline> {
  if (!data) return { clips: new Map(), partNames: new Set() }
  const { file } = data
  try {
    const partNames = new Set([...file.nodeNames.values()].filter(Boolean))
    return { clips: await gltfClips(data), partNames }
  } catch (cause) {
    throw damagedGltf(file.url, cause)
  }
}
