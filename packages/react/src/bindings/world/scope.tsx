import { useInsertionEffect, useMemo, type ReactNode } from 'react'
import type { Resource } from '#core'
import { OpenScopes } from '#core/kernel/scene/scopes.js'
import { useLatest } from '../hooks/use-latest.js'
import { Order } from './jsx-order.js'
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
    const { world, entity, scene } = inside
    const scope = scene.open()
    const scopes = world.service(OpenScopes)
    const setRank = (rank: number): void => scopes.setRank(scope, rank)
    const leave = world
      .service(Order)
      .add({ ref: latestResets, inside: entity, group: scopes, isOuterFirst: true, setRank })
    return () => {
      leave()
      scene.close()
      for (const resource of latestResets.current ?? []) world.resetResource(resource)
    }
  }, [inside, latestResets])

  return <PlaceContext value={inside}>{children}</PlaceContext>
}
