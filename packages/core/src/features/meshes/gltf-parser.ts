// A module of its own, so that a bundler fetches this parser alone, with a game's first glTF model.

export { GltfData, isGltf, parseGltf } from '../../formats.js'
