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
import { runProviders, STORY_ATTRIBUTE } from './play-game.js'
import { StoryButtons } from './story-buttons.js'
import type { StoryOptions } from './story-options.js'
import { StoryRun } from './story-run.js'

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
  const [{ run, count }, setState] = useState(() => ({ run: new StoryRun(options, expectsPlay), count: 0 }))
  useInsertionEffect(() => () => queueMicrotask(() => run.world.dispose()), [run])

  function restart(forPlay: boolean): StoryRun {
    const next = new StoryRun(options, forPlay)
    setState({ run: next, count: count + 1 })
    return next
  }

  const box = useRef<HTMLDivElement>(null)
  const runForPlay = useLatest(() => (run.awaitsPlay ? run : restart(true)))
  useLayoutEffect(() => void runProviders.set(box.current!, () => runForPlay.current()), [runForPlay])

  return (
    <div ref={box} {...{ [STORY_ATTRIBUTE]: '' }} style={{ position: 'relative', height, minWidth: 240, background }}>
      <Embed
        key={count}
        world={run.world}
        alt={name}
        shadowIntensity={0}
        fallback={<Failure run={run} />}
        style={{ height: '100%' }}
        onError={run.report}
        {...{ actions, uses, shadows, hud }}
      >
        {children}
        <Mounted run={run} />
      </Embed>
      {buttons && <StoryButtons world={run.world} onRestart={() => restart(false)} />}
    </div>
  )
}

function Failure({ run }: { run: StoryRun }): ReactNode {
  const { lastError } = run
  useEffect(() => {
    if (lastError) run.noteFailed()
  }, [run, lastError])
  return (
    lastError && (
      <pre role="alert" style={MESSAGE}>
        {lastError.message}
      </pre>
    )
  )
}

function Mounted({ run }: { run: StoryRun }): null {
  useEffect(() => run.noteMounted(run.world.service(Frames).views[0]), [run])
  return null
}
