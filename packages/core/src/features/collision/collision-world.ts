import { PlaysetError, savedRows, type Component, type Entity, type SavedRows, type World } from '../../engine.js'
import { Space2D } from './2d/space-2d.js'
import type { Vehicles } from './vehicles/vehicles.js'
import type { Joints } from './joints/joints.js'
import { Characters } from './shared/characters.js'
import { Colliders, type CollidersHost } from './shared/colliders.js'
import { ContactEvents } from './shared/contacts.js'
import type { Definitions, PhysicsContext } from './shared/physics-context.js'
import { is2D, type PlacedCollider, type Space, type Space3DApi } from './shared/space.js'

/** Colliders, the two spaces that they live in, and their events. */
export abstract class CollisionWorld implements PhysicsContext, CollidersHost {
  readonly colliders: Colliders
  readonly characters: Characters
  readonly contacts: ContactEvents
  joints: Joints | undefined
  vehicles: Vehicles | undefined
  space2D: Space2D | undefined
  space3D: Space3DApi | undefined
  /** Whether the last step came across a presentation-only character. */
  protected hasPresentationCharacters = false
  /** Whether a 3D collider has asked for Rapier. */
  protected wants3D = false
  /** Whether a 2D rigid body has asked for its own build of Rapier. */
  protected wantsDynamics2D = false
  readonly #savedCharacters: SavedRows

  constructor(
    readonly world: World,
    readonly definitions: Definitions,
    readonly isPresentation: boolean,
    readonly warned: Set<string>,
  ) {
    this.colliders = new Colliders(this)
    this.characters = new Characters(world, this.colliders.layers, definitions.CharacterBody)
    this.contacts = new ContactEvents(world, isPresentation)
    this.#savedCharacters = savedRows(world, definitions.CharacterBody)
  }

  abstract get isRestoring(): boolean

  abstract finishRestore(): void

  /** Sets `space3D`, now or once Rapier has loaded. */
  protected abstract start3D(): void

  /** Starts the dynamics of the 2D space, now or once Rapier has loaded. */
  protected abstract startDynamics2D(): void

  /** Whether a step would change nothing, so that a host may sleep. */
  get isAtRest(): boolean {
    if (this.characters.store.count > 0 || this.colliders.hasChanges) return false
    if (this.joints?.isAtRest === false || this.vehicles?.isAtRest === false) return false
    return (!this.space2D || this.space2D.isAtRest) && (!this.space3D || this.space3D.isAtRest)
  }

  rowsOf(component: Component): SavedRows {
    return this.isPresentation ? this.world.store(component) : savedRows(this.world, component)
  }

  /** Catches up with what was spawned, moved or changed. */
  sync(): void {
    this.colliders.sync()
  }

  /** Makes what was spawned or teleported since the last step start this tick's sweep from where it is now. */
  startTick(): void {
    this.sync()
    this.space2D?.startSweeps()
    this.space3D?.startSweeps()
  }

  step(dt: number): void {
    this.sync()
    this.colliders.warnings?.check(this.characters)
    this.#checkCharacters(dt)
    this.joints?.update()
    this.vehicles?.update()
    this.space2D?.step(dt)
    this.space3D?.step(dt)
    this.colliders.reportProblems()
    this.contacts.emit()
    this.joints?.emit()
  }

  spaceFor({ values, body }: PlacedCollider): Space | undefined {
    if (!is2D(values.shape)) {
      this.request3D()
      return this.space3D
    }
    if (body.kind === 'rigid') this.requestDynamics2D()
    return this.start2D()
  }

  report(entity: Entity, problem: string, component: string = 'Collider'): void {
    const { world } = this
    const message = `The ${component} of ${world.describe(entity)} ${problem}`
    const error = new PlaysetError(component === 'Collider' ? 'INVALID_COLLIDER' : 'INVALID_BODY', message, { entity })
    world.reportOrThrow(error, 'playset/physics')
  }

  dispose(): void {
    this.colliders.dispose()
    this.joints?.dispose()
    this.vehicles?.dispose()
    this.space2D?.stopDynamics()
    this.space3D?.dispose()
    this.space3D = undefined
  }

  protected start2D(): Space2D {
    this.space2D ??= new Space2D(this)
    return this.space2D
  }

  protected requestDynamics2D(): void {
    if (this.wantsDynamics2D) return
    this.wantsDynamics2D = true
    this.startDynamics2D()
  }

  protected request3D(): void {
    if (this.wants3D) return
    this.wants3D = true
    this.start3D()
  }

  /** Reports and zeroes velocities that are not finite, and moves the characters that have no collider to stop them. */
  #checkCharacters(dt: number): void {
    const { world, characters } = this
    const { x, y, z } = characters.columns.velocity
    const { mass, restitution } = characters.columns
    const { startVelocities } = characters
    const { indices } = world.query(this.definitions.CharacterBody)
    this.hasPresentationCharacters = false
    for (let n = 0; n < indices.length; n++) {
      const index = indices[n]
      const isPresentation = world.entities.at[index] < 0
      this.hasPresentationCharacters ||= isPresentation
      if (!(this.isPresentation ? isPresentation : this.#savedCharacters.has(index))) continue
      if (!(isSetting(mass[index]) && isSetting(restitution[index]))) this.#resetSettings(index)
      if (!Number.isFinite(x[index] + y[index] + z[index])) {
        const problem = `had the velocity (${x[index]}, ${y[index]}, ${z[index]}), and was stopped. Look for a division by zero.`
        this.report(world.entities.at[index], problem, 'CharacterBody')
        x[index] = y[index] = z[index] = 0
      }
      startVelocities[index * 3] = x[index]
      startVelocities[index * 3 + 1] = y[index]
      startVelocities[index * 3 + 2] = z[index]
      if (this.colliders.bodyAt(index) !== undefined) continue
      characters.clearContacts(index)
      characters.translate(index, x[index] * dt, y[index] * dt, z[index] * dt)
    }
  }

  #resetSettings(index: number): void {
    const { columns, store } = this.characters
    for (const name of ['mass', 'restitution'] as const) {
      const value = columns[name][index]
      if (isSetting(value)) continue
      const initial = this.definitions.CharacterBody.schema[name]
      columns[name][index] = initial
      store.markChanged(index)
      const problem = `had the ${name} ${value}, and now has ${initial}. Give a number from 0 up.`
      this.report(this.world.entities.at[index], problem, 'CharacterBody')
    }
  }
}

function isSetting(value: number): boolean {
  return value >= 0 && value < Infinity
}
