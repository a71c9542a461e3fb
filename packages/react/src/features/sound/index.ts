export { SoundBus, type SoundBusProps } from './buses.js'
export { playSound } from './play-sound.js'
export { Sound } from './sound.js'
