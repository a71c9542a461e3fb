import type { Entity } from '../../kernel/ecs/entities.js'
import { decodeDeclaration, type DeclaredNode, type DeclaredTree, type SavedTree } from './declared-tree.js'
import type { Declared, Jsx, MountedNode, MountedTree } from './declared.js'
import { matchEntities } from './updates/match-entities.js'
import { areSimilar } from './updates/similarity.js'

export function haveSameBytes(a: Uint8Array, b: Uint8Array | undefined): boolean {
  if (a.length !== b?.length) return false
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return true
}

/**
 * Which mounted `<Entity>` is which of a save, through the commits of one restore. Each is first taken for the one in its
 * place, which is right in an unchanged game. Props that read the world say little until React has followed the save, so
 * what entities declare is compared only if the trees still differ then.
 */
export class TreeBinding {
  /** As of the last `bind`. */
  mounted!: MountedTree
  /** By mounted node: the position of its saved one, or -1. */
  pairs: readonly number[] = []
  /** Whether the mounted tree is the saved one, so that no entity has anything to update. */
  isUnchanged = false
  /** The mounted nodes that `match` found no one saved node for. */
  ambiguous: readonly number[] = []
  /** What `match` has decided: a saved position, or -1 for none so far. */
  readonly #decided = new Map<Declared, number>()
  #decoded: DeclaredTree | undefined

  constructor(
    readonly savedTree: SavedTree,
    /** Whether other tags and props are no change, as long as the entities are in their places. */
    private readonly ignoresProps: boolean,
  ) {}

  get saved(): DeclaredTree {
    this.#decoded ??= this.savedTree.decode()
    return this.#decoded
  }

  /** The saved entity of a mounted node: 0 if it was destroyed, and `undefined` if the save lacks it. */
  entityOf(position: number): Entity | undefined {
    return this.savedTree.entities[this.pairs[position]]
  }

  /** Whether a mounted node is surely its saved one, and not only in its place. */
  isSure(position: number): boolean {
    return this.pairs[position] >= 0 && (this.isUnchanged || this.#decided.has(this.mounted.nodes[position].handle))
  }

  /** The saved nodes that were alive, and that no mounted one is. */
  get missing(): number[] {
    if (this.isUnchanged) return []
    const paired = new Set(this.pairs)
    return Array.from(this.savedTree.entities).flatMap((entity, at) => (entity !== 0 && !paired.has(at) ? at : []))
  }

  bind(jsx: Jsx): void {
    const mounted = jsx.tree()
    if (mounted === this.mounted) return
    this.mounted = mounted
    this.isUnchanged = haveSameBytes(mounted.bytes, this.savedTree.bytes)
    if (this.isUnchanged) {
      this.pairs = mounted.nodes.map((_, position) => position)
      return
    }
    const nodes = this.savedTree.bytes ? mounted.nodes : inMountOrder(mounted.nodes, jsx.mounted)
    this.pairs = this.#pairByPlace(nodes)
    this.isUnchanged = this.missing.length === 0 && nodes.every((node, at) => this.#isAsSaved(node, this.pairs[at]))
  }

  /** Matches the nodes by what they declare, anew, since more may have mounted. Gives whether that decided anything new. */
  match(): boolean {
    if (this.isUnchanged) return false
    const { nodes } = this.mounted
    const { pairs, ambiguous } = matchEntities(this.saved.nodes, nodes)
    const isNew = nodes.some(({ handle }, at) => this.#decided.get(handle) !== pairs[at])
    nodes.forEach(({ handle }, at) => this.#decided.set(handle, pairs[at]))
    this.pairs = pairs
    this.ambiguous = ambiguous
    return isNew
  }

  /** By saved scene, from 1: the mounted one that it is, from 1, or 0 if there is none. */
  matchScenes(): number[] {
    const { nodes, scenes } = this.mounted
    if (haveSameBytes(this.mounted.bytes, this.savedTree.bytes) || !this.savedTree.bytes) {
      return [0, ...scenes.map((_, i) => i + 1)]
    }
    const { saved } = this
    const byEntities = new Map<number, number>()
    this.pairs.forEach((position, at) => {
      if (position >= 0 && nodes[at].scene > 0) byEntities.set(saved.nodes[position].scene, nodes[at].scene)
    })
    const matched = saved.scenes.map((place, i) => {
      const inOrder = scenes.length === saved.scenes.length ? i + 1 : 0
      return byEntities.get(i + 1) ?? (scenes.indexOf(place) + 1 || inOrder)
    })
    return [0, ...matched]
  }

  #pairByPlace(nodes: readonly MountedNode[]): number[] {
    const taken = new Set(nodes.map(({ handle }) => this.#decided.get(handle)))
    const waiting = new Map<string, number[]>()
    const keysOf = ({ label, place }: DeclaredNode, parent: number): string[] =>
      label ? [`${parent} ${place} ${label}`, `${parent}  ${label}`] : [`${parent} ${place}`]
    // Last first, so that each list gives its nodes in order from its end.
    for (let position = this.saved.nodes.length - 1; position >= 0; position--) {
      const node = this.saved.nodes[position]
      for (const key of keysOf(node, node.parent)) {
        const list = waiting.get(key) ?? []
        list.push(position)
        waiting.set(key, list)
      }
    }
    const take = (key: string): number | undefined => {
      const list = waiting.get(key) ?? []
      while (list.length > 0 && taken.has(list.at(-1))) list.pop()
      return list.pop()
    }
    const pairs: number[] = []
    for (const node of nodes) {
      let position = this.#decided.get(node.handle)
      if (node.parent < 0 || pairs[node.parent] >= 0) {
        for (const key of keysOf(node, pairs[node.parent] ?? -1)) position ??= take(key)
      }
      taken.add(position)
      pairs.push(position ?? -1)
    }
    return pairs
  }

  #isAsSaved(node: DeclaredNode, position: number): boolean {
    const saved = this.saved.nodes[position]
    if (saved?.place !== node.place || saved.label !== node.label) return false
    if (saved.parent !== (this.pairs[node.parent] ?? -1)) return false
    if (this.ignoresProps || saved.text === node.text) return true
    // A destroyed entity renders nothing, so its tags have not followed the restored world.
    const [before, after] = [saved, node].map(({ text }) => ({ declaration: decodeDeclaration(text) }))
    return this.savedTree.entities[position] === 0 && areSimilar(before, after)
  }
}

/** The nodes with places as version 1 has them: each counts the earlier mounts with its parent and label. */
function inMountOrder(nodes: readonly MountedNode[], mountOrder: Iterable<Declared>): MountedNode[] {
  const byHandle = new Map(nodes.map((node) => [node.handle, node]))
  const counts = new Map<string, number>()
  for (const handle of mountOrder) {
    const node = byHandle.get(handle)
    if (!node) continue
    const count = counts.get(`${node.parent} ${node.label}`) ?? 0
    counts.set(`${node.parent} ${node.label}`, count + 1)
    byHandle.set(handle, { ...node, place: `#${count}` })
  }
  return [...byHandle.values()]
}
