// Camera shake, flash and fade. They are for show, so none is in the world's hash. A shake or a flash is a pulse: it is timed
// by frames and never saved. A fade is timed by ticks and saved, so that a game can act when it ends.

export { EffectSettings } from './effect-settings.js'
export { fadeIn, fadeOut, getFade, type FadeOptions, type FadeOutOptions, type FadeStatus } from './fades.js'
export { flashCamera, shakeCamera, type FlashOptions, type ShakeOptions } from './pulses.js'
