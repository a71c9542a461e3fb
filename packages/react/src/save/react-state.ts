import { ViewInput, type WorldInternals } from '#core'
import { flushSync as flushScene, reconciler } from '@react-three/fiber'
import * as ReactDom from 'react-dom'
import { Sync } from '../world/react-sync.js'
import { unsupportedPeer } from '../world/unsupported-peer.js'

type DomInternals = Record<string, Record<string, Record<string, () => unknown> | undefined> | undefined>

/** What `flushSync` asks before it warns. react-dom has no public way to ask that logs no error. */
function isDomRendering(): boolean {
  const internals = (ReactDom as unknown as DomInternals)[
    '__DOM_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE'
  ]
  const ask = internals?.['d']?.['f']
  if (typeof ask !== 'function') throw unsupportedPeer('react-dom', 'tell when it is safe to save or restore')
  // There is no answer where react-dom/client is not loaded, as in a worker.
  return ask() === true
}

/** Commits what the world's changes call for. In a render or an effect, only another renderer can. */
export function flushWhatCan(world: WorldInternals): void {
  if (!world.loop.driver || reconciler.isAlreadyRendering()) return
  if (isDomRendering()) flushScene(() => {})
  else world.service(Sync).flush()
}

/** False in a render, in an effect, and in what a flush calls, such as `onDestroy`. */
export function canCommit(world: WorldInternals): boolean {
  if (reconciler.isAlreadyRendering() || isDomRendering()) return false
  if (!world.loop.driver) return true
  const sync = world.service(Sync)
  let hasFlushed = false
  const stop = sync.poll(() => (hasFlushed = true))
  sync.flush()
  stop()
  return hasFlushed
}

/** A canvas mounts its scene some time after the DOM around it. `undefined` once it has. */
export function whenSceneMounts(world: WorldInternals): Promise<void> | undefined {
  const sync = world.service(Sync)
  const hasMounted = (): boolean => sync.mounted.size > 0 || world.service(ViewInput).views !== undefined
  if (hasMounted()) return undefined
  return new Promise((resolve) => {
    const stop = sync.poll(() => {
      if (!hasMounted()) return
      stop()
      resolve()
    })
  })
}
