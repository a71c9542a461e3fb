import { useMemo, useState, type ReactNode } from 'react'
import { f32, messageOf, type World } from '#core'
import type { LiveField } from './field-binding.js'
import { Fields } from './fields.js'

interface TimeProps {
  readonly world: World
  /** Called when a button has changed the world. */
  readonly onChange: () => void
}

/** Pause, single step and time scale. */
export function TimeControls({ world, onChange }: TimeProps): ReactNode {
  const [failure, setFailure] = useState<string>()
  const fields = useMemo(() => [timeScaleField(world)], [world])

  function run(paused: boolean, ticks: number): void {
    setFailure(undefined)
    world.paused = paused
    try {
      if (ticks > 0) world.step(ticks)
    } catch (thrown) {
      setFailure(messageOf(thrown))
    }
    onChange()
  }

  return (
    <div className="pi-time">
      <div className="pi-buttons">
        <button type="button" data-on={world.paused} onClick={() => run(!world.paused, 0)}>
          {world.paused ? 'Resume' : 'Pause'}
        </button>
        <button type="button" onClick={() => run(true, 1)}>
          Step
        </button>
        <small>tick {world.tick}</small>
      </div>
      {failure && <p role="alert">{failure}</p>}
      <Fields world={world} namespace="time" fields={fields} />
    </div>
  )
}

function timeScaleField(world: World): LiveField {
  return {
    name: 'time scale',
    field: f32(1),
    hint: { min: 0, max: 4, step: 0.05 },
    read: () => world.timeScale,
    write: (scale) => {
      world.timeScale = scale as number
    },
  }
}
