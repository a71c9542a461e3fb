// The test kit. `renderGame` mounts a game on a fiber root that has no renderer, and `withGame` shows one as a story.
// Tests and stories play their games through the same `GameDriver`.

export { argsOf, argTypesOf } from './testing/arg-types.js'
export type { ArgType } from './testing/arg-types.js'
export { checkDeterminism } from './testing/check-determinism.js'
export type { DeterminismOptions } from './testing/check-determinism.js'
export { checkSave } from './testing/check-save.js'
export type { CheckSaveOptions } from './testing/check-save.js'
export type { GameDriver, PointAt, PointerMove } from './testing/game-driver.js'
export { playGame } from './testing/play-game.js'
export { renderGame } from './testing/render-game.js'
export type { RenderGameOptions, TestGame } from './testing/render-game.js'
export { renderStory, testStories } from './testing/render-story.js'
export type { RenderStoryOptions } from './testing/render-story.js'
export type { StoryCamera, StoryOptions } from './testing/story-options.js'
export { withGame } from './testing/with-game.js'
export type { MousePlace } from './testing/test-mouse.js'
