// This module imports the glTF parser, so it is loaded only with a game's first glTF model.

import type { LoadContext } from '../../engine.js'
import { damagedGltf, gltfClips, GltfData, isGltf, parseGltf } from '../../formats.js'
import type { GltfOutline } from './gltf-outline.js'

export async function readOutline(url: string, bytes: Uint8Array, read: LoadContext['read']): Promise<GltfOutline> {
  if (!isGltf(url, bytes)) return { clips: new Map(), partNames: new Set() }
  try {
    const file = parseGltf(bytes, url)
    const partNames = new Set([...file.nodeNames.values()].filter(Boolean))
    return { clips: await gltfClips(new GltfData(file, read)), partNames }
  } catch (cause) {
    throw damagedGltf(url, cause)
  }
}
