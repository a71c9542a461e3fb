// Shows camera shake, flash and fade, and transitions between scenes. A shake shifts the camera's projection, so it needs
// nothing of any rig, and moves no Transform. All the others paint a `Cover`: over one camera's view, or over the whole picture.

export { EffectSettings, getFade } from '#core'
export type { FadeOptions, FadeOutOptions, FadeStatus, FlashOptions, ShakeOptions } from '#core'
export { fadeIn, fadeOut, flashCamera, shakeCamera } from './camera-effects.js'
export { CameraFade, CameraFlash, CameraShake, type CameraFadeProps } from './effect-components.js'
export { sceneTransition, type TransitionOptions } from './scene-transition.js'
