// A module of its own, so that a bundler fetches this parser alone, with a game's first model.

export { parseMd2 } from '../../formats.js'
