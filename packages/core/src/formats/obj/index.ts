// Wavefront OBJ models and their MTL materials. One scanner reads the syntax of both. An OBJ file's statements go into
// flat lists, missing normals are filled in, and the faces are then triangulated into one indexed mesh for each name
// and material. `loadObj` also fetches the MTL files that a model names.
export type { ObjMesh } from './build-meshes.js'
export { loadObj, type LoadedObj } from './load-obj.js'
export { parseMtl, type MtlMaterial, type MtlTexture } from './parse-mtl.js'
export { parseObj, type ObjModel } from './parse-obj.js'
