// Reads all that the entry points export, and all of Playset's own that those expose, into plain data.
import { SyntaxKind as Kind } from 'typescript/ast'
import { definitionOf } from './definitions.mjs'
import { ENTRIES } from './entries.mjs'
import { loadEntries } from './load-entries.mjs'
import { borrowedMembersOf, membersOf, propsTypeOf } from './members.mjs'
import { referencesOf, TYPE_KINDS, VALUE_KINDS } from './references.mjs'
import { signatureOf } from './signatures.mjs'
import { commentOf, placeOf, Source } from './source.mjs'

/** @typedef {import('./source.mjs').SyntaxNode} SyntaxNode */
/** @typedef {import('./source.mjs').TypeSymbol} TypeSymbol */

/**
 * One type or value.
 * @typedef {object} Item
 * @property {string} name
 * @property {'interface' | 'type' | 'class' | 'function' | 'jsx' | 'const' | 'definition'} kind
 * @property {boolean} isValue
 * @property {string[]} entries Those that export it. With none, it is only exposed by another item.
 * @property {string} place
 * @property {string} comment
 * @property {{ head: string, body: string[] }[]} signatures More than one for overloads.
 * @property {import('./members.mjs').Member[]} members Of a JSX component, its props.
 * @property {{ name: string, from: string }[]} borrowedProps Those that another package declares.
 * @property {import('./definitions.mjs').Definition} [definition]
 * @property {Item[]} exposes
 * @property {boolean} hasAny
 */

/** @type {Record<number, Item['kind']>} */
const ITEM_KINDS = {
  [Kind.InterfaceDeclaration]: 'interface',
  [Kind.TypeAliasDeclaration]: 'type',
  [Kind.ClassDeclaration]: 'class',
  [Kind.FunctionDeclaration]: 'function',
  [Kind.VariableDeclaration]: 'const',
}

/** An alias counts unless it is generic or a choice. @param {SyntaxNode} node */
const hasMembers = (node) =>
  node.kind === Kind.TypeAliasDeclaration
    ? !node.typeParameters && node.type.kind !== Kind.UnionType
    : Boolean(node.members)

/** @param {Source} source @param {string} name @param {SyntaxNode[]} nodes @param {unknown} value */
function readItem(source, name, nodes, value) {
  const [node] = nodes
  const type = source.checker.getTypeAtLocation(node.name)
  const isValue = VALUE_KINDS.includes(node.kind)
  const definition = isValue ? definitionOf(source, type, value) : undefined
  const props = isValue && !definition && /^[A-Z]/.test(name) ? propsTypeOf(source, type) : undefined
  const declared = nodes.length > 1 ? nodes.filter(({ body }) => !body) : nodes
  const { symbols, hasAny } = referencesOf(source, declared, definition && type)
  /** @type {Item} */
  const item = {
    name,
    kind: definition ? 'definition' : props ? 'jsx' : ITEM_KINDS[node.kind],
    isValue,
    entries: [],
    place: placeOf(node),
    comment: [...new Set(declared.map(commentOf))].join('\n\n').trim(),
    signatures: definition ? [] : declared.map((one) => signatureOf(source, one, name)),
    members: props ? membersOf(source, props) : hasMembers(node) ? membersOf(source, type, node) : [],
    borrowedProps: props ? borrowedMembersOf(source, props) : [],
    definition,
    exposes: [],
    hasAny,
  }
  return { item, symbols }
}

/** @param {Source} source @param {Record<string, Record<string, unknown>>} modules */
function readItems(source, modules) {
  /** @type {Map<SyntaxNode, ReturnType<typeof readItem>>} */
  const read = new Map()

  /** One name may be both a type and a value. @param {TypeSymbol} symbol @param {unknown} [value] */
  const itemsOf = (symbol, name = symbol.name, value) =>
    [VALUE_KINDS, TYPE_KINDS].flatMap((kinds) => {
      const nodes = source.declarationsOf(symbol).filter(({ kind }) => kinds.includes(kind))
      if (nodes.length === 0) return []
      const known = read.get(nodes[0]) ?? readItem(source, name, nodes, value)
      read.set(nodes[0], known)
      return [known.item]
    })

  for (const [entry, file] of Object.entries(ENTRIES)) {
    for (const symbol of source.exportsOf(file)) {
      const items = itemsOf(source.original(symbol), symbol.name, modules[entry][symbol.name])
      const isSupported = items.length > 0 && items.every(({ name }) => name === symbol.name)
      if (!isSupported)
        throw new Error(`Cannot describe ${symbol.name} of ${entry}. Declare it in Playset, by that name.`)
      for (const item of items) item.entries.push(entry)
    }
  }
  // The loop also meets the items that it adds.
  for (const { item, symbols } of read.values()) item.exposes = [...symbols].flatMap((symbol) => itemsOf(symbol))
  return [...read.values()].map(({ item }) => item).sort((a, b) => a.name.localeCompare(b.name, 'en'))
}

/** The items in order of name, and the exports of each entry at run time. */
export async function readSurface() {
  const modules = await loadEntries()
  const source = new Source()
  try {
    return { items: readItems(source, modules), modules }
  } finally {
    source.close()
  }
}
