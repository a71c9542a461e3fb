export { Part } from '../gltf/part.js'
