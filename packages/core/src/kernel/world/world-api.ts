import type { PlaysetError } from '../../base/errors/playset-error.js'
import type { Read } from '../../base/files/read.js'
import type { CheckedEntries, Component, ComponentEntry, Definition, EventType, Resource } from '../ecs/definitions.js'
import type { Entity } from '../ecs/entities.js'
import type { EmitOptions, HeardEvent } from '../ecs/events.js'
import type { Target, Vec3, Vec3Like } from '../ecs/fields.js'
import type { Query, QueryTerm } from '../ecs/query.js'
import type { Given, Schema, Values } from '../ecs/schema.js'
import type { Service } from '../ecs/services.js'
import type { Actions } from '../input/bindings.js'
import type { Input } from '../input/input.js'
import type { System, SystemOptions } from '../loop/schedule.js'
import type { RestoreReport } from './restore-report.js'
import type { WorldEngine } from './world-engine.js'

/** How a world is set up. A feature adds its own options to this interface, and reads them from `world.options`. */
export interface WorldOptions {
  /**
   * The most entities that can be alive at once. Default 131,072; at most 16,777,216. One more throws `WORLD_FULL`.
   * Columns are reserved at this size on first use, but only the rows in use take memory. A row stays with the kind of
   * entity that first took it, simulated or presentation-only, so the capacity must cover the peak of each kind.
   */
  readonly capacity?: number | undefined
  /** Ticks per second. Default 60; at most 10,000. */
  readonly tickRate?: number | undefined
  /** Seeds `world.random`. Default 0. */
  readonly seed?: number | string | undefined
  /** The game's actions, and the controls bound to each. */
  readonly actions?: Actions | undefined
  /**
   * Gives the bytes of the file at a URL, or a promise of them. The default is `fetch`, which after a redirect looks for the
   * files that this one names beside where it led. A `read` of your own is asked for them beside the URL that it was given.
   */
  readonly read?: Read | undefined
  /** The names of definitions that are gone for good. A restore leaves out their state, which it would otherwise carry on. */
  readonly dropped?: readonly string[] | undefined
  /**
   * Gets failed loads and what game code throws. When a system, listener or hook throws, the rest of the tick still
   * runs, and then the world pauses. This gets one `SYSTEM_FAILED` for each name that threw, with `system`, `cause`
   * and, where one was being visited, `entity`. Without it, the call that ran the code throws, and failed loads are
   * logged.
   */
  readonly onError?: ((error: PlaysetError) => void) | undefined
}

/**
 * A whole simulation: its entities, systems, events, input and clock.
 *
 * The same seed and the same input on the same ticks give the same state, at any frame rate, on one JavaScript engine.
 * That holds while all game state is in the world, and only ticks change it. The number of component types and the
 * depth of the hierarchy have no limit.
 *
 * `spawn`, `add` and `set` check all values first, so a call that throws has changed nothing.
 */
export interface World extends WorldEngine {
  /**
   * Makes definitions known before their first use, and installs the systems that they bring. A restore finds definitions
   * by itself, and needs this only to choose where the page has made two of one name.
   */
  use(...definitions: readonly Definition[]): void

  /** Makes an entity with a Transform and these components, each alone or as `[Component, values]`. */
  spawn<const Entries extends readonly ComponentEntry[]>(...entries: CheckedEntries<Entries>): Entity
  /** Like `spawn`, as the last child of `parent`. */
  spawnChild<const Entries extends readonly ComponentEntry[]>(
    parent: Entity,
    ...entries: CheckedEntries<Entries>
  ): Entity
  /** Destroys an entity and its descendants now. Does nothing if it is already gone. */
  destroy(entity: Entity): void
  /** Destroys an entity and its descendants at the end of this tick, or of the next when called between ticks. */
  destroyLater(entity: Entity): void
  isAlive(entity: Entity | null | undefined): boolean

  /** Adds a component and what it requires. Where it is already there, writes the values given. */
  add<S extends Schema>(entity: Entity, component: Component<S>, values?: NoInfer<Given<S>>): void
  /** Does nothing if the entity or the component is already gone. What the component required stays. */
  remove(entity: Entity, component: Component): void
  has(entity: Entity, component: Component): boolean
  /**
   * The live values of a component, to read and write. A vector among them is live too, so copy it with
   * `{ ...position }`. Throws if the component is absent. The values are safe to keep: they throw `STALE_VIEW` once
   * their entity or component is gone, or after a restore.
   */
  get<S extends Schema>(entity: Entity, component: Component<S>): Values<S>
  /** Like `get`, but gives `undefined` where the entity or the component is absent. */
  tryGet<S extends Schema>(entity: Entity | null | undefined, component: Component<S>): Values<S> | undefined
  /** Writes some fields. Throws if the component is absent. */
  set<S extends Schema>(entity: Entity, component: Component<S>, values: NoInfer<Given<S>>): void
  /** The entities with all these components and none of the `not` ones. Cached, so ask as often as you like. */
  query<const Terms extends readonly QueryTerm[]>(...terms: Terms): Query<Terms>

  /** The live values of a resource, which starts at its defaults. */
  resource<S extends Schema>(resource: Resource<S>): Values<S>
  /** Gives a resource its defaults again. */
  resetResource(resource: Resource): void
  /** This world's state of a service, made on first use. */
  service<State>(service: Service<State>): State
  /** The next seeded random number, at least 0 and below 1. For ticks only: drawing one elsewhere changes the game. */
  random(): number

  /** Emits an event now. */
  emit<S extends Schema>(type: EventType<S>, values?: NoInfer<Given<S>>): void
  /**
   * Emits an event after `delay` seconds of game time, or at each `interval`. Gives an id for `cancel`, or 0 where
   * nothing is left to come.
   */
  emit<S extends Schema>(
    type: EventType<S>,
    values: NoInfer<Given<S>> | undefined,
    options: EmitOptions | undefined,
  ): number
  /**
   * Ends a delayed event, a timer, a tween or a sequence where it is, with no finish event. Says whether it was still
   * pending. An id is a whole number that a plain number field can hold, and that means the same after a restore. None is
   * 0, so that is a field's default. What is for a presentation-only entity has a negative id, and is not saved.
   */
  cancel(id: number): boolean
  /** Whether the delayed event, timer, tween or sequence with this id has yet to end. */
  isPending(id: number): boolean
  /**
   * In a system, the events emitted since it last ran. So each system sees each event once: in the same tick if it runs
   * after the emitter, and otherwise in the next. Outside systems, the events since the last tick began.
   */
  events<S extends Schema>(type: EventType<S>): readonly Readonly<Values<S>>[]
  /**
   * Calls `listener` for each event, at the end of the phase that emitted it. Gives a function that stops it. Listeners
   * are called as they were added: ahead of every `useEvent` if that was before React had the world, and else after.
   */
  on<S extends Schema>(type: EventType<S>, listener: (event: HeardEvent<S>) => void): () => void

  /** The oldest entity with this name. */
  find(name: string): Entity | undefined
  /** The living entity that a target means now. */
  resolve(target: Target | null | undefined): Entity | undefined
  nameOf(entity: Entity): string | undefined
  /** Names an entity, or takes its name away. Names need not be unique. */
  setName(entity: Entity, name: string | undefined): void
  /** A group's members, oldest first. The same array until membership changes. */
  group(name: string): readonly Entity[]
  /** The groups that an entity is in, sorted by name. */
  groupsOf(entity: Entity): readonly string[]
  addToGroup(entity: Entity, group: string): void
  removeFromGroup(entity: Entity, group: string): void

  parent(entity: Entity): Entity | undefined
  /** In the order they were attached. */
  children(entity: Entity): Entity[]
  /**
   * Moves an entity under another, or to the top, and keeps its world pose. Shear is lost, since a Transform cannot
   * hold it.
   */
  reparent(entity: Entity, parent?: Entity | null): void
  /** Writes to `out` where given, to spare an allocation. */
  worldPosition(entity: Entity, out?: Vec3): Vec3
  /** 16 numbers, column by column, as three's `Matrix4.fromArray` takes. */
  worldMatrix(entity: Entity, out?: number[]): number[]
  /** Sets the Transform's position where given, and keeps this tick's move from being drawn as a glide. */
  teleport(entity: Entity, position?: Vec3Like): void

  /**
   * Adds a system, and gives a function that removes it. A system that is added during a tick runs in that tick only if
   * its place in the order is still to come.
   */
  addSystem(system: System, options?: SystemOptions): () => void
  /**
   * Runs exactly this many ticks (default 1), also when paused. It stops at an error, and throws `WORLD_LOADING` while
   * a load holds the clock.
   */
  step(ticks?: number): void
  /**
   * Runs the ticks that fit in `seconds * timeScale`, 0.25 s worth at most, and gives their number. It runs none while
   * the world is paused or a load holds the clock.
   */
  advance(seconds: number): number
  /**
   * Holds the clock until a load that ticks depend on has settled. `description` names it in errors. Time that passes
   * meanwhile is dropped. If the load fails, `onError` gets the failure and the game goes on.
   */
  hold(load: Promise<unknown>, description?: string): void
  /** Resolves once nothing holds the clock. */
  ready(): Promise<void>
  /** Reads a file through the `read` option. */
  read(url: string): Promise<Uint8Array>

  /**
   * The whole state of the simulation, as a versioned and checksummed file. Not for use within a tick. It holds
   * entities with their numbers, components, hierarchy, names and groups; resources; pending events; the tick and the
   * random generator; what services save, such as animation, tile edits, contacts and 3D physics; and what `input.set`
   * holds. It leaves out `paused`, `timeScale`, presentation-only entities, components marked `presentation`, the
   * Transform of a camera that a controller moves, what `useRenderLoop` writes to any camera's, what `<Each>` adds, and
   * keys that the game neither binds nor reads in ticks. Throws `NOT_SAVEABLE` where a service's state is no plain data.
   */
  snapshot(): Uint8Array
  /**
   * Puts a snapshot back, or throws and changes nothing. In an unchanged game, running on from there gives the same hashes
   * as never having stopped. Not for use within a tick. Values from `get` end, and no `onAdd`, `onRemove`, `onChange` or
   * `onDestroy` runs. What a snapshot leaves out stays if its entity does, and real keys and buttons stay as they are.
   *
   * With JSX, mount the `<Game>` first. React then commits until the mounted tree agrees with the save: a declared entity
   * takes its saved state, and comes back if it was destroyed since. The restore ends later if the saved level has files
   * or code to load, if it is called from an effect, or if the scene has yet to mount. Await `ready()` then; an error that
   * comes that late goes to `onError`.
   *
   * In a game that has changed, what play has written stays, field by field, and all else is as the game now declares it:
   *
   * - Play is whatever writes to the world, and also a prop, tag, name or group that React state has changed. A prop that
   *   follows the world, as through `useResource`, is declared. So is one from `Math.random`, which then differs each time.
   * - An entity or component that the game has added or removed runs its `onAdd` or `onRemove`. A changed value runs no hook.
   * - An `<Entity>` is matched by its `id` or `name`, then by a `key` that is no number, then by its tags, props and
   *   children, and last by its place among its siblings.
   * - A save is refused with `SAVE_MISMATCH` where a level of it, which is a `<Scene>` or the whole game, is not mounted.
   *   That is so if none of its entities match; if under a quarter do, and either most of those mounted are new or none
   *   that play has changed is left; or if its `<Scene>` has another key and at most half are the same as before.
   * - A save of format version 1 does not say what was declared, so its entities keep all their components and values.
   *
   * A saved definition is looked for in the world, and then among all that the page has made. State that has none is kept,
   * with one warning: it is saved again, and is there once the page makes the definition.
   */
  restore(bytes: Uint8Array | ArrayBuffer): RestoreReport
  /**
   * 16 hex digits that are the same for equal states of the simulation. It covers what `snapshot` does, except for
   * input, the order of an object's keys and the bits of a NaN. Not for use within a tick.
   */
  hash(): string

  readonly input: Input
  /** The number of ticks completed. */
  readonly tick: number
  readonly tickRate: number
  readonly capacity: number
  /**
   * Stops `advance`. An error in game code sets it. No tick runs meanwhile, so only code outside ticks can end a pause;
   * `Freeze` is for a pause that input ends.
   */
  paused: boolean
  /** Multiplies the time given to `advance`. Ticks keep their length. Default 1. */
  timeScale: number
  /** A number that is the same as before only if no entity, component or resource has changed. */
  readonly revision: number
  /**
   * False when a tick could change nothing: no system has work, and no event, input or destroy is waiting. A system
   * that a component brings counts only while an entity has that component. What waits for a `Freeze` to end does
   * not count, unless the freeze ends itself.
   */
  readonly needsTick: boolean

  /** Destroys every entity and frees every service. */
  dispose(): void
}
