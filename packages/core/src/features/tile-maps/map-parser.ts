// A module of its own, so that a bundler fetches this parser alone, with a game's first map.

export { parseTiledMap } from '../../formats.js'
