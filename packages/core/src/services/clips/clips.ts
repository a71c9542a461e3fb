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
}

/** One clip's part in what a frame shows. */
export interface ClipSample {
  /** `undefined` where there is nothing to play. */
  clip: Clip | undefined
  /** Seconds into the clip, from 0 to its duration. */
  time: number
  loop: boolean
  /** Its share of the pose. The shares of a blend sum to 1. */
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
