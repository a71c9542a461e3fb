import { distinctNames } from '../../base/distinct-names.js'

import type { GltfData } from './gltf-data.js'
import { listIn } from './gltf-json.js'

export interface GltfClip {
  readonly name: string
  /** In seconds. */
  readonly duration: number
  /** Its place among the file's animations. */
  readonly animation: number
}

/** A file's clips by name. One with no name is `animation_0` and so on, and a name that recurs gets `_2`. */
export async function gltfClips(data: GltfData): Promise<Map<string, GltfClip>> {
  const animations = listIn(data.file.json, 'animations')
  const stems = animations.map((animation, index) => String(animation['name'] || `animation_${index}`))
  const clips = new Map<string, GltfClip>()
  for (const [animation, name] of distinctNames(stems).entries()) {
    let duration = 0
    for (const channel of listIn(animations[animation], 'channels')) {
      const times = animations[animation]['samplers'][channel['sampler']]['input']
      // The format asks for `max`, so buffers are read only for a file that breaks the rule.
      const end = data.file.json['accessors'][times]['max']?.[0] ?? (await data.numbers(times)).at(-1)
      if (Number.isFinite(end)) duration = Math.max(duration, end)
    }
    clips.set(name, { name, duration, animation })
  }
  return clips
}
