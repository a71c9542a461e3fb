// A module of its own, so that a bundler fetches this parser alone, with the first collider that takes an OBJ's shape.

export { loadObj } from '../../../formats.js'
