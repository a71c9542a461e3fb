import { distinctNames } from '../../base/distinct-names.js'
import type { GltfData } from './gltf-data.js'

/** One animation of a glTF file. */
export interface GltfClip {
  /** Unique within the file. */
  readonly name: string
  /** In seconds. */
  readonly duration: number
  /** Its index among the file's `animations`. */
  readonly animation: number
}

/** A file's clips by name. One with no name is `animation_0` and so on, and a name that recurs gets `_2`. */
export async function gltfClips(data: GltfData): Promise<Map<string, GltfClip>> {
  const { json } = data.file
  const animations = json.animations ?? []
  const givenNames = animations.map(({ name }, index) => String(name || `animation_${index}`))
  const clips = new Map<string, GltfClip>()
  for (const [animation, name] of distinctNames(givenNames).entries()) {
    const { channels, samplers } = animations[animation]
    let duration = 0
    for (const channel of channels ?? []) {
      const times = samplers[channel.sampler].input
      // The format requires `max` here, so buffers are read only for a file that breaks the rule.
      const end = json.accessors![times].max?.[0] ?? (await data.numbers(times)).at(-1) ?? 0
      if (Number.isFinite(end)) duration = Math.max(duration, end)
    }
    clips.set(name, { name, duration, animation })
  }
  return clips
}
