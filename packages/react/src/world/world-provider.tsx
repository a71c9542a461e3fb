import { internalsOf, setActions, type Definition, type World, WorldInternals, type WorldOptions } from '#core'
import { useInsertionEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { useLatest } from '../hooks/use-latest.js'
import { PlaceContext, type Place } from './place.js'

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

/** Gives a world to everything inside it, DOM and `<Canvas>` alike. A `<Stage>` in the canvas runs and draws it. */
export function WorldProvider({ children, ...props }: WorldProviderProps): ReactNode {
  // A new world holds nothing but memory, so a render that React drops leaks nothing.
  const [own] = useState<{ world?: World }>({})
  const world = internalsOf(props.world ?? (own.world ??= new WorldInternals({ ...props, onError: undefined })))
  useInsertionEffect(() => () => own.world?.dispose(), [own])

  const place = useMemo((): Place => ({ world, entity: undefined, scene: undefined, onStage: false }), [world])
  return (
    <PlaceContext value={place}>
      <Settings world={world} settings={props} />
      {children}
    </PlaceContext>
  )
}

/** A sibling ahead of the children, so that its effects come first: their first commit may already need `onError`. */
function Settings({ world, settings }: { world: WorldInternals; settings: WorldProviderProps }): null {
  const { world: given, uses, paused, actions } = settings
  const latest = useLatest(settings)

  useInsertionEffect(() => {
    const { handlers } = world.faults
    const handler: WorldOptions['onError'] = (error) => {
      if (latest.current.onError) latest.current.onError(error)
      else if (handlers.size === 1) console.error(error)
    }
    handlers.add(handler)
    return () => void handlers.delete(handler)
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
