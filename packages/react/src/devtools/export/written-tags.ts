import { Euler, Quaternion } from 'three'
import { axisOf, fieldAxisOf, type Entity, type Field } from '#core'
import { storesAt } from '#core/kernel/ecs/registry.js'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import type { Store } from '#core/kernel/ecs/store.js'
import { readRow } from '#core/kernel/ecs/table.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Sync } from '../../bindings/world/react-sync.js'
import { BUILT_IN_PREFIX, PUBLIC_TAGS } from './built-ins.js'
import { angleLiteral, attribute, dataLiteral, numberLiteral, poseLiteral, stringLiteral } from './literals.js'

/** One component of an entity, as it is to be written. */
export interface WrittenTag {
  readonly store: Store
  readonly attributes: readonly string[]
  /** The fields whose values JSX cannot give. */
  readonly leftOut: readonly string[]
}

/** Returns the source code that refers to a living entity, or `undefined` if JSX cannot refer to it. */
export type ReferenceWriter = (entity: Entity, acceptsName: boolean) => string | undefined

/** React keeps these props for itself. */
const RESERVED_PROPS = ['key', '__self', '__source', '__proto__']

const requires = (prefab: Store, part: Store): boolean => prefab.requirements.some(({ store }) => store === part)

function isWritable({ definition: { name } }: Store): boolean {
  return !name.startsWith(BUILT_IN_PREFIX) || PUBLIC_TAGS.includes(name.slice(BUILT_IN_PREFIX.length))
}

/** The fewest tags and props that give an entity its components and their values: Transform, prefabs, then their parts. */
export function writtenTags(world: WorldInternals, entity: Entity, refer: ReferenceWriter): WrittenTag[] {
  const { base } = world.registry
  const index = world.entities.indexOf(entity)
  const handle = world.service(Sync).declared.get(entity)
  const declared = handle?.tags.map((tag) => tag.store) ?? []
  const present = storesAt(world.registry, index)
  const stores = [...new Set([...declared.filter((store) => store.has(index)), ...present])].filter(
    (store) => store !== base && isWritable(store),
  )
  const parts = stores.filter((store) => stores.some((prefab) => requires(prefab, store)))
  const outermost = stores.filter((store) => !parts.includes(store))

  return [base, ...outermost, ...parts].flatMap((store) => {
    const { fields, options } = store.definition
    const start = startingValues(store, outermost, store === base)
    const values = readRow(store.table, index)
    for (const [field, hint] of Object.entries(options.hints ?? {})) {
      if (!hint?.runTime) continue
      values[field] = overrideValue(fields[field], handle?.activeTag(store)?.props[field], start[field])
    }
    const attributes: string[] = []
    const leftOut: string[] = []
    for (const [key, field] of Object.entries(fields)) {
      if (store === base && key === 'quaternion') continue
      const number = store !== base ? numberLiteral : key === 'rotation' ? angleLiteral : poseLiteral
      const write = (value: unknown): string | undefined => {
        if (field.axes) return vectorLiteral(field.axes, value, number, key === 'scale')
        if (field.kind !== 'entity' && field.kind !== 'target') {
          return typeof value === 'number' && field.kind !== 'object' ? number(value) : dataLiteral(value)
        }
        if (typeof value === 'string') return stringLiteral(value)
        return world.isAlive(value as Entity) ? refer(value as Entity, field.kind === 'target') : 'null'
      }
      if (values[key] === start[key]) continue
      const code = write(values[key])
      if (code !== undefined && code === write(start[key])) continue
      if (code === undefined || RESERVED_PROPS.includes(key)) leftOut.push(key)
      else attributes.push(attribute(key, code))
    }
    return outermost.includes(store) || attributes.length + leftOut.length > 0 ? [{ store, attributes, leftOut }] : []
  })
}

/** The values that a component has if its tag gives none: its defaults, overridden by each prefab in turn. */
function startingValues(part: Store, prefabs: readonly Store[], isTransform: boolean): AnyValues {
  const { fields } = part.definition
  const values = Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.initial]))
  for (const prefab of prefabs) {
    const given = prefab.requirements.find(({ store }) => store === part)?.values ?? {}
    for (const [key, value] of Object.entries(given)) {
      values[key] = overrideValue(fields[key], value, values[key])
      if (!isTransform || key !== 'quaternion') continue
      const rotation = new Quaternion().copy(values[key] as Quaternion).normalize()
      values['rotation'] = new Euler().setFromQuaternion(rotation)
    }
  }
  return values
}

function overrideValue(field: Field, value: unknown, base: unknown): unknown {
  const { axes, kind } = field
  if (value === undefined) return base
  if (kind === 'color' && typeof value === 'number') return `#${(value & 0xffffff).toString(16).padStart(6, '0')}`
  if (!axes) return value
  return Object.fromEntries(axes.map((axis, i) => [axis, fieldAxisOf(field, value, i) ?? fieldAxisOf(field, base, i)]))
}

function vectorLiteral(
  axes: readonly string[],
  vector: unknown,
  number: (value: number) => string,
  mayBeOneNumber: boolean,
): string {
  const items = axes.map((axis, i) => number(axisOf(vector, axis, i) as number))
  return mayBeOneNumber && axes.length < 4 && new Set(items).size === 1 ? items[0] : `[${items.join(', ')}]`
}
