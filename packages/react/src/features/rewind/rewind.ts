import { useEffect, useState, type ReactNode } from 'react'
import { getHistory, PlaysetError, type HistoryOptions } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { Frame } from '../../bindings/index.js'
import { usePlace } from '../../bindings/world/place.js'
import { onFrame, useLatest } from '../../engine.js'
import { useHistory } from './use-history.js'

/** What makes the game go back, how fast, and how much of its past is kept. */
export interface RewindProps extends HistoryOptions {
  /** The action or control to hold. Default `'rewind'`. */
  readonly action?: string | undefined
  /** Seconds of the game undone in each real second. Default 2. */
  readonly speed?: number | undefined
  /** Shown while the game goes back. */
  readonly children?: ReactNode
}

/** Runs the game backwards while an action is held, and plays on from there. Put it in `<Game>`, or in its `hud`. */
export function Rewind({ action = 'rewind', speed = 2, seconds, megabytes, children }: RewindProps): ReactNode {
  const { world } = usePlace('<Rewind>')
  if (!(speed > 0 && speed < Infinity)) {
    throw new PlaysetError('INVALID_OPTION', `The "speed" of <Rewind> cannot be ${speed}. Give a number above 0.`)
  }
  useHistory({ seconds, megabytes })
  const [isRewinding, setRewinding] = useState(false)
  const latestSpeed = useLatest(speed)
  useEffect(() => rewindWhileHeld(world, action, latestSpeed, setRewinding), [world, action, latestSpeed])
  return isRewinding ? children : null
}

/** Asks for frames only while the action is held, so that an idle game can sleep. Gives a function that stops it. */
function rewindWhileHeld(
  world: WorldInternals,
  action: string,
  speed: { readonly current: number },
  show: (isRewinding: boolean) => void,
): () => void {
  const history = getHistory(world)
  const channel = world.inputHub.channel(action)
  channel.wasRead = true
  let wasHeld = channel.merged.held
  let stopFrames: (() => void) | undefined
  /** Where it has got to, in ticks and parts of one; `undefined` while the game runs forwards. */
  let position: number | undefined

  function noticePress(): void {
    const isPress = channel.merged.held && !wasHeld
    wasHeld = channel.merged.held
    if (isPress && !world.paused) stopFrames ??= onFrame(world, rewind)
  }

  function rewind({ dt }: Frame): void {
    // Whoever has paused or resumed the game meanwhile has the last word.
    if (!channel.merged.held || world.paused !== (position !== undefined)) return playOn()
    if (position === undefined) {
      position = world.tick
      world.paused = true
      show(true)
    }
    if (world.held) return
    position = Math.max(history.earliest, position - dt * speed.current * world.tickRate)
    if (Math.round(position) >= world.tick) return
    history.seek(position).catch((error: PlaysetError) => world.report(error))
  }

  function playOn(): void {
    stopFrames?.()
    stopFrames = undefined
    if (position === undefined) return
    position = undefined
    world.paused = false
    show(false)
  }

  const stopObserving = world.observe({ woke: noticePress })
  return () => {
    stopObserving()
    playOn()
  }
}
