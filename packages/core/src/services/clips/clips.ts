/** A named stretch of animation. Each format adds what it needs to draw one. */
export interface Clip {
  readonly name: string
  /** In seconds. */
  readonly duration: number
}

/** The clips that an entity's `Animator` can play. A crowd can share one. */
export interface ClipSet {
  /** The first is played where none is named. Empty where the file failed to load. */
  readonly byName: ReadonlyMap<string, Clip>
  /** Whether nothing plays until a clip is named. */
  readonly isStill?: boolean
  /** Whether only one clip can show at a time, as with a sprite. Then nothing fades, and a blend plays its heaviest clip. */
  readonly isDiscrete?: boolean
  /** For a blend: the part of its cycle, from 0 to 1, by which each clip has to run ahead to be in step with the others. */
  readonly alignCycles?: (clips: readonly Clip[]) => number[]
}

/** One clip's part in a pose. */
export interface ClipSample {
  clip: Clip
  /** Seconds into the clip, from 0 to its duration. */
  time: number
  /** How many seconds of the clip pass in a second. */
  speed: number
  loop: boolean
  /** Its share of the pose, above 0. The shares sum to 1, less those of clips that are missing. */
  weight: number
}

/**
 * Where a clip plays on from. A rewound one that runs backwards starts at its end. That is decided when it plays, so
 * `clip` and `speed` can be written in either order.
 */
export function startingTime(time: number, duration: number, speed: number, finished: boolean): number {
  return time === 0 && speed < 0 && !finished ? duration : time
}

/** Where a clip stands after `time` seconds: a loop wraps, and a one-shot stops at either end. */
export function timeInClip(time: number, duration: number, loop: boolean): number {
  if (!loop) return Math.max(0, Math.min(duration, time))
  return time >= 0 && time < duration ? time : time - Math.floor(time / duration) * duration || 0
}
