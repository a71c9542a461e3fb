export { onSound, SoundEnd, type PlayedSound, type PlaySoundOptions } from '#core'
export { setSoundBus, SoundBus, type SoundBusProps, type SoundBusSettings } from '../sound/buses.js'
export { playSound } from '../sound/play-sound.js'
export { Sound } from '../sound/sound.js'
