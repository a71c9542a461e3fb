import type { Entity } from '../ecs/entities.js'
import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import type { EntityWorld } from '../world/entity-world.js'

export type ErrorHandler = (error: PlaysetError) => void

/** Gathers what game code throws, so that a tick always ends whole, and hands it to the error handlers. */
export class Faults {
  readonly handlers = new Set<ErrorHandler>()
  /** Above 0 while a change to the world is half done. Errors are then kept until it is complete. */
  postponed = 0
  /** While it is set, says which reports to drop because they have been made before. */
  isRepeat: ((error: PlaysetError) => boolean) | undefined
  #pending: PlaysetError[] = []
  #blamed: { thrown: unknown; entity: Entity } | undefined

  constructor(private readonly world: EntityWorld) {}

  get any(): boolean {
    return this.#pending.length > 0
  }

  /** Notes the entity that was being visited. The innermost visit counts. */
  blame(thrown: unknown, entity: Entity): void {
    if (!this.#blamed || this.#blamed.thrown !== thrown) this.#blamed = { thrown, entity }
  }

  /** Records a throw; further ones from the same code are dropped until it is delivered. */
  record(thrown: unknown, system: string, entity?: Entity): void {
    if (this.#blamed && this.#blamed.thrown === thrown) entity = this.#blamed.entity
    entity ??= thrown instanceof PlaysetError ? thrown.entity : undefined
    this.#blamed = undefined
    if (this.#pending.some((error) => error.system === system)) return
    const where = entity === undefined ? '' : ` on ${this.world.describe(entity)}`
    const message = `"${system}" threw${where}: ${messageOf(thrown)}\nFix it, then set world.paused to false.`
    this.#pending.push(new PlaysetError('SYSTEM_FAILED', message, { system, entity, cause: thrown }))
  }

  /** Between ticks and changes, pauses the world and passes the recorded errors on. With no handler, throws the first. */
  deliver(): void {
    const errors = this.#pending
    if (errors.length === 0 || this.world.ticking || this.postponed > 0) return
    this.world.paused = true
    this.#pending = []
    if (this.handlers.size === 0) throw errors[0]
    for (const error of errors) this.report(error)
  }

  /** Reports an error that does not stop the game. */
  report(error: PlaysetError): void {
    if (this.isRepeat?.(error)) return
    if (this.handlers.size === 0) console.error(error)
    for (const handler of this.handlers) handler(error)
  }
}
