// A game's JSX as a save describes it, so that a later restore can tell which entity is which, and what has changed.

import type { Entity } from '../../kernel/ecs/entities.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'
import type { Declaration } from './declared.js'
import { tokensOf } from './updates/tokens.js'

/** One `<Entity>`. */
export interface DeclaredNode {
  /** The position of the enclosing `<Entity>` among the nodes, or -1. */
  readonly parent: number
  /** Its `id`, else its `name`, else `''`. */
  readonly label: string
  /** The way to it through React's tree from that parent: for each step, a dot and the element's quoted key or else its index. */
  readonly place: string
  /** Its `<Scene>`, from 1, or 0 for none. */
  readonly scene: number
  /** Its `SavedDeclaration` as JSON, or `'null'` where that is not known. */
  readonly text: string
}

export interface DeclaredTree {
  readonly nodes: readonly DeclaredNode[]
  /** The `place` of each `<Scene>`. */
  readonly scenes: readonly string[]
}

/** The JSX of a save. */
export interface SavedTree {
  /** The entity of each node, or 0 if it was destroyed. */
  readonly entities: ArrayLike<Entity> & Iterable<Entity>
  /** As `encodeTree` gave them. Version 1 has none: its nodes have their order of mounting as their `place`. */
  readonly bytes: Uint8Array | undefined
  /** Is called only where the mounted JSX differs. Throws for nonsense. */
  decode(): DeclaredTree
}

/** A `Declaration` with tokens for its values, and its tags by name. */
export interface SavedDeclaration {
  readonly name: string | undefined
  readonly groups: readonly string[]
  readonly tags: ReadonlyMap<string, AnyValues>
}

export function encodeDeclaration({ name, groups, tags }: Declaration): string {
  const tokens = Array.from(tags, ([{ definition }, values]) => [definition.name, tokensOf(definition.fields, values)])
  return encodeSavedDeclaration({ name, groups, tags: new Map(tokens as [string, AnyValues][]) })
}

/** Equal declarations give equal text, in whatever order their tags and groups were written. */
export function encodeSavedDeclaration({ name, groups, tags }: SavedDeclaration): string {
  return JSON.stringify([name ?? null, groups.toSorted(), [...tags].toSorted(([a], [b]) => (a < b ? -1 : 1))])
}

export function decodeDeclaration(text: string): SavedDeclaration | undefined {
  const tuple = JSON.parse(text) as [string | null, string[], [string, AnyValues][]] | null
  return tuple ? { name: tuple[0] ?? undefined, groups: tuple[1], tags: new Map(tuple[2]) } : undefined
}

type NodeTuple = [parent: number, label: string, place: string, scene: number, declaration: unknown]

export function encodeTree({ nodes, scenes }: DeclaredTree): Uint8Array {
  const encodeNode = ({ parent, label, place, scene, text }: DeclaredNode): string =>
    `${JSON.stringify([parent, label, place, scene]).slice(0, -1)},${text}]`
  return new TextEncoder().encode(`[[${nodes.map(encodeNode).join()}],${JSON.stringify(scenes)}]`)
}

export function decodeTree(bytes: Uint8Array, nodeCount: number): DeclaredTree {
  const [nodeTuples, scenes] = JSON.parse(new TextDecoder().decode(bytes)) as [NodeTuple[], string[]]
  const nodes = nodeTuples.map(([parent, label, place, scene, declaration], position) => {
    if (!(Number.isInteger(parent) && parent >= -1 && parent < position)) throw new Error('An entity lacks its parent.')
    return { parent, label, place, scene, text: JSON.stringify(declaration) }
  })
  if (nodes.length !== nodeCount) throw new Error('It has the wrong number of entities.')
  return { nodes, scenes }
}

/**
 * The keys in a place, outermost first and still quoted, each with the place of the list that it is in. It leaves out those
 * such as `"#2"`, which `<Entity>` gives its own children by their position.
 */
export function keyedStepsIn(place: string): { list: string; key: string }[] {
  const steps = Array.from(place.matchAll(/"(?:\\.|[^"\\])*"/g), ({ 0: key, index }) => ({
    list: place.slice(0, index),
    key,
  }))
  return steps.filter(({ key }) => !/^"#\d+"$/.test(key))
}

export const keysIn = (place: string): string[] => keyedStepsIn(place).map(({ key }) => key)

/** An entity with no label, by its tags, key and position: `<Coin key="gold" at 4, 0, 1>`. */
function describeNode({ text, place }: DeclaredNode): string {
  const tags = new Map(decodeDeclaration(text)?.tags)
  const position = tags.get('playset/Transform')?.position as unknown[] | undefined
  tags.delete('playset/Transform')
  const key = keysIn(place).at(-1)
  const at = position?.map((part) => (typeof part === 'number' ? Number(part.toFixed(2)) : 0)).join(', ')
  const parts = [[...tags.keys()].map(shortName).join(', ') || 'Entity', key && `key=${key}`, at && `at ${at}`]
  return `<${parts.filter(Boolean).join(' ')}>`
}

/** A node as reports and errors name it: `/level/door`. */
export function pathOf(nodes: readonly DeclaredNode[], position: number): string {
  let path = ''
  for (let at = position; at >= 0; at = nodes[at].parent) path = `/${nodes[at].label || describeNode(nodes[at])}${path}`
  return path
}

/** A definition's name as games write it. */
export const shortName = (name: string): string => name.replace(/^playset\//, '')
