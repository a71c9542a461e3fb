export { playSound, type PlaySoundOptions } from './play-sound.js'
export { onSound, type PlayedSound } from './played-sounds.js'
export { Sound, SoundFinish } from './sound.js'
