// Built-in shapes and models. The simulation knows only a glTF file's outline, its clips and the names of its nodes,
// which `MeshRenderer` loads as a clip source and `Part` is checked against. The drawing half loads the rest.

export { mayBeGltf } from './gltf-outline.js'
export { MeshRenderer } from './mesh-renderer.js'
export { Part } from './part.js'
