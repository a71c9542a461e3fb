import { PlaysetError } from '../../base/errors/playset-error.js'
import type { SystemEntry } from '../loop/schedule.js'
import type { World } from '../world/world-api.js'
import type { Entity } from './entities.js'
import type { HeardEvent } from './events.js'
import type { Field } from './fields.js'
import { remember } from './page-definitions.js'
import { fieldsOf, type Given, type NoFields, type Schema } from './schema.js'
import type { Service } from './services.js'

interface Described<Kind extends string, S extends Schema> {
  readonly kind: Kind
  /** Identifies the definition in a world, so a hot reload keeps its values. */
  readonly name: string
  readonly fields: { readonly [Name in keyof S]: Field }
  /** The schema as it was given. */
  readonly schema: S
}

/** What a component's hooks get. */
export interface EntityContext {
  readonly world: World
  readonly entity: Entity
}

/** The events that a component's JSX tag offers as props, such as `{ onHit: Hit }`. Each has an `entity` field. */
export type ListenerProps = Readonly<Record<string, EventType>>

/** How a component or resource is saved. */
export interface SaveOptions {
  /**
   * Marks it as no part of the simulation's state, so that it is neither saved nor hashed. `'pose'` says the same of
   * its entity's Transform, and `'camera'` of what `useRenderLoop` writes to that Transform. With those two, a field
   * that a tick was the last to write, as in a cutscene, is saved and restored all the same, though it is never hashed.
   */
  readonly presentation?: boolean | 'pose' | 'camera'
  /**
   * Raise it when old values need `migrate`. Fields are matched by name: a new one takes its default and a dropped one
   * is ignored, so those need neither. Default 1.
   */
  readonly version?: number
  /** Turns the values that an earlier version saved into this one's. A field that it leaves out gets its default. */
  readonly migrate?: (values: Record<string, unknown>, version: number) => Record<string, unknown>
}

/** What tools such as the inspector and Storybook should know of a field. A hint never changes or refuses a value. */
export interface FieldHint {
  /** The lowest sensible value of a number. With `max`, it gets a slider. */
  readonly min?: number
  /** The highest sensible value of a number. */
  readonly max?: number
  /** How far one step of a slider or a drag moves a number. */
  readonly step?: number
  /** What a number is measured in, such as `'s'`, `'px'`, `'°'` or `'units/s'`. */
  readonly unit?: string
  /** Says that a string is the URL of a file, and gives the extensions that it may have, without dots. */
  readonly url?: readonly string[]
  /** Says that a string is the name of an entity, as in a `target()` field. A mistyped one is warned of in development. */
  readonly entityName?: boolean
  /** Says that the game writes the field as it runs, so that a scene which is copied as JSX has it only as its tag gave it. */
  readonly runTime?: boolean
  /** The number that stands for "automatic" and is no amount, so that a tween does not count from it. */
  readonly automatic?: number
}

/** How a resource is saved and shown. A component has these options too. */
export interface ResourceOptions<Name extends PropertyKey = string> extends SaveOptions {
  /** For tools, by field. */
  readonly hints?: { readonly [Field in Name]?: FieldHint }
}

/** What a component brings with it. */
export interface ComponentOptions<
  Name extends PropertyKey = string,
  Listeners extends ListenerProps = ListenerProps,
> extends ResourceOptions<Name> {
  /**
   * Added with the component where absent. Values given at spawn or in JSX win over those given here.
   *
   * A part may be given the listeners that its tag takes, as in `[Collider, { onEnter: strike }]`. They hear the events
   * of every entity that has this component, however it got it, also after a restore. They run before those of the
   * entity's tags, in the order of their prefabs' names.
   */
  readonly requires?: readonly ComponentEntry[]
  /**
   * Installed in a world with the component's first use. Each may come with its options, as in
   * `[[bury, { phase: 'late' }]]`. A function that several components bring runs once.
   */
  readonly systems?: readonly SystemEntry[]
  /** Function props of the JSX tag, each called for its event when that names the entity. */
  readonly listeners?: Listeners
  /** The services that its hooks keep up to date. A restore runs no hooks: it makes these, and calls their `restore`. */
  readonly services?: readonly Service[]
  /**
   * Runs once the component, and all that was added in the same call, has its values. Like the other hooks, it may
   * change the world.
   */
  readonly onAdd?: (context: EntityContext) => void
  /**
   * Runs once for each add, while the component can still be read. When an entity is destroyed, it runs for children
   * first, and within one entity in the order of the components' names.
   */
  readonly onRemove?: (context: EntityContext) => void
  /**
   * Runs at once when an assignment, `set` or a prop gives a field another value. It does not run for vectors, starting
   * values or writes to columns.
   */
  readonly onChange?: { readonly [Field in Name]?: (context: EntityContext) => void }
}

/** A kind of data that entities can have. One with no fields only marks its entities. */
export interface Component<
  S extends Schema = Schema,
  Listeners extends ListenerProps = ListenerProps,
> extends Described<'component', S> {
  readonly options: ComponentOptions<string, Listeners>
}

/** Data of which a world has exactly one. */
export interface Resource<S extends Schema = Schema> extends Described<'resource', S> {
  readonly options: ResourceOptions
}

/** A kind of message between systems. */
export interface EventType<S extends Schema = Schema> extends Described<'event', S> {}

/** Anything that `world.use` takes. */
export type Definition = Component | Resource | EventType | Service

/** A component, alone or with its starting values. */
export type ComponentEntry = Component | readonly [Component, object]

/** A list of entries, with each one's values checked against its own schema. */
export type CheckedEntries<Entries extends readonly ComponentEntry[]> =
  Entries extends ExpectedEntries<Entries> ? Entries : ExpectedEntries<Entries>

type ExpectedEntries<Entries extends readonly ComponentEntry[]> = {
  [I in keyof Entries]: Entries[I] extends readonly [Component<infer S>, infer V]
    ? readonly [
        Component<S>,
        Given<S> & (keyof V extends keyof S ? unknown : { 'no such field': Exclude<keyof V, keyof S> }),
      ]
    : Entries[I]
}

/** The same for a prefab's parts, which also take their listeners. */
export type CheckedParts<Entries extends readonly ComponentEntry[]> =
  Entries extends ExpectedParts<Entries> ? Entries : ExpectedParts<Entries>

type ExpectedParts<Entries extends readonly ComponentEntry[]> = {
  [I in keyof Entries]: Entries[I] extends readonly [Component<infer S, infer Listeners>, infer V]
    ? readonly [
        Component<S, Listeners>,
        Given<S> &
          GivenListeners<Listeners> &
          (keyof V extends keyof S | keyof Listeners
            ? unknown
            : { 'no such field': Exclude<keyof V, keyof S | keyof Listeners> }),
      ]
    : Entries[I]
}

/** The functions that a component's listeners take, by their names. */
export type GivenListeners<Listeners extends ListenerProps> = {
  readonly [Name in keyof Listeners]?:
    (Listeners[Name] extends EventType<infer Event> ? (event: HeardEvent<Event>) => void : never) | undefined
}

function describe<Kind extends string, S extends Schema>(kind: Kind, name: string, schema: S): Described<Kind, S> {
  if (typeof name !== 'string' || name === '') {
    throw new PlaysetError(
      'INVALID_SCHEMA',
      `This ${kind} has no name. Give one as the first argument, such as 'Health'.`,
    )
  }
  return { kind, name, schema, fields: fieldsOf(name, schema) as Described<Kind, S>['fields'] }
}

/** Catches a wrong import, and values that were given without their component. */
export function checkKind(definition: Definition, kind: Definition['kind']): void {
  if (definition?.kind === kind) return
  const given = definition?.kind ? `the ${definition.kind} ${definition.name}` : typeof definition
  const message = `Expected a defined ${kind}, not ${given}. Check the import, or give [Component, values].`
  throw new PlaysetError('INVALID_DEFINITION', message)
}

/**
 * Defines a component. With `requires` and `systems` it is a prefab, or a whole feature.
 *
 * Worlds and saves know a definition by its name, so two different ones of one name in a world throw
 * `DEFINITION_CONFLICT`. In development, one that may be a hot reload replaces the other instead: a field keeps its value
 * if that still fits, and otherwise takes its default, and a dropped field gets a warning.
 */
export function defineComponent<
  S extends Schema = NoFields,
  Listeners extends ListenerProps = NoFields,
  const Required extends readonly ComponentEntry[] = [],
>(
  name: string,
  schema: S = {} as S,
  options: Omit<ComponentOptions<keyof S, Listeners>, 'requires'> & {
    readonly requires?: CheckedParts<Required>
  } = {},
): Component<S, Listeners> {
  return remember<Component<S, Listeners>>({ ...describe('component', name, schema), options })
}

/**
 * Defines a resource: a singleton with the same schemas as a component. A world knows it by its name, as it does a
 * component.
 */
export function defineResource<S extends Schema>(
  name: string,
  schema: S,
  options: ResourceOptions<keyof S> = {},
): Resource<S> {
  return remember<Resource<S>>({ ...describe('resource', name, schema), options })
}

/**
 * Defines a kind of message. `world.emit` sends one, systems read it with `world.events`, and `world.on` listens for
 * it.
 */
export function defineEvent<S extends Schema = NoFields>(name: string, schema: S = {} as S): EventType<S> {
  return remember(describe('event', name, schema))
}

/** A query term that leaves out the entities with a component. */
export interface Without {
  readonly kind: 'not'
  readonly component: Component
}

/** Leaves the entities that have `component` out of a query. */
export function not(component: Component): Without {
  return { kind: 'not', component }
}
