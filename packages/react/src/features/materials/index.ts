// Restyles what other features draw. `MaterialDrawer` is the view's `Styler`, which instancers and other drawers ask.
// An entity's `Material` is split in two: a `Style`, which needs a three.js material and so a draw call of its own, and
// `SurfaceValues`, which each instance of a batch has for itself. `defineMaterial` adds the game's own GLSL or
// three.js material to a style, and keeps its fields in a texture.

export type { MaterialOptions } from './material-options.js'
export { defineMaterial, Material } from './material.js'
