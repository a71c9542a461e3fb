import { defineService, type Entity } from '../../engine.js'

interface Hooks {
  /** Called when an entity's `MeshRenderer` has begun to load a model. */
  onModel?: (entity: Entity) => void
}

/** Lets `Part` hear of models at once. `MeshRenderer` does not import it, so a game with no parts leaves it out. */
export const ModelHooks = /* @__PURE__ */ defineService('playset/ModelHooks', { create: (): Hooks => ({}) })
