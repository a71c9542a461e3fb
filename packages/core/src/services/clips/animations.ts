import type { Entity } from '../../kernel/ecs/entities.js'
import type { Clip, ClipSample, ClipSet } from './clips.js'

/** What drawers read of a world's animations, as `world.service(Playback)` gives it. Indices are entity indices. */
export interface Animations {
  /** The clip that each `Animator` plays, or `undefined` where there is none. The array is live. */
  readonly clips: readonly (Clip | undefined)[]
  /**
   * What this frame should show, between the last two ticks: the current clip, then `MAX_FADING_CLIPS` that fade out,
   * of which those not in use have a weight of 0. The array and its samples are lent until the next call.
   */
  blendAt(index: number): readonly Readonly<ClipSample>[]
  /** Whether `blendAt` may give more than the current clip. */
  isFading(index: number): boolean
  /** How far an Animator's `time` is ahead of what a frame at `alpha` should show. For a crowd that needs no blend. */
  lead(index: number, time: number, alpha: number): number
  /**
   * Calls `listener` for each entity that may have got another clip or lost its `Animator`, so that a drawer need not
   * compare `clips` for a whole crowd. The change may be under way: only note the index. Gives a function that stops it.
   */
  onClipChange(listener: (index: number) => void): () => void
  /** The clips that an entity was given by its clip source. */
  clipSetAt(index: number): ClipSet | undefined
  /** Gives an entity that has clips other ones at once, also within a tick. Its time and its clip's name stay. */
  replaceClipSet(entity: Entity, clips: ClipSet): void
}

/** What gave an entity its clips. */
export interface ClipOwner {
  urlOf(entity: Entity): string
  /** Whether the entity's file failed to load, and so has had an error of its own. */
  hasFailed(entity: Entity): boolean
}
