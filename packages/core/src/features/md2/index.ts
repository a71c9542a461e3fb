// Quake 2 models. `Md2Character` loads its file as a clip source, so that the `Animator` plays the frames in ticks.
// The drawing half puts every frame of a model into one texture, and blends them in the vertex shader.

export { md2Asset } from './md2-asset.js'
export { Md2Character } from './md2-character.js'
export type { Md2ClipOptions, Md2Clips } from './md2-clips.js'
