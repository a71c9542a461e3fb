import { createContext, useContext } from 'react'
import { PlaysetError } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { EntityHandle } from '../entity/entity-handle.js'
import type { SceneScope } from './scene-scope.js'

/** Where in a game some JSX stands. One context holds it all, since each lookup counts when thousands mount. */
export interface Place {
  readonly world: WorldInternals
  /** The enclosing `<Entity>`, or the entity of the enclosing `<Each>`. */
  readonly entity: EntityHandle | undefined
  readonly scene: SceneScope | undefined
  /** Whether three.js elements can stand here. */
  readonly onStage: boolean
}

export const PlaceContext = /* @__PURE__ */ createContext<Place | undefined>(undefined)

/** `user` names the component or hook that asks, for the error. */
export function usePlace(user: string): Place {
  const place = useContext(PlaceContext)
  if (place) return place
  throw new PlaysetError('NO_WORLD', `${user} is outside any world. Put it inside <Game>, its hud, or <WorldProvider>.`)
}

export function useEntityHandle(user: string, advice: string = ''): EntityHandle {
  const handle = useContext(PlaceContext)?.entity
  if (handle) return handle
  throw new PlaysetError('NO_ENTITY', `${user} has no <Entity> around it. Render it inside one.${advice}`)
}

/**
 * Whether this JSX is in a game's scene, where three.js elements and fiber's hooks work. It is not in a HUD, a label or a
 * bare `<WorldProvider>`.
 */
export function useIsOnStage(): boolean {
  return useContext(PlaceContext)?.onStage ?? false
}
