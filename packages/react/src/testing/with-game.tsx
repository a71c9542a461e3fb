import { PlaysetError } from '#core'
import { createContext, useContext, type ComponentType, type ReactElement, type ReactNode } from 'react'
import { isGamePlay } from './play-game.js'
import type { StoryContext, StoryOptions } from './story-options.js'
import { StoryScene } from './story-scene.js'
import { StoryView } from './story-view.js'

/**
 * `renderStory`, which makes its own world, provides this function. It gets the story's options, and returns whether to
 * render the scene.
 */
export const HeadlessContext = /* @__PURE__ */ createContext<((options: StoryOptions) => boolean) | undefined>(
  undefined,
)

const InsideContext = /* @__PURE__ */ createContext(false)

/**
 * A Storybook decorator that runs a story as the children of a game, with a camera, light, grid and buttons. A story
 * or a file changes the options in `parameters.game`, where `false` leaves the story as plain DOM.
 *
 * Use one, in the preview, a file or a story. Decorators inside it are in the scene, and those outside are on the page.
 * Changed args are props: they apply at once, and the world goes on. The view is an `<Embed>`, so a click gives it the
 * keys and the wheel, and all the stories of a docs page share one WebGL context.
 */
export function withGame(options: StoryOptions = {}): (Story: ComponentType, context: StoryContext) => ReactElement {
  function decorate(Story: ComponentType, context: StoryContext): ReactElement {
    // The context is passed as props because the scene renders later. By then a docs page may have given other args to
    // a second copy of the story.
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
