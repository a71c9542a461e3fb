// Pictures from an image or a sprite sheet. `Sprite` loads its sheet as a clip source, so that the `Animator` plays the
// frames in ticks. Images are no part of the simulation: only the drawing half loads them.

export type { SpriteClipOptions, SpriteClips } from './sprite-clips.js'
export { Sprite, type SpriteGrid } from './sprite.js'
