// Describes a built-in component, resource or event: types and comments from the source, defaults from its value.
import { membersOf, propsTypeOf } from './members.mjs'
import { commentOf, placeOf } from './source.mjs'

/** @typedef {import('./source.mjs').Source} Source */
/** @typedef {import('./source.mjs').Type} Type */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} given The type that a write takes.
 * @property {string} read The type that a read gives.
 * @property {string} storage
 * @property {unknown} initial
 * @property {boolean} isAutomatic The default stands for a value that is worked out.
 * @property {string} comment
 * @property {string} place
 */

/**
 * @typedef {object} Definition
 * @property {'component' | 'resource' | 'event'} kind
 * @property {string} id Its name in a world and in a save.
 * @property {boolean} isTag It can be used in JSX.
 * @property {{ presentation?: boolean | 'pose', version?: number }} saving
 * @property {Field[]} fields
 * @property {{ name: string, values?: object }[]} requires
 * @property {{ prop: string, event: string }[]} listeners
 * @property {import('./members.mjs').Member[]} props Those of its tag that are neither a field nor a listener.
 */

/** @param {{ name: string }} definition */
const shortName = ({ name }) => name.replace('playset/', '')

/** @param {Source} source @param {import('./source.mjs').TypeSymbol} property @param {any} field @returns {Field} */
function fieldOf(source, property, { kind, initial, options }) {
  const type = source.checker.getTypeOfSymbol(property)
  const types = source.propertyType(type, 'types')
  const choices = options?.map((/** @type {string} */ option) => `'${option}'`).join(' | ')
  /** @param {Type | undefined} part */
  const print = (part) => {
    const text = choices ?? (part ? source.printType(part) : typeof initial)
    // The checker forgets that this number was called an entity.
    return kind === 'entity' || kind === 'target' ? text.replace('number', 'Entity') : text
  }
  const [node] = source.declarationsOf(property)
  return {
    name: property.name,
    given: print(types && source.propertyType(types, 'given')),
    read: print(types && source.propertyType(type, 'initial')),
    storage: kind,
    initial,
    isAutomatic: /\bAUTOMATIC\b/.test(node.initializer?.getText() ?? ''),
    comment: commentOf(node),
    place: placeOf(node),
  }
}

/** @param {Source} source @param {Type} type @param {any} value @returns {Definition | undefined} */
export function definitionOf(source, type, value) {
  const schema = value?.fields && source.propertyType(type, 'schema')
  if (!schema) return undefined
  const properties = new Map(source.checker.getPropertiesOfType(schema).map((property) => [property.name, property]))
  const { requires = [], listeners = {}, presentation, version } = value.options ?? {}
  const propsType = propsTypeOf(source, type)
  return {
    kind: value.kind,
    id: value.name,
    isTag: Boolean(propsType),
    saving: { presentation, version },
    fields: Object.entries(value.fields).flatMap(([name, field]) => {
      const property = properties.get(name)
      return property ? [fieldOf(source, property, field)] : []
    }),
    requires: requires
      .map((/** @type {unknown} */ entry) => [entry].flat())
      .map((/** @type {any[]} */ [component, values]) => ({ name: shortName(component), values })),
    listeners: Object.entries(listeners).map(([prop, event]) => ({ prop, event: shortName(event) })),
    props: (propsType ? membersOf(source, propsType) : []).filter(
      ({ name, type }) => !properties.has(name) && !(name in listeners) && type !== 'never',
    ),
  }
}
