import { IndexSet, PlaysetError, type Vec2, type World } from '../../engine.js'
import { STATIC } from './2d/traits.js'
import type { CollisionWorld } from './collision-world.js'
import { Physics } from './components.js'
import type { BodyInfo, ColliderGeometry, ColliderInfo, ColliderSurface } from './shared/collider-info.js'
import type { Mask } from './shared/collider-schema.js'

/** Tells which colliders have changed, as `ColliderSet.staticChanges` and `surfaceChanges` give it. */
export interface StaticChanges {
  /**
   * The entity indices of those that came, went, moved or changed since the last call, also through a parent or a
   * restore. The first call gives them all. It calls `sync`. The set is yours, also to add to, until the next call.
   */
  take(): IndexSet
  /** Stops following them. */
  dispose(): void
}

/**
 * A world's colliders as physics has them, by entity index, for features that work from a level's shape, such as a
 * pathfinder. It only reads, and a look-up makes no garbage. What it gives is as of the last `sync`.
 */
export interface ColliderSet {
  /** Catches up with what was spawned, moved or changed. It costs nothing for colliders that rest. */
  sync(): void
  /** `undefined` for an entity with no collider, with an invalid one, or with a 3D one while Rapier loads. */
  colliderAt(index: number): ColliderInfo | undefined
  /** `undefined` for an entity that is no body, or a body with no collider. */
  bodyAt(index: number): BodyInfo | undefined
  /** The shape of a valid 2D collider, and otherwise `undefined`. */
  geometryAt(index: number): ColliderGeometry | undefined
  /** Fills `out` with what `geometryAt` is relative to: the entity's world position, on the collision plane. */
  positionAt(index: number, out: Vec2): Vec2
  /** Starts to follow the static 2D colliders. Dispose of the result when you are done. */
  staticChanges(): StaticChanges
  /** The shape of a valid 3D collider whose model has loaded, and otherwise `undefined`. Each call makes a new object. */
  surfaceAt(index: number): ColliderSurface | undefined
  /** Starts to follow the 3D colliders, on any kind of body. It does not tell of a restore. Dispose of the result. */
  surfaceChanges(): StaticChanges
  /** The id of a mask, or of a mask of one layer. Equal masks get the same id. */
  maskId(mask: Mask | string): number
  /** The id of the mask that stops a collider of a `CharacterBody`: the body's `blockedBy`, or else its own mask. */
  blockingMaskId(collider: ColliderInfo): number
  /** Whether a mask includes a layer. */
  covers(maskId: number, layerId: number): boolean
}

/** Which colliders `getColliders` gives. */
export interface ColliderSetOptions {
  /**
   * Gives the presentation-only colliders too, and simulated characters and rigid bodies as kinematic ones with an
   * empty mask. Nothing simulated may depend on that set. The two sets have different ids. Default false.
   */
  readonly presentation?: boolean | undefined
}

/** Gives access to a world's simulated colliders. Keep the result for as long as the world lives. */
export function getColliders(world: World, { presentation = false }: ColliderSetOptions = {}): ColliderSet {
  const physics = world.service(Physics)
  return new PhysicsColliderSet(presentation ? physics.startPresentation() : physics)
}

class PhysicsColliderSet implements ColliderSet {
  constructor(private readonly physics: CollisionWorld) {}

  sync(): void {
    this.physics.sync()
  }

  colliderAt(index: number): ColliderInfo | undefined {
    const { placed } = this.physics.colliders
    const collider = index >= 0 && index < placed.length ? placed[index] : undefined
    return collider?.space ? collider : undefined
  }

  bodyAt(index: number): BodyInfo | undefined {
    return this.physics.colliders.bodyAt(index)
  }

  geometryAt(index: number): ColliderGeometry | undefined {
    const shapes = this.physics.space2D?.shapes
    if (!shapes?.has(index)) return undefined
    shapes.behind.catchUpAt(index)
    return shapes.geometries[index]
  }

  positionAt(index: number, out: Vec2): Vec2 {
    const shapes = this.physics.space2D?.shapes
    if (!shapes?.has(index)) {
      const message = `There is no 2D collider at the entity index ${index}. Check geometryAt before positionAt.`
      throw new PlaysetError('INVALID_QUERY', message)
    }
    this.geometryAt(index)
    out.x = shapes.positions[index * 4]
    out.y = shapes.positions[index * 4 + 1]
    return out
  }

  staticChanges(): StaticChanges {
    const shapes = this.physics.space2D?.shapes
    const isStatic = (index: number): boolean => !!shapes?.has(index) && (shapes.traits[index] & STATIC) !== 0
    return new ChangeTracker(this.physics, this.physics.colliders.changedStatics, isStatic)
  }

  surfaceAt(index: number): ColliderSurface | undefined {
    return this.physics.space3D?.surfaceAt(index)
  }

  surfaceChanges(): StaticChanges {
    const { colliders, space3D } = this.physics
    const is3D = (index: number): boolean => space3D !== undefined && colliders.placed[index]?.space === space3D
    return new ChangeTracker(this.physics, colliders.changed3D, is3D)
  }

  maskId(mask: Mask | string): number {
    return this.physics.colliders.layers.maskId(mask)
  }

  blockingMaskId(collider: ColliderInfo): number {
    return this.physics.characters.blockingMaskId(collider)
  }

  covers(maskId: number, layerId: number): boolean {
    return this.physics.colliders.layers.covers(maskId, layerId)
  }
}

class ChangeTracker implements StaticChanges {
  readonly #pending: IndexSet
  readonly #taken: IndexSet

  /** A space adds what changes to each of `sets`. `isFollowed` picks the colliders that are there already. */
  constructor(
    private readonly physics: CollisionWorld,
    private readonly sets: IndexSet[],
    isFollowed: (index: number) => boolean,
  ) {
    this.#pending = new IndexSet(physics.world.capacity)
    this.#taken = new IndexSet(physics.world.capacity)
    sets.push(this.#pending)
    for (let index = 0; index < physics.colliders.placed.length; index++)
      if (isFollowed(index)) this.#pending.add(index)
  }

  take(): IndexSet {
    this.physics.sync()
    this.#taken.clear()
    this.#taken.addAll(this.#pending)
    this.#pending.clear()
    return this.#taken
  }

  dispose(): void {
    const at = this.sets.indexOf(this.#pending)
    if (at >= 0) this.sets.splice(at, 1)
  }
}
