import {
  Freeze,
  MATRIX_SIZE,
  PlaysetError,
  type Component,
  type ComponentStore,
  type Entity,
  type World,
  type WorldObserver,
} from '../../engine.js'
import type { TrailSchema } from './trail.js'

/** The floats of one tick in a `path`: x, y, z, and whether a piece leads there. */
const SAMPLE_SIZE = 4
const IS_JOINED = 3
const MAX_TICKS = 2048

/** Adds each entity's position to the `path` of its `Trail`, as the last thing in a tick. */
export class TrailRecorder implements WorldObserver {
  readonly #store: ComponentStore<TrailSchema>
  /** The entities that were teleported between two ticks. The world forgets that as the next one starts. */
  readonly #jumped = new Set<Entity>()
  #beganFrozen = false
  #hasReported = false
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  /** Where the entity is that `#hasMoved` was last asked about. */
  readonly #position = new Float32Array(3)

  constructor(
    private readonly world: World,
    private readonly trail: Component<TrailSchema>,
  ) {
    this.#store = world.store(trail)
    world.observe(this, { name: 'playset/trails', after: '*' })
  }

  /** Whether a tick would change no path. */
  get isIdle(): boolean {
    const { indices } = this.world.query(this.trail)
    for (let i = 0; i < indices.length; i++) if (!this.#isAtRest(indices[i])) return false
    return true
  }

  tickWillStart(): void {
    this.#beganFrozen = this.world.resource(Freeze).active
    this.#addJumps(this.#jumped)
  }

  tickWillEnd(): void {
    const { world } = this
    this.#addJumps(this.#jumped)
    if (this.#beganFrozen) return
    const { indices } = world.query(this.trail)
    for (let i = 0; i < indices.length; i++) if (!this.#isAtRest(indices[i])) this.#record(indices[i])
    if (this.#jumped.size > 0) this.#jumped.clear()
  }

  save(): Entity[] {
    const jumped = new Set(this.#jumped)
    this.#addJumps(jumped)
    return [...jumped].filter((entity) => entity > 0 && this.world.isAlive(entity)).toSorted((a, b) => a - b)
  }

  restore(saved: Entity[] = []): void {
    this.#jumped.clear()
    for (const entity of saved) this.#jumped.add(entity)
  }

  /** Adds the entities that a teleport, their own or an ancestor's, has taken away from the head of their trail. */
  #addJumps(jumped: Set<Entity>): void {
    const { teleported, hierarchy, entities } = this.world
    for (let i = 0; i < teleported.size; i++) {
      const top = teleported.items[i]
      for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top))
        if (this.#store.has(index) && this.#hasMoved(index)) jumped.add(entities.at[index])
    }
  }

  #hasMoved(index: number): boolean {
    const path = this.#store.columns.path[index]
    const matrix = this.world.poses.worldMatrix(index, this.#matrix)
    const position = this.#position
    let hasMoved = false
    for (let axis = 0; axis < 3; axis++) {
      position[axis] = matrix[9 + axis] || 0
      if (position[axis] !== path[axis]) hasMoved = true
    }
    return hasMoved
  }

  #isAtRest(index: number): boolean {
    if (this.#hasMoved(index)) return false
    const path = this.#store.columns.path[index]
    for (let at = IS_JOINED; at < path.length; at += SAMPLE_SIZE) if (path[at] !== 0) return false
    return true
  }

  /** Call it straight after `#isAtRest`, which finds the position. */
  #record(index: number): void {
    const { columns } = this.#store
    const position = this.#position
    const old = columns.path[index]
    const hasMoved = position[0] !== old[0] || position[1] !== old[1] || position[2] !== old[2]
    const isJoined = hasMoved && old.length > 0 && columns.emitting[index] !== 0
    // A frame shows a moment up to a tick ago, so the path reaches a tick further back than the duration.
    const length = (this.#ticksOf(index) + 2) * SAMPLE_SIZE
    if (old.length !== length) {
      columns.path[index] = new Float32Array(length)
      columns.path[index].set(old.subarray(0, length))
    }
    const path = columns.path[index]
    path.copyWithin(SAMPLE_SIZE, 0)
    path.set(position)
    path[IS_JOINED] = Number(isJoined && !this.#jumped.has(this.world.entities.at[index]))
    path[length - SAMPLE_SIZE + IS_JOINED] = 0
    this.#store.markChanged(index)
  }

  #ticksOf(index: number): number {
    const { world } = this
    const duration = this.#store.columns.duration[index]
    const ticks = Math.ceil(duration * world.tickRate)
    if (ticks >= 0 && ticks <= MAX_TICKS) return ticks
    if (!this.#hasReported) {
      const entity = world.entities.at[index]
      const most = Math.floor(MAX_TICKS / world.tickRate)
      const message = `The Trail of ${world.describe(entity)} has a duration of ${duration}. Give 0 to ${most} seconds.`
      world.report(new PlaysetError('INVALID_SHAPE', message, { entity }))
    }
    this.#hasReported = true
    return ticks > 0 ? MAX_TICKS : 0
  }
}
