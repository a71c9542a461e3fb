import type { SeeThroughPart } from './see-through-part.js'

/** Holds the class once `preloadSeeThrough` has run. It brings the whole `FlatOrder`, which a game of solid things lacks. */
export const seeThroughCode: { Part?: typeof SeeThroughPart } = {}
