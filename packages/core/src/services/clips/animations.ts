import type { Entity } from '../../kernel/ecs/entities.js'
import type { Clip, ClipSample, ClipSet } from './clips.js'

/** What drawers read of a world's animations, as `world.service(Playback)` gives it. Indices are entity indices. */
export interface Animations {
  /** The clip that each `Animator` plays, or `undefined`. Of a blend it is the heaviest. The array is live. */
  readonly clips: readonly (Clip | undefined)[]
  /**
   * The clips that make an entity's pose at `alpha` between the last two ticks: those that fade out, oldest first, and then
   * the current clip or those of its blend. Frames pass `world.alpha`, and ticks 1. The list is lent until the next call.
   */
  samplesAt(index: number, alpha: number): readonly Readonly<ClipSample>[]
  /** The same at the last tick, as if nothing were fading out. */
  currentSamplesAt(index: number): readonly Readonly<ClipSample>[]
  /** Whether `samplesAt` may give more than the entry of `clips`. */
  isMixed(index: number): boolean
  /** Whether an entity plays the clips of another, as `setLayer` has it. */
  isLayer(index: number): boolean
  /** How much a layer counts at `alpha`, from 0 to 1. It is 0 for an entity that is no layer. */
  weightAt(index: number, alpha: number): number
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
  /** Has an entity play a variant of whatever clips it has or gets. Take it away with the entity, and give it again after a restore. */
  setVariant(entity: Entity, variant: ClipVariant | undefined): void
  /**
   * Makes an entity with no clips of its own a layer, which plays those that `model` has now. With no model it stops being
   * one. Call it again when the model's clips change, and after a restore.
   */
  setLayer(entity: Entity, model: Entity | undefined): void
}

/** Makes other clips from a set. It is asked often, and has to give the same result for the same set. */
export type ClipVariant = (clips: ClipSet) => ClipSet

/** What gave an entity its clips. */
export interface ClipOwner {
  /** For messages: the URL of the entity's file, or what stands for one. */
  nameOf(entity: Entity): string
  /** Whether it has asked for a file for the entity. */
  hasFileFor(entity: Entity): boolean
  /** Whether the entity's file failed to load, and so has had an error of its own. */
  hasFailed(entity: Entity): boolean
}
