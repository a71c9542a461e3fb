export { playSound, type PlaySoundOptions } from '../sound/play-sound.js'
export { onSound, type PlayedSound } from '../sound/played-sounds.js'
export { Sound, SoundEnd } from '../sound/sound.js'
