export type { SpriteClipOptions, SpriteClips } from './sprite-clips.js'
export { Sprite, type SpriteGrid } from './sprite.js'
