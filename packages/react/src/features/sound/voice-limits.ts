import type { Cue } from './cue.js'

const MAX_LONG_RUNNING = 32
const MAX_ONE_SHOTS = 32
const MAX_ONE_SHOTS_OF_A_FILE = 8
const MAX_STARTS_OF_A_FILE = 4
/** A loop takes another's voice only if clearly louder, so that two do not swap in every frame. */
const CLEARLY_LOUDER = 1.5
/** Sounds this long are music or speech: no effect takes their voice, and they wait for the first gesture. */
const LONG_SECONDS = 5

/** Loops, music and long files share one budget of voices, and short effects another. The file must be decoded. */
export function isLongRunning({ loop, settings, sound }: Cue): boolean {
  return loop || settings.bus === 'music' || sound.buffer!.duration >= LONG_SECONDS
}

/** Whether a long-running sound may have a voice. If all are taken, it stops a clearly quieter sound to get one. */
export function admitLongRunning(cue: Cue, sounding: readonly Cue[]): boolean {
  let count = 0
  let quietest: Cue | undefined
  for (let i = 0; i < sounding.length; i++) {
    const other = sounding[i]
    if (!other.voice || !isLongRunning(other)) continue
    count++
    if (!quietest || other.level < quietest.level) quietest = other
  }
  if (count < MAX_LONG_RUNNING) return true
  if (cue.level <= quietest!.level * CLEARLY_LOUDER) return false
  if (quietest!.loop) quietest!.pause()
  else quietest!.end()
  return true
}

/** Whether a new one-shot can be dropped, because copies of a file that start together sound like one louder copy. */
export function isRedundant(cue: Cue, started: readonly Cue[]): boolean {
  const sameFile = started.filter(({ sound }) => sound === cue.sound)
  if (sameFile.length >= MAX_STARTS_OF_A_FILE) return true
  return sameFile.some(({ speed, pan }) => speed === cue.speed && Math.abs(pan - cue.pan) < 0.5)
}

/** Ends the oldest effect if one more would be too many. */
export function makeRoomForEffect(cue: Cue, sounding: readonly Cue[]): void {
  const effects = sounding.filter((other) => other.voice && !isLongRunning(other))
  const sameFile = effects.filter(({ sound }) => sound === cue.sound)
  if (sameFile.length >= MAX_ONE_SHOTS_OF_A_FILE) sameFile[0].end()
  else if (effects.length >= MAX_ONE_SHOTS) effects[0].end()
}
