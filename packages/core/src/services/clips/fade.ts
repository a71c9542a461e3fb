import type { Clip } from './clips.js'

/** Beyond this many clips fading out at once, the faintest is dropped. */
export const MAX_FADING_CLIPS = 3

/** A clip that plays on while it fades out. */
export interface FadingClip {
  readonly clip: Clip
  /** Its time when the fade began. */
  readonly time: number
  readonly speed: number
  readonly loop: boolean
  /** Its share of what is fading out. The shares sum to 1. */
  readonly weight: number
  /** The sum of the shares that go after it. */
  readonly outlastedBy: number
}

/** A cross-fade into the current clip. It changes only what is drawn. Times are seconds. */
export interface Fade {
  readonly from: readonly FadingClip[]
  readonly duration: number
  elapsed: number
}

/**
 * How much of `old` is left once the current clip has `share` of the pose. The faintest clip gives way first, so
 * interruptions free their places as fast as they take them, and hardly ever drop a clip that can still be seen.
 */
export function fadingWeight(old: FadingClip, share: number): number {
  return Math.max(0, Math.min(old.weight, 1 - share - old.outlastedBy))
}

/** Fades out from the pose as it is now: `playing`, and whatever an earlier fade still blends into it. */
export function startFade(
  playing: Omit<FadingClip, 'weight' | 'outlastedBy'>,
  earlier: Fade | undefined,
  duration: number,
): Fade {
  const share = earlier ? Math.min(1, earlier.elapsed / earlier.duration) : 1
  const older = (earlier?.from ?? []).map((old) => ({
    ...old,
    time: old.time + earlier!.elapsed * old.speed,
    weight: fadingWeight(old, share),
  }))
  const kept = [{ ...playing, weight: share }, ...older]
    .filter(({ weight }) => weight > 0)
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, MAX_FADING_CLIPS)
  const sumOfFirst = (count: number): number => kept.slice(0, count).reduce((sum, { weight }) => sum + weight, 0)
  const total = sumOfFirst(kept.length)
  const from = kept.map((clip, i) => ({ ...clip, weight: clip.weight / total, outlastedBy: sumOfFirst(i) / total }))
  return { from, duration, elapsed: 0 }
}
