// A module of its own, so that a bundler can fetch this code with a game's first see-through part.

export { preloadSeeThrough } from './see-through-part.js'
