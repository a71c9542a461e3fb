import { PlaysetError } from '#core'
import type { GameDriver } from './game-driver.js'
import type { StoryContext } from './story-options.js'
import type { StoryRun } from './story-run.js'

export const STORY_ATTRIBUTE = 'data-playset-story'

/** For the element of each story on the page, a function that returns a run of the story that is still at tick 0. */
export const runProviders = /* @__PURE__ */ new WeakMap<Element, () => StoryRun>()

/** The run that each story context plays. A `play` that another `play` calls continues with the same game. */
const runsByContext = /* @__PURE__ */ new WeakMap<object, StoryRun>()

/** The key under which `renderStory` puts its game in a story's context. */
export const HEADLESS_GAME = 'playsetGame'

function storyRunFor(context: StoryContext): StoryRun {
  const known = runsByContext.get(context)
  if (known) return known
  const box = context.canvasElement?.querySelector?.(`[${STORY_ATTRIBUTE}]`)
  const run = box && runProviders.get(box)?.()
  if (!run) {
    const fix = 'Give it the withGame() decorator, and in Node run it with renderStory or testStories.'
    throw new PlaysetError('INVALID_STORY', `The story "${context.name}" shows no game to play. ${fix}`)
  }
  runsByContext.set(context, run)
  return run
}

/**
 * Makes a story's `play` function. `play` gets the game at tick 0, with the files that hold the clock loaded, and then
 * Storybook's context.
 *
 * Time passes only in `step` and `frame`, whatever the real clock does, and afterwards the game is left paused. What
 * game code throws fails the story. On a page, fiber's `useFrame` follows the real frames, so keep game logic out of
 * it.
 */
export function playGame<Context extends object>(
  play: (game: GameDriver, context: Context) => void | Promise<void>,
): (context: Context) => Promise<void> {
  async function playFunction(context: Context): Promise<void> {
    const headless = Reflect.get(context, HEADLESS_GAME) as GameDriver | undefined
    if (headless) await play(headless, context)
    else await storyRunFor(context).play((game) => play(game, context))
  }
  return Object.assign(playFunction, { playsGame: true })
}

export function isGamePlay(play: unknown): boolean {
  return typeof play === 'function' && 'playsGame' in play
}
