// Rewinding from React. `useHistory` keeps the world's history while a component is mounted. `<Rewind>` pauses the game
// while an action is held, and seeks back through that history a little in each frame, as far as the latest
// restart.

export { Rewind, type RewindProps } from './rewind.js'
export { useHistory } from './use-history.js'
