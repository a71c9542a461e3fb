import type { Clip } from './clips.js'

/** Beyond this many interruptions within one fade, the faintest clip is dropped. */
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
}

/** A cross-fade into the current clip. It changes only what is drawn. Times are seconds. */
export interface Fade {
  readonly from: readonly FadingClip[]
  readonly duration: number
  elapsed: number
}

/** Fades out from the pose as it is now: `playing`, and whatever an earlier fade still blends into it. */
export function startFade(playing: Omit<FadingClip, 'weight'>, earlier: Fade | undefined, duration: number): Fade {
  const share = earlier ? Math.min(1, earlier.elapsed / earlier.duration) : 1
  const older = (earlier?.from ?? []).map((old) => ({
    ...old,
    time: old.time + earlier!.elapsed * old.speed,
    weight: old.weight * (1 - share),
  }))
  const kept = [{ ...playing, weight: share }, ...older]
    .filter(({ weight }) => weight > 0)
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, MAX_FADING_CLIPS)
  const total = kept.reduce((sum, { weight }) => sum + weight, 0)
  return { from: kept.map((clip) => ({ ...clip, weight: clip.weight / total })), duration, elapsed: 0 }
}
