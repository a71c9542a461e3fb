import { Suspense, type ReactNode } from 'react'
import type { Resource } from '#core'
import { Scope, useWorldFor } from '../../engine.js'
import { usePreload } from './use-preload.js'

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
  /** The level: entities, systems and any three.js elements. */
  readonly children?: ReactNode
}

/**
 * Owns a level. What `world.spawn` makes while it is mounted ends with it, as do the delayed events, timers, sequences
 * and tweens of resources that start meanwhile, so a new `key` is a clean restart in the same canvas. Of several scenes,
 * the last or innermost in the JSX gets them, whenever each was mounted.
 */
export function Scene({ preload, fallback, resets, children }: SceneProps): ReactNode {
  const isReady = usePreload(useWorldFor('<Scene>'), preload)
  return <Scope resets={resets}>{isReady ? <Suspense fallback={fallback}>{children}</Suspense> : fallback}</Scope>
}
