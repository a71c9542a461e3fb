import {
  useEffect,
  useInsertionEffect,
  useLayoutEffect,
  useRef,
  useState,
  type CSSProperties,
  type ReactNode,
} from 'react'
import { Embed } from '../hosts/embed/embed.js'
import { useLatest } from '../bindings/hooks/use-latest.js'
import { Frames } from '../render/view/frames.js'
import { freshTakes, STORY_ATTRIBUTE } from './play-game.js'
import { StoryButtons } from './story-buttons.js'
import type { StoryOptions } from './story-options.js'
import { Take } from './take.js'

interface StoryViewProps {
  readonly name: string
  readonly options: StoryOptions
  readonly height: number | string
  readonly expectsPlay: boolean
  readonly children: ReactNode
}

const MESSAGE: CSSProperties = { margin: 16, color: '#ffb4a8', whiteSpace: 'pre-wrap' }
const BACKGROUND = 'radial-gradient(circle at 50% 35%, #30374b, #1a1e2a)'

/** A story's game on a page. It is an `<Embed>`, so that a docs page of any length needs one WebGL context. */
export function StoryView({ name, options, height, expectsPlay, children }: StoryViewProps): ReactNode {
  const { actions, uses, shadows, hud, buttons = true, background = BACKGROUND } = options
  const [{ take, count }, setRun] = useState(() => ({ take: new Take(options, expectsPlay), count: 0 }))
  useInsertionEffect(() => () => queueMicrotask(() => take.world.dispose()), [take])

  function restart(forPlay: boolean): Take {
    const next = new Take(options, forPlay)
    setRun({ take: next, count: count + 1 })
    return next
  }

  const box = useRef<HTMLDivElement>(null)
  const freshTake = useLatest(() => (take.isFresh ? take : restart(true)))
  useLayoutEffect(() => void freshTakes.set(box.current!, () => freshTake.current()), [freshTake])

  return (
    <div ref={box} {...{ [STORY_ATTRIBUTE]: '' }} style={{ position: 'relative', height, minWidth: 240, background }}>
      <Embed
        key={count}
        world={take.world}
        alt={name}
        fallback={<Failure take={take} />}
        style={{ height: '100%' }}
        onError={take.report}
        {...{ actions, uses, shadows, hud }}
      >
        {children}
        <Mounted take={take} />
      </Embed>
      {buttons && <StoryButtons world={take.world} onRestart={() => restart(false)} />}
    </div>
  )
}

function Failure({ take }: { take: Take }): ReactNode {
  const { lastError } = take
  useEffect(() => {
    if (lastError) take.noteFailed()
  }, [take, lastError])
  return (
    lastError && (
      <pre role="alert" style={MESSAGE}>
        {lastError.message}
      </pre>
    )
  )
}

function Mounted({ take }: { take: Take }): null {
  useEffect(() => take.noteMounted(take.world.service(Frames).views[0]), [take])
  return null
}
