import { IndexSet, type Changes, type Entity, type SavedRows, type World } from '../../../engine.js'
import { getColliders, RigidBody, type ColliderSet, type StaticChanges } from '../../collision/index.js'
import { Obstacle } from './obstacle.js'

/** A rigid body that is faster, in units per second, will be elsewhere before a mesh could show it. */
const MAX_SPEED = 3
/** A rigid body that is smaller in every direction, in units, is debris that agents take no notice of. */
const MIN_SIZE = 0.4

/** The obstacles as the colliders have them now. They follow from the components alone, whenever they are read. */
export class ObstacleReader {
  readonly present = new Map<Entity, Obstacle>()
  /** The entities whose obstacle has changed. It is for the reader's owner to empty. */
  readonly changed = new Set<Entity>()
  readonly #byIndex = new Map<number, Obstacle>()
  readonly #colliders: ColliderSet
  readonly #surfaceChanges: StaticChanges
  readonly #rigidChanges: Changes
  /** The entity indices to read again, and those of them that `update` has put off. */
  readonly #unread: IndexSet
  readonly #putOff: IndexSet

  constructor(
    private readonly world: World,
    private readonly agents: SavedRows,
  ) {
    this.#colliders = getColliders(world)
    this.#surfaceChanges = this.#colliders.surfaceChanges()
    this.#rigidChanges = world.changes(RigidBody)
    this.#unread = new IndexSet(world.capacity)
    this.#putOff = new IndexSet(world.capacity)
  }

  dispose(): void {
    this.#surfaceChanges.dispose()
    this.#rigidChanges.dispose()
  }

  /** Notes that an agent came or went. Colliders at and below an agent are no obstacles. */
  noteAgent(top: number): void {
    const { hierarchy } = this.world
    for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) this.#unread.add(index)
  }

  noteRestore(): void {
    for (let index = 0; index < this.world.entities.at.length; index++) this.#unread.add(index)
    for (const index of this.#byIndex.keys()) this.#unread.add(index)
  }

  /** With `onlyStatic`, it may leave the colliders of moving bodies as they were. */
  update(onlyStatic: boolean = false): void {
    const unread = this.#unread
    unread.addAll(this.#surfaceChanges.take())
    if (!onlyStatic) {
      unread.addAll(this.#putOff)
      this.#putOff.clear()
      const rigids = this.#rigidChanges.take()
      for (let i = 0; i < rigids.size; i++) {
        for (const { index } of this.#colliders.bodyAt(rigids.items[i])?.colliders ?? []) unread.add(index)
      }
    }
    for (let i = 0; i < unread.size; i++) {
      const index = unread.items[i]
      const before = this.#byIndex.get(index)
      const isStatic = before?.isStatic || this.#colliders.colliderAt(index)?.body.kind === 'static'
      if (onlyStatic && !isStatic) this.#putOff.add(index)
      else this.#replace(index, before, this.#read(index))
    }
    unread.clear()
  }

  #replace(index: number, before: Obstacle | undefined, now: Obstacle | undefined): void {
    if (now ? now.isLike(before) : !before) return
    if (before) {
      // After a restore, its entity may have been read already at another index.
      if (this.present.get(before.entity) === before) this.present.delete(before.entity)
      this.#byIndex.delete(index)
      this.changed.add(before.entity)
    }
    if (!now) return
    this.present.set(now.entity, now)
    this.#byIndex.set(index, now)
    this.changed.add(now.entity)
  }

  #read(index: number): Obstacle | undefined {
    const collider = this.#colliders.colliderAt(index)
    if (!collider) return undefined
    const { kind } = collider.body
    if (kind === 'area' || kind === 'character' || this.#isInAgent(index)) return undefined
    if (kind === 'rigid' && this.#isFast(collider.body.index)) return undefined
    const surface = this.#colliders.surfaceAt(index)
    if (!surface) return undefined
    const obstacle = new Obstacle(collider.entity, collider.values.layer, kind === 'static', surface)
    const { bounds } = obstacle
    const size = Math.max(bounds[3] - bounds[0], bounds[4] - bounds[1], bounds[5] - bounds[2])
    return size >= (kind === 'rigid' ? MIN_SIZE : 0) ? obstacle : undefined
  }

  #isFast(index: number): boolean {
    const { x, y, z } = this.world.store(RigidBody).columns.velocity
    return x[index] * x[index] + y[index] * y[index] + z[index] * z[index] > MAX_SPEED * MAX_SPEED
  }

  #isInAgent(index: number): boolean {
    for (let at = index; at >= 0; at = this.world.hierarchy.parent(at)) if (this.agents.has(at)) return true
    return false
  }
}
