export { Part, type PartProps } from '../gltf/part.js'
