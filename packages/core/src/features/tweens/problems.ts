import { defineService, isDevelopment, type Entity, type PlaysetError, type Target, type World } from '../../engine.js'

/** Tells of each thing that is wrong with a world's tweens once, however many of them share it. */
class ProblemLog {
  readonly #told = new Set<string>()

  constructor(private readonly world: World) {}

  report(key: string, error: PlaysetError): void {
    if (this.#isNew(key)) this.world.report(error)
  }

  /** Only in development. */
  warn(key: string, message: string): void {
    if (isDevelopment() && this.#isNew(key)) console.warn(`Playset: ${message}`)
  }

  /** The entity that a target means. One that has gone is normal in a game, but a name may also be mistyped. */
  resolve(target: Target): Entity | undefined {
    const entity = this.world.resolve(target)
    if (entity === undefined && typeof target === 'string') {
      this.warn(`"${target}"`, `no entity is named "${target}", so a tween or a step for it does nothing.`)
    }
    return entity
  }

  #isNew(key: string): boolean {
    const { size } = this.#told
    return this.#told.add(key).size > size
  }
}

export const Problems = /* @__PURE__ */ defineService('playset/TweenProblems', {
  create: (world) => new ProblemLog(world),
})
