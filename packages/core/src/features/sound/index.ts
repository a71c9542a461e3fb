// Sounds as the simulation sees them, with no audio. `playSound` only tells listeners. A `Sound` has a run, whose progress
// is counted in ticks from the length in its file's header, so it ends on the same tick everywhere and is saved exactly.
// The drawing half listens with `onSound`, and plays both kinds through Web Audio.

export { playSound, type PlaySoundOptions } from './play-sound.js'
export { onSound, type PlayedSound } from './played-sounds.js'
export { Sound, SoundFinish } from './sound.js'
