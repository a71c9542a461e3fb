import { useInsertionEffect, useMemo, type ReactNode } from 'react'
import type { Resource } from '#core'
import { useLatest } from '../hooks/use-latest.js'
import { PlaceContext, usePlace } from './place.js'
import { SceneScope } from './scene-scope.js'

/** What a `<Scope>` owns. */
export interface ScopeProps {
  /** Resources that go back to their defaults when it unmounts. */
  readonly resets?: readonly Resource[] | undefined
  /** The entities, systems and three.js elements inside it. */
  readonly children?: ReactNode
}

/** What is spawned or scheduled while it is mounted ends with it. `<Scene>` is this, with preloading and a fallback. */
export function Scope({ resets, children }: ScopeProps): ReactNode {
  const place = usePlace('<Scope>')
  const inside = useMemo(() => ({ ...place, scene: new SceneScope(place.world, place.scene) }), [place])
  const latestResets = useLatest(resets)

  useInsertionEffect(() => {
    inside.scene.open()
    return () => {
      inside.scene.close()
      for (const resource of latestResets.current ?? []) inside.world.resetResource(resource)
    }
  }, [inside, latestResets])

  return <PlaceContext value={inside}>{children}</PlaceContext>
}
