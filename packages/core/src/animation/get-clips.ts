import type { Target } from '../ecs/fields.js'
import type { World } from '../world/world-api.js'
import { internalsOf } from '../world/world.js'
import type { ClipSource } from './clips.js'
import { Playback } from './playback.js'

const NONE: readonly string[] = /* @__PURE__ */ Object.freeze([])
const lists = /* @__PURE__ */ new WeakMap<ClipSource, readonly string[]>()

/**
 * The names that a target's `Animator` accepts as its `clip`, the default first. Empty while the target is absent or
 * its model loads, and if that failed. The array is identical until its model or custom clips change.
 */
export function getClips(world: World, target: Target | null | undefined): readonly string[] {
  const internals = internalsOf(world)
  const index = internals.entities.indexOf(internals.resolve(target) ?? 0)
  const source = index >= 0 ? world.service(Playback).sourceAt(index) : undefined
  if (!source) return NONE
  if (!lists.has(source)) lists.set(source, Object.freeze([...source.names()]))
  return lists.get(source)!
}
