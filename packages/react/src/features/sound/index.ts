// Plays sounds through Web Audio. A world's `Mixer` has a `Cue` for each sound that the game has asked for. Once per frame
// it works out each cue's level and pan, and gives a limited number of them a `Voice`, which is the audio nodes. All the
// games on a page share one `AudioDevice`. Nothing here affects the simulation.

export { SoundBus, type SoundBusProps } from './buses.js'
export { playSound } from './play-sound.js'
export { Sound } from './sound.js'
