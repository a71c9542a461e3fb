import { useState, type ReactNode } from 'react'
import { messageOf } from '#core'
import { Section } from '../section.js'
import { ReplayButtons } from './replay-buttons.js'
import type { Timeline } from './timeline.js'

interface TimelineProps {
  readonly timeline: Timeline
  /** Called when a control has changed the world or the timeline. */
  readonly onChange: () => void
}

/** Scrubs through the recent past, and records and opens replays. */
export function TimelineSection({ timeline, onChange }: TimelineProps): ReactNode {
  const { world, history } = timeline
  const [failure, setFailure] = useState<string>()
  const seconds = (ticks: number): string => `${(ticks / world.tickRate).toFixed(1)} s`
  const { earliest, latest } = history ?? { earliest: world.tick, latest: world.tick }
  const isInPast = world.tick < latest

  function attempt(action: () => unknown): void {
    setFailure(undefined)
    new Promise((resolve) => resolve(action())).catch((thrown) => setFailure(messageOf(thrown))).finally(onChange)
    onChange()
  }

  function setPaused(paused: boolean): void {
    attempt(() => {
      world.paused = paused
    })
  }

  function scrub(tick: number): Promise<void> | undefined {
    world.paused = true
    return history?.seek(tick)
  }

  return (
    <Section
      title="Timeline"
      note={history ? `${seconds(latest - earliest)} · ${(history.bytes / 1e6).toFixed(1)} MB` : 'off'}
      startsClosed={!history}
    >
      <div className="pi-buttons pi-toggles">
        <button type="button" aria-pressed={!!history} onClick={() => attempt(() => timeline.switchHistory(!history))}>
          Keep history
        </button>
        <button type="button" disabled={!isInPast} onClick={() => setPaused(false)}>
          Play from here
        </button>
      </div>
      {history && (
        <div className="pi-scrubber">
          <input
            type="range"
            aria-label="Tick"
            min={earliest}
            max={latest}
            value={world.tick}
            // The game pauses on the press, or the slider's range would keep moving under the pointer.
            onPointerDown={() => setPaused(true)}
            onChange={({ target }) => attempt(() => scrub(target.valueAsNumber))}
          />
          <small>{isInPast ? `−${seconds(latest - world.tick)}` : 'now'}</small>
        </div>
      )}
      <ReplayButtons timeline={timeline} attempt={attempt} />
      {failure && <p role="alert">{failure}</p>}
    </Section>
  )
}
