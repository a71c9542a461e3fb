import { useCallback, useEffect, useInsertionEffect, useMemo, useSyncExternalStore } from 'react'
import type { PlaysetError } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { usePlace } from '../world/place.js'
import { Sync } from '../world/react-sync.js'

/** The downloads that have failed, and what the player can do about them. */
export interface FailedDownloads {
  /** Each names its file and the cause. The list empties on `retry` and `skip`. */
  readonly errors: readonly PlaysetError[]
  /** Whether `retry` has to reload the page, because the game has gone on without a missing file or chunk of code. */
  readonly needsReload: boolean
  /** Downloads them again. */
  readonly retry: () => void
  /** Plays on without them. */
  readonly skip: () => void
}

/**
 * For a notice of failed downloads, in place of the one that `<Game>` shows, or beside a `<Stage>`. While it is mounted, a
 * download that the connection or a busy server interrupted reaches `onError`, but counts as still loading until `retry`
 * or `skip`. So a level that needs the file waits, and then plays as if nothing had failed. A browser that comes back
 * online retries by itself.
 *
 * With a `read` of your own, a `TypeError` counts as an interruption, since that is what `fetch` rejects with.
 */
export function useFailedDownloads(): FailedDownloads {
  return useFailedDownloadsOf(usePlace('useFailedDownloads').world, true)
}

/** Without `listsMissing`, it gives only the downloads that wait for a retry. */
export function useFailedDownloadsOf(world: WorldInternals, listsMissing: boolean): FailedDownloads {
  const { files } = world
  useInsertionEffect(() => files.offerRetry(), [files])
  useEffect(() => {
    const retry = (): void => files.retry()
    globalThis.addEventListener?.('online', retry)
    return () => globalThis.removeEventListener?.('online', retry)
  }, [files])

  // Every game has this hook. `useWorldValue` would have it compare all the columns that systems use, in every tick.
  const subscribe = useCallback(
    (notify: () => void) => {
      const sync = world.service(Sync)
      let seen = world.files.failedDownloads
      return sync.poll(() => {
        if (seen !== world.files.failedDownloads) sync.defer(notify)
        seen = world.files.failedDownloads
      })
    },
    [world],
  )
  const read = (): typeof files.failedDownloads => files.failedDownloads
  const all = useSyncExternalStore(subscribe, read, read)
  return useMemo(() => {
    const waiting = all.filter(({ isWaiting }) => isWaiting)
    // Those that wait come first, since retrying them loses nothing.
    const needsReload = listsMissing && waiting.length === 0 && all.length > 0
    return {
      errors: (needsReload ? all : waiting).map(({ error }) => error),
      needsReload,
      retry: () => (needsReload ? globalThis.location?.reload() : files.retry()),
      skip: () => files.skip(),
    }
  }, [files, all, listsMissing])
}
