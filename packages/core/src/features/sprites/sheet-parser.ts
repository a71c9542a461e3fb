// A module of its own, so that a bundler fetches this parser alone, with a game's first sheet.

export { parseSpriteSheet } from '../../formats.js'
