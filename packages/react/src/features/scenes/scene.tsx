import { Suspense, type ReactNode } from 'react'
import type { Resource } from '#core'
import { Scope, useWorldFor } from '../../engine.js'
import { usePreload } from './use-preload.js'

/** What a level waits for, and what it resets. */
export interface SceneProps {
  /** URLs to load before the scene mounts, and to keep loaded while it is. No tick runs meanwhile. */
  readonly preload?: readonly string[] | undefined
  /** Scene JSX, shown while it preloads or a child suspends. */
  readonly fallback?: ReactNode
  /** Resources that go back to their defaults when the scene unmounts. */
  readonly resets?: readonly Resource[] | undefined
  /** The level: entities, systems and any three.js elements. */
  readonly children?: ReactNode
}

/** Owns a level: what is spawned or scheduled while it is mounted ends with it, so a new `key` is a clean restart. */
export function Scene({ preload, fallback, resets, children }: SceneProps): ReactNode {
  const isReady = usePreload(useWorldFor('<Scene>'), preload)
  return <Scope resets={resets}>{isReady ? <Suspense fallback={fallback}>{children}</Suspense> : fallback}</Scope>
}
