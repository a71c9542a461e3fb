import type { Cue } from './cue.js'

const MAX_LOOPS = 32
const MAX_ONE_SHOTS = 32
const MAX_ONE_SHOTS_OF_A_FILE = 8
const MAX_STARTS_OF_A_FILE = 4
/** A loop takes another's voice only if clearly louder, so that two do not swap in every frame. */
const CLEARLY_LOUDER = 1.5
/** Sounds this long are music or speech: no effect takes their voice, and they wait for the first gesture. */
const LONG_SECONDS = 5

export function isLasting({ loop, settings, sound }: Cue): boolean {
  return loop || settings.bus === 'music' || sound.buffer!.duration >= LONG_SECONDS
}

/** Whether a lasting sound may have a voice. It takes that of the quietest if need be. */
export function admitLasting(cue: Cue, sounding: readonly Cue[]): boolean {
  let count = 0
  let quietest: Cue | undefined
  for (let i = 0; i < sounding.length; i++) {
    const other = sounding[i]
    if (!other.voice || !isLasting(other)) continue
    count++
    if (!quietest || other.level < quietest.level) quietest = other
  }
  if (count < MAX_LOOPS) return true
  if (cue.level <= quietest!.level * CLEARLY_LOUDER) return false
  if (quietest!.loop) quietest!.pause()
  else quietest!.end()
  return true
}

/** Whether a new one-shot adds nothing to those that start with it: copies in step are only one louder sound. */
export function isRedundant(cue: Cue, started: readonly Cue[]): boolean {
  const twins = started.filter(({ sound }) => sound === cue.sound)
  if (twins.length >= MAX_STARTS_OF_A_FILE) return true
  return twins.some(({ speed, pan }) => speed === cue.speed && Math.abs(pan - cue.pan) < 0.5)
}

/** Ends the oldest effect if one more would be too many. */
export function makeRoomForEffect(cue: Cue, sounding: readonly Cue[]): void {
  const effects = sounding.filter((other) => other.voice && !isLasting(other))
  const twins = effects.filter(({ sound }) => sound === cue.sound)
  if (twins.length >= MAX_ONE_SHOTS_OF_A_FILE) twins[0].end()
  else if (effects.length >= MAX_ONE_SHOTS) effects[0].end()
}
