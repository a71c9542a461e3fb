// Restyles what other features draw. `MaterialDrawer` is the view's `Styler`, which instancers and other drawers ask.
// An entity's `Material` is split in two: a `Style`, which needs a three.js material and so a draw call of its own, and
// `SurfaceValues`, which each instance of a batch has for itself. `defineMaterial` draws with the game's own material.

export { defineMaterial, Material } from './material.js'
