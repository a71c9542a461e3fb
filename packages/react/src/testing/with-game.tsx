import { PlaysetError } from '#core'
import { createContext, useContext, type ComponentType, type ReactElement, type ReactNode } from 'react'
import { isGamePlay } from './play-game.js'
import type { StoryContext, StoryOptions } from './story-options.js'
import { StoryScene } from './story-scene.js'
import { StoryView } from './story-view.js'

/** Set by `renderStory`, which has a world of its own. It is told the options, and says whether to show the story. */
export const HeadlessContext = /* @__PURE__ */ createContext<((options: StoryOptions) => boolean) | undefined>(
  undefined,
)

const InsideContext = /* @__PURE__ */ createContext(false)

/**
 * A Storybook decorator that runs a story as the children of a game, with a camera, light, grid and buttons. A story
 * or a file changes the options in `parameters.game`, where `false` leaves the story as it is.
 */
export function withGame(options: StoryOptions = {}): (Story: ComponentType, context: StoryContext) => ReactElement {
  function decorate(Story: ComponentType, context: StoryContext): ReactElement {
    // The scene renders later, when a docs page may have given the same story other args for its second copy.
    const story = <Story {...(context as object)} />
    const changes = context.parameters?.game as StoryOptions | false | undefined
    if (changes === false) return story
    return (
      <StoryGame key={context.id} options={{ ...options, ...changes }} context={context}>
        {story}
      </StoryGame>
    )
  }
  return Object.assign(decorate, { gameOptions: options })
}

export function isWithGame(decorator: object): boolean {
  return 'gameOptions' in decorator
}

function StoryGame(props: { options: StoryOptions; context: StoryContext; children: ReactNode }): ReactNode {
  const { options, context, children } = props
  const showsHeadless = useContext(HeadlessContext)
  if (useContext(InsideContext)) {
    const fix = 'Keep the outer one, and give the other options in `parameters: { game: { ... } }`.'
    throw new PlaysetError('INVALID_STORY', `The story "${context.name}" has two withGame decorators. ${fix}`)
  }
  const scene = (
    <InsideContext value>
      <StoryScene options={options}>{children}</StoryScene>
    </InsideContext>
  )
  if (showsHeadless) return showsHeadless(options) ? scene : null

  const isInDocs = context.viewMode === 'docs'
  const windowHeight = context.parameters?.layout === 'fullscreen' ? '100vh' : 'calc(100vh - 2rem)'
  return (
    <StoryView
      name={context.name ?? 'Story'}
      options={options}
      height={options.height ?? (isInDocs ? 280 : windowHeight)}
      expectsPlay={!isInDocs && isGamePlay(context.playFunction)}
    >
      {scene}
    </StoryView>
  )
}
