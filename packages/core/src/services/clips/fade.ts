/** A clip that plays on while it fades out. */
export interface FadingClip {
  /** Its name in the entity's clips, so that a save can hold it. */
  readonly name: string
  /** Its time when the fade began. */
  readonly time: number
  readonly speed: number
  readonly loop: boolean
  /** Its share of what is fading out. The shares sum to 1. */
  readonly weight: number
  /** The sum of the shares that go after it. */
  readonly outlastedBy: number
}

/** A clip as it was playing when a fade began, and its share of the `Animator`'s current clip or blend. */
export type PlayingClip = Omit<FadingClip, 'outlastedBy'>

/** A cross-fade into the current clip. Times are seconds. */
export interface Fade {
  /** Oldest first. Rotations blend a little differently in another order, so the order never changes. */
  readonly from: readonly FadingClip[]
  readonly duration: number
  elapsed: number
}

/** Beyond this many clips fading out at once, the faintest is dropped. */
const MAX_FADING_CLIPS = 16

/**
 * How much of `old` is left once the current clip has `share` of the pose. The faintest clip gives way first, so
 * interruptions free their places as fast as they take them.
 */
export function fadingWeight(old: FadingClip, share: number): number {
  return Math.max(0, Math.min(old.weight, 1 - share - old.outlastedBy))
}

/** Fades out from the pose as it is now: `playing`, and whatever an earlier fade still blends into it. */
export function startFade(playing: readonly PlayingClip[], earlier: Fade | undefined, duration: number): Fade {
  const share = earlier ? Math.min(1, earlier.elapsed / earlier.duration) : 1
  const older = (earlier?.from ?? []).map((old) => ({
    ...old,
    time: old.time + earlier!.elapsed * old.speed,
    weight: fadingWeight(old, share),
  }))
  const all = [...older, ...playing.map((clip) => ({ ...clip, weight: clip.weight * share }))]
  const ranked = all
    .filter(({ weight }) => weight > 0)
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, MAX_FADING_CLIPS)
  const sumOfFirst = (count: number): number => ranked.slice(0, count).reduce((sum, { weight }) => sum + weight, 0)
  const total = sumOfFirst(ranked.length)
  const from = all
    .filter((clip) => ranked.includes(clip))
    .map((clip) => ({ ...clip, weight: clip.weight / total, outlastedBy: sumOfFirst(ranked.indexOf(clip)) / total }))
  return { from, duration, elapsed: 0 }
}
