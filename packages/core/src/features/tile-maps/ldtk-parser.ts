// A module of its own, so that a bundler fetches this parser alone, with a game's first LDtk project.

export { parseLdtkProject } from '../../formats.js'
