export { renderGame } from './testing/render-game.js'
export type { RenderGameOptions, TestGame } from './testing/render-game.js'
