import { defineService, type WorldInternals } from '#core'

/** The scopes of the mounted scenes, oldest first. What is spawned belongs to the last. */
const OpenScopes = /* @__PURE__ */ defineService('playset/Scenes', {
  create: () => ({ open: [] as number[], lastIssued: 0 }),
})

/** What one `<Scene>` owns in its world. */
export class SceneScope {
  #scope = 0

  constructor(
    private readonly world: WorldInternals,
    private readonly outer: SceneScope | undefined,
  ) {}

  open(): void {
    if (this.#scope !== 0) return
    // Effects run children first, and the inner scene has to end up on top.
    this.outer?.open()
    const scopes = this.world.service(OpenScopes)
    scopes.open.push((this.world.scope = this.#scope = ++scopes.lastIssued))
  }

  close(): void {
    const { world } = this
    const scopes = world.service(OpenScopes)
    world.destroyScope(this.#scope)
    world.eventLog.cancelDelayed(this.#scope)
    scopes.open = scopes.open.filter((scope) => scope !== this.#scope)
    world.scope = scopes.open.at(-1) ?? 0
    this.#scope = 0
  }
}
