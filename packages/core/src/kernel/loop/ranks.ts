// The game's own systems and listeners run by rank. Those of JSX are ranked from 0 up by their place in it.

/** For what was added before the world was given to React. */
export const BEFORE_JSX = -1

/** For a hook whose place has yet to be looked up. */
export const END_OF_JSX = 2 ** 30

/** For what is added by hand once React has the world. */
export const AFTER_JSX = 2 ** 32
