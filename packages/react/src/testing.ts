export { renderGame } from './testing/render-game.js'
export type { PointAt, RenderGameOptions, TestGame } from './testing/render-game.js'
