// The `Material` component, which changes the surface of an entity's mesh or character. To the simulation it is plain
// data. The drawing half turns it into three.js materials.

export { Material } from './material.js'
