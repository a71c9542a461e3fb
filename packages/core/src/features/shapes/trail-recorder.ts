import {
  DEFAULT_LAYER,
  Freeze,
  MATRIX_SIZE,
  PlaysetError,
  Presentation,
  Transform,
  type Component,
  type ComponentStore,
  type Entity,
  type World,
  type WorldObserver,
} from '../../engine.js'
import { RenderLayer, renderLayerOf } from '../cameras/index.js'
import type { TrailSchema } from './trail.js'

/** The floats of one tick in a `path`: x, y, z, and whether a piece leads there. */
const SAMPLE_SIZE = 4
const IS_JOINED = 3
const MAX_TICKS = 2048

/** Trails that are left behind must not fill a world. They take at most this share of its capacity. */
const MAX_LEFT_SHARE = 1 / 16
/** None is left behind in a world that has been fuller than this. */
const MAX_FULLNESS = 3 / 4

function hasPieces(path: Float32Array): boolean {
  for (let at = IS_JOINED; at < path.length; at += SAMPLE_SIZE) if (path[at] !== 0) return true
  return false
}

/** Adds each entity's position to the `path` of its `Trail`, as the last thing in a tick. */
export class TrailRecorder implements WorldObserver {
  readonly #store: ComponentStore<TrailSchema>
  /** The entities that were teleported between two ticks. The world forgets that as the next one starts. */
  readonly #jumped = new Set<Entity>()
  /** The presentation-only entities that hold trails which were left behind, each with the scope that it ends with. */
  readonly #left = new Map<Entity, number>()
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
    if (this.#left.size > 0) return false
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
    if (this.#left.size > 0) this.#left.forEach(this.#stopEmitting)
  }

  /** Hands the trail of an entity that is losing it to a presentation-only one, on which it runs out. */
  leaveBehind(entity: Entity): void {
    const { world, trail } = this
    if (this.#left.delete(entity) || world.disposed || world.restoring || world.rerunning) return
    const values = world.get(entity, trail)
    const { capacity, entities } = world
    const hasRoom = this.#left.size < capacity * MAX_LEFT_SHARE && entities.at.length < capacity * MAX_FULLNESS
    if (!hasRoom || !values.visible || !hasPieces(values.path)) return

    // The move of this tick has yet to be recorded, so the trail goes on to where the entity ended, unless it jumped there.
    this.#addJumps(this.#jumped)
    const emitting = values.emitting && !this.#jumped.has(entity)
    const position = world.worldPosition(entity)
    const left = world.spawn(Presentation, [Transform, { position }], [trail, { ...values, emitting }])
    const layer = renderLayerOf(world, entity)
    if (layer !== DEFAULT_LAYER) world.add(left, RenderLayer, { name: layer })
    this.#left.set(left, world.scopeOf(entity))
  }

  /** Destroys the entities whose trails were left behind and have run out. */
  sweep(): void {
    if (this.#left.size > 0) this.#left.forEach(this.#destroyIfOver)
  }

  sceneEnded(ended: number): void {
    for (const [entity, scope] of this.#left) if (scope === ended) this.#clear(entity)
  }

  restored(): void {
    for (const entity of this.#left.keys()) this.#clear(entity)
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

  readonly #stopEmitting = (_scope: number, entity: Entity): void => {
    const index = this.world.entities.indexOf(entity)
    if (index >= 0) this.#store.columns.emitting[index] = 0
  }

  readonly #destroyIfOver = (_scope: number, entity: Entity): void => {
    const index = this.world.entities.indexOf(entity)
    if (index >= 0 && hasPieces(this.#store.columns.path[index])) return
    this.world.destroy(entity)
    this.#left.delete(entity)
  }

  #clear(entity: Entity): void {
    if (this.world.has(entity, this.trail)) this.world.set(entity, this.trail, { path: new Float32Array(0) })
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
    return !this.#hasMoved(index) && !hasPieces(this.#store.columns.path[index])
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
