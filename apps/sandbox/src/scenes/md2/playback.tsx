import { Animator, useClips, useComponent, useWorld } from 'playset'
import { useState, type ReactNode } from 'react'
import { Choices } from './choices.js'

// These controls keep no copy of the Animator: they show its fields, and write to them.

interface Props {
  /** The name of an entity with an `Animator`. */
  readonly target: string
}

export function ClipList({ target }: Props): ReactNode {
  const world = useWorld()
  const clips = useClips(target)
  const playing = useComponent(target, Animator, ({ clip }) => clip)
  const play = (clip: string): void => void Object.assign(world.get(world.find(target)!, Animator), { clip, time: 0 })
  return <Choices legend="Clip" options={clips} chosen={playing || clips[0]} nameOf={String} onChoose={play} />
}

/** In seconds. The very end of a loop is its start, so the scrubber stops this far short of it. */
const LAST_MOMENT = 0.001

export function Transport({ target }: Props): ReactNode {
  const world = useWorld()
  const animator = useComponent(target, Animator)
  const [speed, setSpeed] = useState(1)
  if (!animator) return null
  const { time, duration, loop, finished } = animator
  const isPlaying = animator.speed !== 0 && !finished
  const write = (values: Partial<typeof animator>): void =>
    void Object.assign(world.get(world.find(target)!, Animator), values)

  function changeSpeed(next: number): void {
    setSpeed(next)
    if (animator?.speed !== 0) write({ speed: next })
  }

  return (
    <div className="transport">
      <button onClick={() => write(isPlaying ? { speed: 0 } : { speed, time: finished ? 0 : time })}>
        {isPlaying ? 'Pause' : 'Play'}
      </button>
      <label className="scrubber">
        <input
          type="range"
          aria-label="Time"
          max={duration}
          step={0.01}
          value={time}
          // Not onChange: the slider rounds `time` to its step, which React would take for a further change.
          onInput={({ currentTarget: slider }) =>
            write({ speed: 0, time: Math.min(slider.valueAsNumber, duration - LAST_MOMENT) })
          }
        />
        <span role="timer">
          {time.toFixed(2)} / {duration.toFixed(2)} s
        </span>
      </label>
      <label>
        Speed
        <input
          type="range"
          min={0.1}
          max={3}
          step={0.1}
          value={speed}
          onChange={({ target: slider }) => changeSpeed(slider.valueAsNumber)}
        />
        {speed.toFixed(1)}×
      </label>
      <label>
        <input type="checkbox" checked={loop} onChange={() => write({ loop: !loop })} />
        Loop
      </label>
    </div>
  )
}
