import { useCallback, useInsertionEffect, useRef, useState } from 'react'
import { messageOf, PlaysetError } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { useLatest } from '../../bindings/hooks/use-latest.js'
import { noWebGLError } from '../game/webgl-support.js'

interface Failure {
  readonly hasFailed: boolean
  /** Stops the view for something thrown while it rendered or drew. */
  readonly onThrow: (thrown: unknown) => void
  /** Stops the view for want of WebGL. */
  readonly onRefused: () => void
}

/** Whether a view has stopped for good. The first cause is reported, to this view alone even if its world is shared. */
export function useFailure(world: WorldInternals, onError: ((error: PlaysetError) => void) | undefined): Failure {
  const [hasFailed, setHasFailed] = useState(false)
  const wasReported = useRef(false)
  const latestOnError = useLatest(onError)

  const fail = useCallback(
    (error: PlaysetError) => {
      if (wasReported.current) return
      wasReported.current = true
      setHasFailed(true)
      ;(latestOnError.current ?? console.error)(error)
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

  const onRefused = useCallback(() => fail(noWebGLError()), [fail])

  useInsertionEffect(() => {
    const { handlers } = world.faults
    // Put off, as a listener may throw in the middle of a commit.
    const notice = ({ code }: PlaysetError): void => {
      if (code === 'SYSTEM_FAILED') queueMicrotask(() => setHasFailed(true))
    }
    handlers.add(notice)
    return () => void handlers.delete(notice)
  }, [world])

  return { hasFailed, onThrow, onRefused }
}
