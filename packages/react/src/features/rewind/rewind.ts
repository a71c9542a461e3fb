import { useEffect, useState, type ReactNode } from 'react'
import { getHistory, getInputChannel, PlaysetError, type HistoryOptions, type World } from '#core'
import type { Frame } from '../../bindings/index.js'
import { onFrame, useLatest, useWorldFor } from '../../engine.js'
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

/**
 * Runs the game backwards while an action is held, and plays on from there. Put it in `<Game>`, or in its `hud`.
 * `world.paused` is true while it goes back, and a press does nothing in a game that is paused already. The history
 * starts with the first tick after mounting, and ends with unmounting.
 */
export function Rewind({ action = 'rewind', speed = 2, seconds, megabytes, children }: RewindProps): ReactNode {
  const world = useWorldFor('<Rewind>')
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
  world: World,
  action: string,
  speed: { readonly current: number },
  setRewinding: (isRewinding: boolean) => void,
): () => void {
  const history = getHistory(world)
  const channel = getInputChannel(world, action)
  let wasHeld = channel.isHeldNow()
  let stopFrames: (() => void) | undefined
  /** The tick that the rewind has reached, with a fraction. `undefined` while the game runs forwards. */
  let position: number | undefined

  function noticePress(): void {
    const isHeld = channel.isHeldNow()
    const isPress = isHeld && !wasHeld
    wasHeld = isHeld
    if (isPress && !world.paused) stopFrames ??= onFrame(world, rewind)
  }

  function rewind({ dt }: Frame): void {
    // The game should be paused exactly while the rewind runs. If other code has changed that, the rewind gives way.
    const wasOverruled = world.paused !== (position !== undefined)
    if (!channel.isHeldNow() || wasOverruled) return resume()
    if (position === undefined) {
      position = world.tick
      world.paused = true
      setRewinding(true)
    }
    if (world.held) return
    position = Math.max(history.earliest, position - dt * speed.current * world.tickRate)
    if (Math.round(position) >= world.tick) return
    history.seek(position).catch((error: PlaysetError) => world.report(error))
  }

  function resume(): void {
    stopFrames?.()
    stopFrames = undefined
    if (position === undefined) return
    position = undefined
    world.paused = false
    setRewinding(false)
  }

  const stopObserving = world.observe({ woke: noticePress }, { name: 'playset/rewind-action' })
  return () => {
    stopObserving()
    resume()
  }
}
