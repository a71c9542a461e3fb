import { defineService, type Entity } from '../../engine.js'
import type { CurrentRigs } from './skeleton/rig.js'

interface Hooks {
  /** Called when an entity's `MeshRenderer` has begun to load a model. */
  onModel?: (entity: Entity) => void
  /** Set once the world has a `Part` or a pose modifier. */
  currentRigs?: () => CurrentRigs
  /** Set once the world has a `ModelNodes`. */
  nodeLists?: {
    load(entity: Entity): void
    unload(entity: Entity): void
    has(entity: Entity): boolean
  }
}

/** Lets `Part` and `ModelNodes` hear of models at once. `MeshRenderer` imports neither, so a game can leave them out. */
export const ModelHooks = /* @__PURE__ */ defineService('playset/ModelHooks', { create: (): Hooks => ({}) })
