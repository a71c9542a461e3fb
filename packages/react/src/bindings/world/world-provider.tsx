import { useInsertionEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { createWorld, type Definition, type World, type WorldOptions } from '#core'
import { setActions } from '#core/kernel/input/devices.js'
import { internalsOf, type WorldInternals } from '#core/kernel/world/world.js'
import { useLatest } from '../hooks/use-latest.js'
import { PlaceContext, type Place } from './place.js'
import { Sync } from './react-sync.js'
import { TreeRoot } from './tree-roots.js'

/** `createWorld`'s options, of which `actions` and `onError` follow changes and the rest are read once. */
export interface WorldProviderProps extends WorldOptions {
  /** A world made outside, used in place of a new one. Whoever made it disposes of it. */
  readonly world?: World | undefined
  /** Definitions to make known before their first use, as `world.use` does. */
  readonly uses?: readonly Definition[] | undefined
  /** Written to `world.paused` when it changes. */
  readonly paused?: boolean | undefined
  /** All that uses the world: DOM, and the `<Canvas>` that holds its `<Stage>`. */
  readonly children?: ReactNode
}

/**
 * Gives a world to everything inside it, DOM and `<Canvas>` alike. A `<Stage>` in the canvas runs and draws it.
 *
 * React commits before the next tick, however ticks are run, when a hook inside the scene reads what changed or a tick
 * sets state there. State from above the canvas reaches the scene later, so keep game state in the world.
 */
export function WorldProvider({ children, ...props }: WorldProviderProps): ReactNode {
  // A new world holds nothing but memory, so a render that React drops leaks nothing.
  const [own] = useState<{ world?: World }>({})
  const world = internalsOf(props.world ?? (own.world ??= createWorld({ ...props, onError: undefined })))
  // Already in render, since a child may restore a save before its first effect.
  world.service(Sync).isProvided = true
  useInsertionEffect(() => () => own.world?.dispose(), [own])

  const place = useMemo((): Place => ({ world, entity: undefined, scene: undefined, onStage: false }), [world])
  return (
    <PlaceContext value={place}>
      <Settings world={world} settings={props} />
      <TreeRoot world={world} kind="page">
        {children}
      </TreeRoot>
    </PlaceContext>
  )
}

/** A sibling ahead of the children, so that its effects come first: their first commit may already need `onError`. */
function Settings({ world, settings }: { world: WorldInternals; settings: WorldProviderProps }): null {
  const { world: given, uses, paused, actions } = settings
  const latest = useLatest(settings)

  useInsertionEffect(() => {
    const sync = world.service(Sync)
    sync.isProvided = true
    return () => {
      sync.isProvided = false
    }
  }, [world])

  useInsertionEffect(() => {
    const { handlers } = world.faults
    const handler: WorldOptions['onError'] = (error) => {
      if (latest.current.onError) latest.current.onError(error)
      else if (handlers.size === 1) console.error(error)
    }
    handlers.add(handler)
    return () => {
      handlers.delete(handler)
    }
  }, [world, latest])

  useInsertionEffect(() => {
    if (actions || !given) setActions(world.inputHub, actions)
    if (uses) world.use(...uses)
  })

  const wasPaused = useRef<boolean>(undefined)
  useInsertionEffect(() => {
    if (paused !== undefined || wasPaused.current) world.paused = paused ?? false
    wasPaused.current = paused
  }, [world, paused])

  return null
}
