// Pictures from an image, a sprite sheet or a list of images. `Sprite` loads its sheet as a clip source, so that the
// `Animator` plays the frames in ticks. Only the drawing half decodes images. The simulation reads no more than the size
// of one, and only to count the frames of a grid that plays them all.

export type { SpriteClipOptions, SpriteClips } from './sprite-clips.js'
export type { SpriteGrid } from './sprite-grid.js'
export type { SpriteImage } from './sprite-images.js'
export { Sprite } from './sprite.js'
