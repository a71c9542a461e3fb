import { useEffect, useInsertionEffect, useState, type ReactNode } from 'react'
import { getHistory, getInputChannel, keepHistory, PlaysetError, type HistoryOptions, type World } from '#core'
import type { Frame } from '../../bindings/index.js'
import { onFrame, useLatest, useWorldFor } from '../../engine.js'
import { Stops } from './rewind-stops.js'

/** What makes the game go back, how fast, and how much of its past is kept. */
export interface RewindProps extends HistoryOptions {
  /** The action or control to hold. Default `'rewind'`. */
  readonly action?: string | undefined
  /** Seconds of the game undone in each real second. Default 2. */
  readonly speed?: number | undefined
  /**
   * Makes it stop where this value last changed, and not where a `<Scene>` started. Give a count of restarts to let the
   * player go back into the level before.
   */
  readonly attempt?: number | string | undefined
  /** Shown while the game goes back. */
  readonly children?: ReactNode
}

/**
 * Runs the game backwards while an action is held, and plays on from there. Put it in `<Game>`, or in its `hud`.
 * `world.paused` is true while it goes back, and a press does nothing in a game that is paused already. It stops where
 * the latest `<Scene>` started or a save was loaded, and leaps over pauses, which are `Freeze`s with no `seconds`.
 *
 * The history starts with the first tick after mounting. After unmounting it lasts until the game is played on, so a pause
 * menu may take the tag's place.
 */
export function Rewind(props: RewindProps): ReactNode {
  const { action = 'rewind', speed = 2, seconds, megabytes, attempt, children } = props
  const world = useWorldFor('<Rewind>')
  if (!(speed > 0 && speed < Infinity)) {
    throw new PlaysetError('INVALID_OPTION', `The "speed" of <Rewind> cannot be ${speed}. Give a number above 0.`)
  }
  useInsertionEffect(() => world.service(Stops).setAttempt(attempt), [world, attempt])
  useEffect(() => {
    const { stop } = keepHistory(world, { seconds, megabytes })
    return () => stopAfterPause(world, stop)
  }, [world, seconds, megabytes])
  const [isRewinding, setRewinding] = useState(false)
  const latestSpeed = useLatest(speed)
  useEffect(() => rewindWhileHeld(world, action, latestSpeed, setRewinding), [world, action, latestSpeed])
  return isRewinding ? children : null
}

/** Calls `stop` after the next tick that is played. */
function stopAfterPause(world: World, stop: () => void): void {
  const history = getHistory(world)
  let ticks = 0
  function betweenTicks(): void {
    if (world.rerunning) return
    ticks++
    // It takes two ticks to tell that a pause has begun.
    const isPaused = history.ticksAgo(1) < world.tick - 1
    if (isPaused || ticks < 2) return
    stopObserving()
    stop()
  }
  const stopObserving = world.observe({ betweenTicks }, { name: 'playset/rewind-end' })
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
  /** The ticks that it has yet to go back, with a fraction. `undefined` while the game runs forwards. */
  let owed: number | undefined

  function noticePress(): void {
    const isHeld = channel.isHeldNow()
    const isPress = isHeld && !wasHeld
    wasHeld = isHeld
    if (isPress && !world.paused) stopFrames ??= onFrame(world, rewind)
  }

  function rewind({ dt }: Frame): void {
    // The game should be paused exactly while the rewind runs. If other code has changed that, the rewind gives way.
    const wasOverruled = world.paused !== (owed !== undefined)
    if (!channel.isHeldNow() || wasOverruled) return resume()
    if (owed === undefined) {
      owed = 0
      world.paused = true
      setRewinding(true)
    }
    if (world.held) return
    owed += dt * speed.current * world.tickRate
    let ticks = Math.round(owed)
    owed -= ticks
    const first = Math.max(history.earliest, world.service(Stops).latest)
    ticks = Math.min(ticks, world.tick - first)
    while (ticks > 0 && history.ticksAgo(ticks) < first) ticks--
    if (ticks > 0) history.seek(history.ticksAgo(ticks)).catch((error: PlaysetError) => world.report(error))
  }

  function resume(): void {
    stopFrames?.()
    stopFrames = undefined
    if (owed === undefined) return
    owed = undefined
    world.paused = false
    setRewinding(false)
  }

  const stopObserving = world.observe({ woke: noticePress }, { name: 'playset/rewind-action' })
  return () => {
    stopObserving()
    resume()
  }
}
