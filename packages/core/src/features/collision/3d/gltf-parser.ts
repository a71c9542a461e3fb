// A module of its own, so that a bundler fetches this parser alone, with the first collider that takes a model's shape.

export { damagedGltf, gltfTriangles } from '../../../formats.js'
