import { Suspense, useInsertionEffect, type ReactNode } from 'react'
import type { Resource, World } from '#core'
import { Scope, useLatest, useWorldFor } from '../../engine.js'
import { usePreload } from './use-preload.js'

/** What shows the change from one scene to another. `sceneTransition` makes one. Both methods are called within React's commit. */
export interface SceneTransition {
  /** The scene has mounted, and its files may still be loading. */
  enter(world: World): void
  /** The scene is about to unmount, and all that it draws is still there. */
  leave(world: World): void
}

/** What a level waits for, and what it resets. */
export interface SceneProps {
  /**
   * URLs to load before the scene mounts, and to keep loaded while it is. No tick runs meanwhile. A failure reaches
   * `onError`, and the level starts all the same. OBJ, glTF and MD2 models are parsed, with the files that they name. Any
   * other file, such as one for a `defineAsset` of your own, is only fetched: its `load` runs when something first asks for
   * it, and `read` then gives these bytes. List the files that it names too.
   */
  readonly preload?: readonly string[] | undefined
  /** Scene JSX, shown while it preloads or a child suspends. */
  readonly fallback?: ReactNode
  /** Resources that go back to their defaults when the scene unmounts. The others keep their values. */
  readonly resets?: readonly Resource[] | undefined
  /** From `sceneTransition`: covers the picture as the scene comes and goes, and until its files can be seen. */
  readonly transition?: SceneTransition | undefined
  /** The level: entities, systems and any three.js elements. */
  readonly children?: ReactNode
}

/**
 * Owns a level. What `world.spawn` makes while it is mounted ends with it, as do the delayed events, timers, sequences
 * and tweens of resources that start meanwhile, so a new `key` is a clean restart in the same canvas. Of several scenes,
 * the last or innermost in the JSX gets them, whenever each was mounted.
 */
export function Scene({ preload, fallback, resets, transition, children }: SceneProps): ReactNode {
  const world = useWorldFor('<Scene>')
  const latestTransition = useLatest(transition)
  useInsertionEffect(() => {
    latestTransition.current?.enter(world)
    return () => latestTransition.current?.leave(world)
  }, [world, latestTransition])
  const isReady = usePreload(world, preload)
  return <Scope resets={resets}>{isReady ? <Suspense fallback={fallback}>{children}</Suspense> : fallback}</Scope>
}
