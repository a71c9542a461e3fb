import { useCallback, useInsertionEffect, useRef, useState } from 'react'
import { messageOf, PlaysetError } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { useLatest } from '../../bindings/hooks/use-latest.js'
import { noWebGLError } from '../game/webgl-support.js'

interface Failure {
  readonly hasFailed: boolean
  /** Stops the embed because something was thrown while it rendered or drew. */
  readonly onThrow: (thrown: unknown) => void
  /** Stops the embed because there is no WebGL. */
  readonly onNoWebGL: () => void
}

/** Whether an embed has stopped for good. The first cause is reported, to this embed alone even if its world is shared. */
export function useFailure(world: WorldInternals, onError: ((error: PlaysetError) => void) | undefined): Failure {
  const [hasFailed, setHasFailed] = useState(false)
  const wasReported = useRef(false)
  const latestOnError = useLatest(onError)

  const fail = useCallback(
    (error: PlaysetError) => {
      if (wasReported.current) return
      wasReported.current = true
      setHasFailed(true)
      const report = latestOnError.current ?? console.error
      report(error)
    },
    [latestOnError],
  )

  const onThrow = useCallback(
    (cause: unknown) => {
      const message = `An <Embed> could not be drawn, so its fallback is shown: ${messageOf(cause)}\nFix it, then give the <Embed> a new key.`
      fail(cause instanceof PlaysetError ? cause : new PlaysetError('RENDER_FAILED', message, { cause }))
    },
    [fail],
  )

  const onNoWebGL = useCallback(() => fail(noWebGLError()), [fail])

  useInsertionEffect(() => {
    const { handlers } = world.faults
    // The state is set in a microtask, because a game's listener may throw in the middle of a React commit.
    const notice = ({ code }: PlaysetError): void => {
      if (code === 'SYSTEM_FAILED') queueMicrotask(() => setHasFailed(true))
    }
    handlers.add(notice)
    return () => {
      handlers.delete(notice)
    }
  }, [world])

  return { hasFailed, onThrow, onNoWebGL }
}
