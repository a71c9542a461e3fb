import type { Resource } from '#core'
import { Suspense, useInsertionEffect, useMemo, type ReactNode } from 'react'
import { useLatest } from '../hooks/use-latest.js'
import { PlaceContext, usePlace } from '../world/place.js'
import { SceneScope } from './scene-scope.js'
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
  const place = usePlace('<Scene>')
  const inside = useMemo(() => ({ ...place, scene: new SceneScope(place.world, place.scene) }), [place])
  const latestResets = useLatest(resets)
  useInsertionEffect(() => {
    inside.scene.open()
    return () => {
      inside.scene.close()
      for (const resource of latestResets.current ?? []) inside.world.resetResource(resource)
    }
  }, [inside, latestResets])
  const isReady = usePreload(place.world, preload)
  return (
    <PlaceContext value={inside}>
      {isReady ? <Suspense fallback={fallback}>{children}</Suspense> : fallback}
    </PlaceContext>
  )
}
