import {
  EventQueue,
  init,
  SolverFlags,
  version,
  World as RapierWorld,
  type PhysicsHooks,
} from '@dimforge/rapier3d-deterministic-compat'
import type { ColliderSurface } from '../shared/collider-info.js'
import type { Entity, Vec3 } from '../../../engine.js'
import { gravityOf } from '../options.js'
import type { Contact } from '../shared/contacts.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { savedContacts, type Saved3D, type SavedContact } from '../shared/saved-physics.js'
import { hasTriangles, type PlacedCollider, type Space, type Space3DApi } from '../shared/space.js'
import { CharacterWeights } from './character-weights.js'
import type { SavedAnchor } from './floor-anchors.js'
import { Joints3D } from './joints-3d.js'
import { Vehicles3D } from './vehicles-3d.js'
import { Models } from './models.js'
import { CharacterMover3D } from './move-and-slide-3d.js'
import { NarrowPhase3D } from './narrow-phase-3d.js'
import { findJams } from './hinge-jams.js'
import { Impacts3D } from './impacts-3d.js'
import { Pairs3D } from './pairs-3d.js'
import { Restarts } from './restarts.js'
import { Seams } from './seams.js'
import { SkippedPairs } from './skipped-pairs.js'
import { Shapes3D } from './shapes-3d.js'
import { surfaceOf } from './surfaces.js'
import { Queries3D } from './queries-3d.js'
import { RigidBodies } from './rigid-bodies.js'
import { SavedGeometries, type SavedCut } from './saved-geometries.js'
import { SavedShapes, saveShapes } from './saved-shapes.js'
import { restoreRigids, saveRigids, type SavedRigids } from './saved-rigids.js'

/** The 3D part of a save, apart from its contacts. The order is a file format. */
type Details = [
  rapierVersion: string,
  rapier: Uint8Array,
  shapes: Float64Array,
  rigids: SavedRigids,
  pairStates: Uint8Array,
  floorAnchors: SavedAnchor[],
  /** What `rapier` lacks. A version 1 save has none. */
  cuts?: SavedCut[],
  hasNewScene?: boolean,
]

/** Rapier must start only once: a second start that overlaps the first would replace its memory. */
let started: Promise<void> | undefined

export function startRapier(): Promise<void> {
  started ??= init()
  return started
}

/** Call it once Rapier has started. */
export function createSpace3D(physics: PhysicsContext): Space3D {
  const { options } = physics.world
  return new Space3D(physics, new RapierWorld(gravityOf(options, options.unitsPerMeter ?? 1)))
}

/** The boxes, spheres, capsules, hulls and meshes of a world. */
export class Space3D implements Space3DApi {
  readonly raycast: Space['raycast']
  readonly shapeCast: Space['shapeCast']
  readonly overlap: Space['overlap']
  readonly #narrow = new NarrowPhase3D()
  readonly #events = new EventQueue(true)
  readonly #models: Models
  readonly #rigids: RigidBodies
  readonly #joints: Joints3D
  readonly #vehicles: Vehicles3D
  readonly #shapes: Shapes3D
  readonly #geometries: SavedGeometries
  readonly #pairs: Pairs3D
  readonly #mover: CharacterMover3D
  readonly #queries: Queries3D
  readonly #skipped = new SkippedPairs()
  readonly #seams: Seams
  readonly #weights: CharacterWeights
  readonly #impacts: Impacts3D
  readonly #restarts: Restarts
  /** The saved shapes, during a restore. */
  #expected: SavedShapes | undefined

  constructor(
    private readonly physics: PhysicsContext,
    private readonly rapier: RapierWorld,
  ) {
    const { world, definitions } = physics
    this.#models = new Models(physics, (index) => {
      if (physics.isPresentation) physics.colliders.noteOutdated(index)
      else if (physics.isRestoring) physics.finishRestore()
      else world.store(definitions.Collider).markChanged(index)
    })
    this.#rigids = new RigidBodies(physics, rapier)
    const metre = world.options.unitsPerMeter ?? 1
    this.#joints = new Joints3D(rapier, this.#rigids, metre, (rigid, hinge) => {
      if (this.#models.isLoading) return undefined
      return findJams(this.#shapes, this.#narrow, this.#rigids.byEntity.get(rigid)!.shapes, hinge, metre)
    })
    this.#shapes = new Shapes3D(physics.world, rapier, this.#rigids, this.#models)
    this.#geometries = new SavedGeometries(this.#shapes)
    this.#impacts = new Impacts3D(physics, rapier, this.#rigids)
    this.#weights = new CharacterWeights(rapier, this.#skipped)
    this.#seams = new Seams(physics, this.#shapes, this.#rigids, this.#narrow, this.#skipped)
    this.#restarts = new Restarts(world, rapier, this.#shapes, this.#rigids)
    this.#pairs = new Pairs3D(physics, this.#impacts, this.#shapes, this.#narrow)
    this.#mover = new CharacterMover3D(
      physics,
      this.#shapes,
      this.#rigids,
      this.#pairs,
      this.#narrow,
      this.#impacts,
      this.#weights,
    )
    const queries = new Queries3D(rapier, this.#shapes, this.#narrow)
    this.#queries = queries
    this.raycast = queries.raycast.bind(queries)
    this.#vehicles = new Vehicles3D(physics, rapier, this.#rigids, this.#shapes, this.raycast)
    this.shapeCast = queries.shapeCast.bind(queries)
    this.overlap = queries.overlap.bind(queries)
  }

  get isAtRest(): boolean {
    return this.#shapes.isAtRest && this.#rigids.isAtRest && this.#pairs.isAtRest && this.#models.isAtRest
  }

  startSweeps(): void {
    this.#shapes.startSweeps()
  }

  prepare(entity: Entity): void {
    this.#models.request(this.physics.world.entities.indexOf(entity))
  }

  add(collider: PlacedCollider): void {
    this.#noteChange(collider)
    this.#shapes.add(collider)
  }

  move(collider: PlacedCollider, onlyPosition: boolean): void {
    this.#noteChange(collider)
    this.#shapes.move(collider, onlyPosition)
  }

  remove(collider: PlacedCollider): void {
    this.#noteChange(collider)
    this.#shapes.remove(collider)
  }

  surfaceAt(index: number): ColliderSurface | undefined {
    const shape = this.#shapes.at[index]
    return shape && surfaceOf(this.physics.colliders.ancestry, shape)
  }

  #noteChange({ index }: PlacedCollider): void {
    const sets = this.physics.colliders.changed3D
    for (let i = 0; i < sets.length; i++) sets[i].add(index)
  }

  keep(collider: PlacedCollider): boolean {
    const shape = this.#shapes.at[collider.index]
    if (!shape || !this.#expected?.of(collider)) return false
    return collider.values.shape === 'heightfield' || this.#models.has(collider.index, shape.model)
  }

  get isLoading(): boolean {
    return this.#models.isLoading
  }

  requestModels(): void {
    this.#models.requestAll()
  }

  saveContacts(): SavedContact[] {
    return savedContacts(this.#pairs.contacts)
  }

  save(): Saved3D {
    const contacts = this.saveContacts()
    const { rest, cuts } = this.#geometries.cut(this.rapier.takeSnapshot())
    const details: Details = [
      version(),
      rest,
      saveShapes(this.#shapes, this.#models),
      saveRigids(this.physics, this.#rigids, this.#shapes),
      this.#pairs.saveStates(contacts),
      this.#mover.floorAnchors.save(),
      cuts,
      this.#restarts.hasNewScene,
    ]
    return [contacts, details]
  }

  check(saved: Saved3D): void {
    this.#rapierFor(usable(saved)).free()
  }

  restore(saved: Saved3D | null, writtenSince: Iterable<number> = []): void {
    const { physics, rapier } = this
    const details = usable(saved)
    const [, snapshot, shapes, rigids, pairStates, floorAnchors, cuts = [], hasNewScene = false] = details ?? []
    const expected = new SavedShapes(shapes)
    this.#expected = expected
    physics.colliders.restore()
    this.#expected = undefined
    expected.applyPoses(this.#shapes)
    const restored = this.#rapierFor(details)
    rapier.free()
    // The world is replaced in place, since every part of the space holds this object.
    Object.assign(rapier, restored)
    this.#rigids.clear()
    expected.applyTo(this.#shapes, this.#rigids, rapier)
    if (rigids) restoreRigids(physics, this.#rigids, this.#shapes, rapier, rigids)
    for (const index of writtenSince) this.#rigids.changed.add(index)
    this.#pairs.restore(saved?.[0] ?? [], pairStates)
    this.#mover.floorAnchors.restore(floorAnchors ?? [])
    this.#seams.forgetShapes()
    this.#restarts.hasNewScene = hasNewScene
    if (snapshot) physics.colliders.renew(this.#geometries.outdated(snapshot, cuts))
  }

  step(dt: number): void {
    const { colliders } = this.physics
    this.#models.update()
    colliders.sync()
    this.#impacts.dt = dt
    this.#impacts.hasStepped = false
    this.#mover.moveAll(dt)
    colliders.sync()
    this.#restarts.renewRapierIfDue()
    this.#shapes.flush()
    this.#rigids.applyChanges()
    this.physics.joints?.beforeStep(this.#joints, dt)
    this.physics.vehicles?.beforeStep(this.#vehicles, dt)
    this.#stepRapier(dt)
    this.#rigids.readBack(this.#shapes.areasAndCharacters.size > 0)
    this.physics.joints?.afterStep(this.#joints, dt)
    this.physics.vehicles?.afterStep(this.#vehicles, dt)
    // This moves the colliders that are children of rigid bodies.
    colliders.sync()
    this.#pairs.update(this.#events, this.#rigids)
    this.#shapes.endTick()
  }

  /** The outlines of the hulls and meshes as of the last tick: xyz, then xyz, for each line. */
  debugLines(): Float32Array {
    return this.rapier.debugRender(undefined, ({ handle }) => {
      const collider = this.#shapes.byHandle.get(handle)?.collider
      return collider?.isMirrored === false && hasTriangles(collider.values.shape)
    }).vertices
  }

  /** The contacts as of the last tick, each with a point where its colliders meet. */
  debugContacts(): { contact: Contact; point: Vec3 }[] {
    return this.#pairs.contacts.flatMap((contact) => {
      const a = this.#shapes.of(contact.a)
      const b = this.#shapes.of(contact.b)
      const touch = a && b && this.#narrow.contact(a.refresh(), b.refresh(), 0.1)
      return touch ? { contact, point: touch.point } : []
    })
  }

  dispose(): void {
    this.#shapes.free()
    this.#queries.free()
    this.#models.dispose()
    this.#restarts.dispose()
    this.#rigids.dispose()
    this.#narrow.free()
    this.#events.free()
    this.rapier.free()
  }

  /** A new Rapier world from a save, or an empty one. Gravity is the game's option, and no part of a save. */
  #rapierFor(details: Details | undefined): RapierWorld {
    const { gravity } = this.rapier
    const restored = details
      ? (RapierWorld.restoreSnapshot(this.#geometries.fill(details[1], details[6] ?? [])) as RapierWorld | null)
      : new RapierWorld(gravity)
    if (!restored) throw new Error('Rapier cannot read its 3D physics. Use another copy of the save.')
    restored.gravity = gravity
    return restored
  }

  /**
   * Rapier's `World.step` also walks all bodies and colliders, asleep or not, for the sake of soft bodies. This does
   * not.
   */
  #stepRapier(dt: number): void {
    const { rapier } = this
    rapier.timestep = dt
    rapier.lengthUnit = this.physics.world.options.unitsPerMeter ?? 1
    this.#seams.hide(dt)
    this.#weights.press(dt)
    rapier.physicsPipeline.step(
      rapier.gravity,
      rapier.integrationParameters,
      rapier.islands,
      rapier.broadPhase,
      rapier.narrowPhase,
      rapier.bodies,
      rapier.colliders,
      rapier.softBodies,
      rapier.impulseJoints,
      rapier.multibodyJoints,
      rapier.ccdSolver,
      this.#events,
      this.#hooks,
    )
    this.#weights.endStep()
    this.#skipped.endStep()
    this.#impacts.hasStepped = true
  }

  #areSeparated(a: PlacedCollider, b: PlacedCollider): boolean {
    const { joints } = this.physics
    if (!joints) return false
    if (joints.separates(a.body.entity, b.body.entity)) return true
    return joints.startedInside(a.body.entity, b.entity) || joints.startedInside(b.body.entity, a.entity)
  }

  /**
   * Filters pairs by layer, since Rapier's own groups allow only a few. A pair that does not block is kept only if it
   * has to be reported.
   */
  readonly #hooks: PhysicsHooks = {
    filterContactPair: (first, second) => {
      const a = this.#shapes.byHandle.get(first)
      const b = this.#shapes.byHandle.get(second)
      if (!a || !b || this.#areSeparated(a.collider, b.collider)) return null
      if (this.#skipped.isSkipped(a, b)) return null
      if (a.isStoppedBy(b, this.physics) && b.isStoppedBy(a, this.physics)) return SolverFlags.COMPUTE_IMPULSE
      // Rapier halts a fast body at any pair that is kept, for the rest of that step, so keep as few as possible.
      return this.#pairs.wantsEvents(a, b) ? SolverFlags.EMPTY : null
    },
    filterIntersectionPair: () => false,
  }
}

/** A save's details, if this version of Rapier wrote them. Otherwise the bodies start afresh from their components. */
function usable(saved: Saved3D | null): Details | undefined {
  const details = saved?.[1] as Details | undefined
  return details?.[0] === version() ? details : undefined
}
