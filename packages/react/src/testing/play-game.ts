import { PlaysetError } from '#core'
import type { GameDriver } from './game-driver.js'
import type { StoryContext } from './story-options.js'
import type { Take } from './take.js'

export const STORY_ATTRIBUTE = 'data-playset-story'

/** For the box of each story on the page, a function that gives a run of it which is still at tick 0. */
export const freshTakes = /* @__PURE__ */ new WeakMap<Element, () => Take>()

/** One `play` may call another, which then goes on with the same game. */
const takesInPlay = /* @__PURE__ */ new WeakMap<object, Take>()

/** The key under which `renderStory` puts its game in a story's context. */
export const HEADLESS_GAME = 'playsetGame'

function takeFor(context: StoryContext): Take {
  const known = takesInPlay.get(context)
  if (known) return known
  const box = context.canvasElement?.querySelector?.(`[${STORY_ATTRIBUTE}]`)
  const take = box && freshTakes.get(box)?.()
  if (!take) {
    const fix = 'Give it the withGame() decorator, and in Node run it with renderStory or testStories.'
    throw new PlaysetError('INVALID_STORY', `The story "${context.name}" shows no game to play. ${fix}`)
  }
  takesInPlay.set(context, take)
  return take
}

/**
 * Makes a story's `play` function. `play` gets the game at tick 0, with its files loaded, and then Storybook's context.
 * Time passes only in `step` and `frame`, and afterwards the game is left paused.
 */
export function playGame<Context extends object>(
  play: (game: GameDriver, context: Context) => void | Promise<void>,
): (context: Context) => Promise<void> {
  async function playFunction(context: Context): Promise<void> {
    const headless = Reflect.get(context, HEADLESS_GAME) as GameDriver | undefined
    if (headless) await play(headless, context)
    else await takeFor(context).drive((game) => play(game, context))
  }
  return Object.assign(playFunction, { playsGame: true })
}

export function isGamePlay(play: unknown): boolean {
  return typeof play === 'function' && 'playsGame' in play
}
