import type { Target } from '../../kernel/ecs/fields.js'
import type { World } from '../../kernel/world/world-api.js'
import { Animator, Playback } from './animator.js'
import type { ClipSet } from './clips.js'

const NONE: readonly string[] = /* @__PURE__ */ Object.freeze([])
const lists = /* @__PURE__ */ new WeakMap<ClipSet, readonly string[]>()

/**
 * The names that a target's `Animator` accepts as its `clip`, standard and custom ones included, the default first.
 * Empty while the target is absent or its model loads, and if that failed. The array is identical until its model or
 * custom clips change.
 *
 * A model with no `Animator` loads while the game runs. So that no run depends on when it arrives, its list is always
 * empty within a tick.
 */
export function getClips(world: World, target: Target | null | undefined): readonly string[] {
  const index = world.entities.indexOf(world.resolve(target) ?? 0)
  const clips = index >= 0 ? world.service(Playback).clipSetAt(index) : undefined
  if (!clips || (world.ticking && !world.store(Animator).has(index))) return NONE
  if (!lists.has(clips)) lists.set(clips, Object.freeze([...clips.byName.keys()]))
  return lists.get(clips)!
}
