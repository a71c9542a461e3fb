// A module of its own, so that a bundler fetches this parser alone, with a game's first PCX image.

export { parsePcx } from '#core/formats.js'
