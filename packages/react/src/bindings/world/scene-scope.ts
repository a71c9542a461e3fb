import { destroyScope, OpenScopes } from '#core/kernel/scene/scopes.js'
import type { WorldInternals } from '#core/kernel/world/world.js'

/** A hook that always spawns a replacement must not hang the page. */
const MAX_CLEARING_ROUNDS = 16

/** What one `<Scene>` owns in its world. */
export class SceneScope {
  #scope = 0

  constructor(
    private readonly world: WorldInternals,
    private readonly outer: SceneScope | undefined,
  ) {}

  /** Its number, or 0 while it is not open. */
  get scope(): number {
    return this.#scope
  }

  /** Opens it unless it is open, and gives its number. Its first entity does so ahead of the scene's own effect. */
  open(): number {
    if (this.#scope !== 0) return this.#scope
    // Effects run children first, and the inner scene has to end up on top.
    this.outer?.open()
    this.#scope = this.world.service(OpenScopes).add()
    this.world.scope = this.#scope
    this.world.observers.tell('sceneStarted')
    return this.#scope
  }

  close(): void {
    const { world } = this
    const scopes = world.service(OpenScopes)
    this.#destroyEntities()
    scopes.delete(this.#scope)
    world.scope = scopes.last
    this.#scope = 0
  }

  /** What their `onRemove` hooks spawn, such as debris, goes too. */
  #destroyEntities(): void {
    const { world } = this
    const { simulatedPool, presentationPool } = world.entities
    world.scope = this.#scope
    for (let round = 0, issued = -1; round < MAX_CLEARING_ROUNDS; round++) {
      if (issued === simulatedPool.last + presentationPool.last) return
      issued = simulatedPool.last + presentationPool.last
      destroyScope(world, this.#scope)
    }
  }
}
