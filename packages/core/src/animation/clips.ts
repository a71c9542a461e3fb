/** A named stretch of animation. Each format adds what it needs to draw one. */
export interface Clip {
  readonly name: string
  /** In seconds. */
  readonly duration: number
}

/** The clips of one entity, given to its `Animator` by the component that draws it. */
export interface ClipSource {
  /** The name of the component that gave them. */
  readonly owner: string
  /** The file that they come from. */
  readonly url: string
  /** Then the file has had its own error, and a missing clip needs none. */
  readonly hasFailed: boolean
  /** Whether nothing plays until a clip is named. */
  readonly isStill?: boolean
  /** The first is played where none is named. Empty where the file failed to load. */
  names(): readonly string[]
  find(name: string): Clip | undefined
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

/** A file's clip names, made distinct. One that recurs gets a number from its second use on: `walk`, `walk_2`. */
export function distinctNames(stems: readonly string[]): string[] {
  const given = new Set(stems)
  const uses = new Map<string, number>()
  return stems.map((stem) => {
    let use = (uses.get(stem) ?? 0) + 1
    while (use > 1 && given.has(`${stem}_${use}`)) use++
    uses.set(stem, use)
    return use > 1 ? `${stem}_${use}` : stem
  })
}
