// A module of its own, so that a bundler makes a chunk of this parser alone.

export { parseBitmapFont } from '../../formats.js'
