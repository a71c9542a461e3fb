import type { ReactNode } from 'react'
import { PlaysetError, type Read } from '#core'
import { HEADLESS_GAME } from './play-game.js'
import { renderGame, type TestGame } from './render-game.js'
import { composeStory, storyNamesOf, type ComposedStory } from './story-format.js'
import { worldOptionsOf, type StoryOptions } from './story-options.js'
import { HeadlessContext } from './with-game.js'

/** What a story needs in Node that Storybook would otherwise supply. */
export interface RenderStoryOptions {
  /** The default export of `.storybook/preview`, where that holds decorators or parameters. */
  readonly preview?: object | undefined
  /** Reads assets, in place of the story's way. Default: as for `renderGame`. */
  readonly read?: Read | undefined
}

/** Renders a story without its scene to learn its options, which only its decorator knows. */
async function findOptions(Story: ComposedStory): Promise<StoryOptions> {
  let found: StoryOptions | undefined
  const captureOptions = (options: StoryOptions): boolean => {
    found = options
    return false
  }
  const probe = await renderGame(<Headless onOptions={captureOptions} Story={Story} />, { capacity: 1024 })
  await probe.unmount()
  if (found) return found
  const fix = 'Add it to the story or its file, or pass the `preview` that has it.'
  throw new PlaysetError('INVALID_STORY', `The story "${Story.storyName}" has no withGame() decorator. ${fix}`)
}

function Headless({
  onOptions,
  Story,
}: {
  onOptions: (options: StoryOptions) => boolean
  Story: ComposedStory
}): ReactNode {
  return (
    <HeadlessContext value={onOptions}>
      <Story />
    </HeadlessContext>
  )
}

async function run(Story: ComposedStory, read: Read | undefined): Promise<TestGame> {
  await Story.load()
  const options = await findOptions(Story)
  const { uses, onError } = options
  const gameOptions = { ...worldOptionsOf(options), uses, onError, read: read ?? options.read }
  const game = await renderGame(<Headless onOptions={() => true} Story={Story} />, gameOptions)
  async function unmount(): Promise<void> {
    await game.unmount()
    await Story.cleanUp?.()
  }
  try {
    await game.step(0)
    await Story.play?.({ [HEADLESS_GAME]: game })
  } catch (error) {
    await unmount()
    throw error
  }
  return { ...game, unmount }
}

/**
 * Mounts a story of a file (`import * as file`) as `renderGame` does, runs its `play`, and gives the game, to test
 * further and unmount. It needs neither Storybook nor a DOM.
 *
 * It follows args, mappings, parameters, globals, decorators, loaders, `beforeEach` and `afterEach`. The `hud` is left
 * out, and so are the DOM elements that decorators outside `withGame` return. A `play` has no `canvas` or `userEvent`.
 */
export function renderStory<File extends object>(
  file: File,
  name: Exclude<keyof File, 'default'> & string,
  options?: RenderStoryOptions,
): Promise<TestGame>
/**
 * The same, for a story from Storybook's `composeStories`, which suits stories that need addons or Storybook's hooks.
 * No decorator of such a story may render DOM.
 */
export function renderStory(
  story: { readonly storyName: string },
  options?: Pick<RenderStoryOptions, 'read'>,
): Promise<TestGame>
export async function renderStory(
  source: object,
  nameOrOptions?: string | RenderStoryOptions,
  options: RenderStoryOptions = {},
): Promise<TestGame> {
  if (typeof nameOrOptions === 'string') return run(composeStory(source, nameOrOptions, options.preview), options.read)
  if (typeof source === 'function' && 'load' in source) return run(source as ComposedStory, nameOrOptions?.read)
  const fix = "Give a story file and a name, as in renderStory(stories, 'Walking'), or a story from composeStories."
  throw new PlaysetError('INVALID_STORY', `renderStory cannot run this. ${fix}`)
}

/**
 * Declares a test, with your runner's `test`, for each story of a file that has a game. It runs the story's `play` and
 * then one tick, and fails if either throws or a file that they wait for does not load. Stories run as in
 * `renderStory`.
 */
export function testStories(
  file: object,
  test: (name: string, run: () => Promise<void>) => unknown,
  options: RenderStoryOptions = {},
): void {
  for (const name of storyNamesOf(file)) {
    const Story = composeStory(file, name, options.preview)
    if (Story.parameters.game === false) continue
    test(name, async () => {
      const game = await run(Story, options.read)
      try {
        await game.step()
        const [error] = game.world.assets.errors
        if (error) throw error
      } finally {
        await game.unmount()
      }
    })
  }
}
