// A module of its own, so that a bundler fetches the reader only for a game that has to count the frames of a grid.

export { readImageSize } from '../../formats.js'
