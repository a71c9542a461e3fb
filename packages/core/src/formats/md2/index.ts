// Quake 2 models. The header is checked first, so every later read lies inside the file. Frames stay packed as bytes
// until one is asked for, normals are computed from the triangles, and clips are found from the frames' names.
export type { Md2Mesh } from './md2-mesh.js'
export { parseMd2, type Md2Model } from './parse-md2.js'
