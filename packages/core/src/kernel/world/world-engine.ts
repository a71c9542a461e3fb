import type { PlaysetError } from '../../base/errors/playset-error.js'
import type { IndexSet } from '../../base/index-set.js'
import type { Asset, AssetType, LoadOptions } from '../assets/asset-type.js'
import type { AssetStatus } from '../assets/assets.js'
import type { Changes } from '../ecs/changes.js'
import type { ComponentStore } from '../ecs/component-store.js'
import type { Component, EventType } from '../ecs/definitions.js'
import type { Entity } from '../ecs/entities.js'
import type { Schema, Values } from '../ecs/schema.js'
import type { Service } from '../ecs/services.js'
import type { InputSource } from '../input/tick-input.js'
import type { ObserverOptions, WorldObserver } from './observers.js'
import type { WorldOptions } from './world-api.js'

/** Maps entities to their indices, which are their rows in every column, and back. */
export interface EntityIndices {
  /** The entity at each index that was ever used, or 0 where it is free. The array is live. */
  readonly at: readonly Entity[]
  /** -1 unless the entity is alive. It stays the same until the entity is destroyed or a save is restored. */
  indexOf(entity: Entity): number
}

/** Who is whose child, by entity index. -1 is none. */
export interface EntityTree {
  /** Goes up whenever an entity gets another parent. */
  readonly version: number
  parent(index: number): number
  firstChild(index: number): number
  nextSibling(index: number): number
  /** The index after `index` in a parents-first walk of the subtree of `root`. */
  nextInSubtree(index: number, root: number): number
  isInSubtree(index: number, root: number): boolean
}

/** Transforms by entity index. A method that gives a matrix fills `out` with `MATRIX_SIZE` numbers and gives it back. */
export interface EntityPoses {
  /** Relative to the entity's parent. */
  localMatrix(index: number, out: Float64Array): Float64Array
  /** In world space. */
  worldMatrix(index: number, out: Float64Array): Float64Array
  /** Moves an entity by the x, y and z in `step`, in world space, whatever its parent. */
  translate(index: number, step: Float64Array): void
  /**
   * Puts a matrix between an entity's parent and its own Transform, as a bone does for a `Part`, or takes it away. Both
   * matrices above include it. It is not saved, so set it again after a restore, and take it away with the entity.
   */
  setParentOffset(index: number, matrix: Float64Array | undefined): void
  /** Whether `setParentOffset` has given the entity one. */
  hasParentOffset(index: number): boolean
  /** The `POSE_SIZE` raw columns of Transform that make a local pose: position, quaternion and scale. */
  readonly columns: readonly Float64Array[]
  /** Brings a row's raw `quaternion` columns up to date with its `rotation`. Call it before reading them. */
  refreshQuaternion(index: number): void
  /** Brings a row's raw `rotation` columns up to date with its `quaternion`. Call it before reading them. */
  refreshRotation(index: number): void
  /** Takes the place of `markChanged` after a write to the raw `quaternion` columns, so that `rotation` follows. */
  markQuaternionChanged(index: number): void
  /** Takes the place of `markChanged` after a write to the raw `rotation` columns alone, so that `quaternion` follows. */
  markRotationChanged(index: number): void
}

/** The part of a `World` that features are built on. The built-in ones use nothing else. */
export interface WorldEngine {
  /** Starts to follow which entities get, change and lose a component. Dispose of the result when you are done. */
  changes(component: Component): Changes
  /** Runs code round each tick, or after a restore. Gives a function that stops it. */
  observe(observer: WorldObserver, options?: ObserverOptions): () => void
  /** Loads a file, or joins those who use it already. Release the result when you are done. */
  load<Value>(type: AssetType<Value>, url: string, options?: LoadOptions): Asset<Value>
  /** How far the files in use have loaded. The same object until that changes. */
  readonly assets: AssetStatus
  /** While it is set, ticks take their input from it and not from the player, as they do in a replay. */
  inputSource: InputSource | undefined

  /** Passes an error that need not stop the game to `onError`. */
  report(error: PlaysetError): void
  /** Like `report`, but in a world with no `onError` the running tick throws it, as an error of the system `name`. */
  reportOrThrow(error: PlaysetError, name: string): void
  /** Pauses the game and reports what a game's callback threw, as for a system. `name` is the callback's. */
  fail(thrown: unknown, name: string, entity?: Entity): void
  /** An entity as messages name it: `entity "hero" (3)`. */
  describe(entity: Entity): string
  /** Has a host that sleeps draw another frame. Any write to the world does that by itself. */
  wake(): void
  /** Raises `revision`, and wakes. Call it after changing a service's saved state between ticks, so that a rewind keeps that. */
  noteChange(): void

  /** A component's storage, by entity index. */
  store<S extends Schema>(component: Component<S>): ComponentStore<S>
  /** The component of a name if this world has used it, for code that must not bring it into a game by importing it. */
  componentNamed(name: string): Component | undefined
  /** From entities to their indices, and back. */
  readonly entities: EntityIndices
  /** Parents and children, by entity index. */
  readonly hierarchy: EntityTree
  /** Matrices, by entity index. */
  readonly poses: EntityPoses
  /** The indices of the entities whose move in the running tick, or else the last, is a jump. */
  readonly teleported: IndexSet
  /** The entities that await `destroyLater`. Their descendants go with them, but are not listed. */
  readonly doomed: ReadonlySet<Entity>
  /** Calls the listeners of the events emitted so far, without waiting for the end of the phase. */
  deliverEvents(): void
  /** Whether an entity has a listener of its own for an event, as from a tag's `onEnter`. `world.on` does not count. */
  hasListener(entity: Entity, type: EventType): boolean
  /**
   * Calls those listeners at once, with an event that has every field. Nothing is emitted, so systems, `world.on` and
   * saves never see it: use it for what happens only for show.
   */
  tellListeners<S extends Schema>(entity: Entity, type: EventType<S>, event: NoInfer<Values<S>>): void
  /**
   * A new id for something that takes time, whose service has `isPending` and `cancel`. What is not saved has to say
   * `isPresentation`: it gets a negative id, and shifts no other.
   */
  issueId(isPresentation?: boolean): number
  /** A service's state if this world has made it. Unlike `service`, it makes none. */
  tryService<State>(service: Service<State>): State | undefined
  /** Like `emit`, for thousands in a tick: the event has to have every field, and is neither checked nor copied. */
  emitUnchecked<S extends Schema>(type: EventType<S>, event: NoInfer<Values<S>>): void

  /** The options that the world was made with. */
  readonly options: WorldOptions
  /** How far a picture should be from the tick before last to the last, 0 to 1. */
  readonly alpha: number
  /** The last of `openScopes`, which owns what is spawned now, or 0 if there is none. */
  readonly scope: number
  /** The `scope` that a living entity ends with: its own, or else its nearest ancestor's, or 0. */
  scopeOf(entity: Entity): number
  /** A number for each mounted `<Scene>`, as they are written, outer ones first. The array is replaced when it changes. */
  readonly openScopes: readonly number[]
  /** Whether a tick is running. */
  readonly ticking: boolean
  /** Whether a rewind is going over the past again. Sounds, particles and other effects outside the world should rest. */
  readonly rerunning: boolean
  /** Whether a restore is under way, until JSX has followed it. What mounts or unmounts meanwhile is no news. */
  readonly restoring: boolean
  /** Whether a load holds the clock. */
  readonly held: boolean
  /** Whether `dispose` was called. */
  readonly disposed: boolean
}
