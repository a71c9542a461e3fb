import type { Entity } from '#core'
import { storesAt } from '#core/kernel/ecs/registry.js'
import type { Store } from '#core/kernel/ecs/store.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { authoredTree, type Authored } from './authored-tree.js'
import { BUILT_IN_PREFIX } from './built-ins.js'
import { Identifiers } from './identifiers.js'
import { attribute, dataLiteral, jsxComment, stringLiteral } from './literals.js'
import { writtenTags, type WrittenTag } from './written-tags.js'

/** Where the game's own components are imported from, for its author to correct. */
const PLACEHOLDER = './your-components'
const PART = 'playset/Part'
const TWEEN = 'playset/Tween'
const LINE_WIDTH = 100
const INDENT = '  '

/** A TSX module whose one component mounts `root` with its descendants, or the whole scene, as it is now. */
export function writeJsx(world: WorldInternals, root?: Entity): string {
  return new ModuleWriter(world, authoredTree(world, root)).write(root === undefined ? '' : world.nameOf(root))
}

const flatten = (nodes: readonly Authored[]): Entity[] =>
  nodes.flatMap(({ entity, children }) => [entity, ...flatten(children)])

/** Lays out items on one line if they fit, and otherwise one to a line. */
function wrapped(indent: string, open: string, items: readonly string[], close: string, comma = ''): string[] {
  const line = `${indent}${[open, items.join(`${comma} `)].join(' ').trimEnd()}${close}`
  if (line.length <= LINE_WIDTH || items.length < 2) return [line]
  return [indent + open, ...items.map((item) => indent + INDENT + item + comma), indent + close.trimStart()]
}

const importLines = (names: Iterable<string>, from: string): string[] =>
  wrapped('', 'import {', [...names].toSorted(), ` } from '${from}'`, ',')

class ModuleWriter {
  readonly #identifiers = new Identifiers()
  readonly #builtIns = new Set<string>()
  readonly #ownComponents = new Map<string, string>()
  readonly #refs = new Map<Entity, string>()
  readonly #tags = new Map<Entity, readonly WrittenTag[]>()
  readonly #written: ReadonlySet<Entity>

  constructor(
    private readonly world: WorldInternals,
    private readonly tree: readonly Authored[],
  ) {
    this.#written = new Set(flatten(tree))
    const nameCounts = new Map<string | undefined, number>()
    for (const entity of world.entities.at) {
      const name = world.nameOf(entity)
      nameCounts.set(name, (nameCounts.get(name) ?? 0) + 1)
    }
    // All tags are worked out before any line is written, since an entity may be referred to by a later one.
    const refer = (entity: Entity, acceptsName: boolean): string | undefined =>
      this.#refer(entity, acceptsName, nameCounts.get(world.nameOf(entity)) === 1)
    for (const entity of this.#written) this.#tags.set(entity, writtenTags(world, entity, refer))
  }

  write(title: string = 'Selection'): string {
    const { tree } = this
    const isWrapped = tree.length > 1
    const body = tree.flatMap((node) => this.#entityLines(node, INDENT.repeat(isWrapped ? 3 : 2), true))
    const jsx = isWrapped ? ['    <>', ...body, '    </>'] : body
    const imports = [
      ...(tree.length > 0 ? importLines(['Entity', ...this.#builtIns], 'playset') : []),
      ...(this.#refs.size > 0 ? importLines(['useRef'], 'react') : []),
      ...this.#ownImportLines(),
    ]
    return [
      ...(imports.length > 0 ? [...imports, ''] : []),
      `export function ${this.#identifiers.forComponent(title, 'Level')}() {`,
      ...Array.from(this.#refs.values(), (ref) => `  const ${ref} = useRef<Entity>(null)`),
      ...(tree.length > 0 ? ['  return (', ...jsx, '  )'] : ['  return null']),
      '}',
      '',
    ].join('\n')
  }

  #refer(entity: Entity, acceptsName: boolean, isNameUnique: boolean): string | undefined {
    const name = this.world.nameOf(entity)
    const isWritten = this.#written.has(entity)
    const nameFindsIt = isWritten ? isNameUnique && !this.#isPart(entity) : !!name && this.world.find(name) === entity
    if (acceptsName && name && nameFindsIt) return stringLiteral(name)
    if (isWritten && !this.#refs.has(entity)) this.#refs.set(entity, this.#identifiers.forRef(name ?? ''))
    return this.#refs.get(entity)
  }

  #isPart(entity: Entity): boolean {
    const { registry, entities } = this.world
    return storesAt(registry, entities.indexOf(entity)).some(({ definition }) => definition.name === PART)
  }

  #ownImportLines(): string[] {
    if (this.#ownComponents.size === 0) return []
    const renamed = [...this.#ownComponents].filter(([name, identifier]) => name !== identifier)
    return [
      '// Your own components: correct this path.',
      ...renamed.map(([name, identifier]) => `// ${identifier} is the one named ${stringLiteral(name)}.`),
      ...importLines(this.#ownComponents.values(), PLACEHOLDER),
    ]
  }

  #entityLines({ entity, children, hasMapObjects, hasModelNodes }: Authored, indent: string, isTop: boolean): string[] {
    // A `<Tween>` is an entity of its own too, which it marks with `ofParent`.
    const tween = this.#tags.get(entity)!.find(({ store }) => store.definition.name === TWEEN)
    if (tween?.attributes.includes('ofParent')) {
      return this.#tagLines({ ...tween, attributes: tween.attributes.filter((prop) => prop !== 'ofParent') }, indent)
    }
    const name = this.world.nameOf(entity)
    const groups = this.world.groupsOf(entity)
    const ref = this.#refs.get(entity)
    const labels = [
      ...(name === undefined ? [] : [attribute('name', stringLiteral(name))]),
      ...(groups.length > 0 ? [attribute('groups', dataLiteral(groups)!)] : []),
    ]
    // A `<Part>` is an entity of its own, whose `name` is the node's.
    const part = this.#tags.get(entity)!.find(({ store }) => store.definition.name === PART)
    const element = part ? this.#import(part.store) : 'Entity'
    const partProps = part?.attributes.some((prop) => prop.startsWith('name=')) ? [] : ['name=""']
    const props = [...(part ? [...partProps, ...part.attributes] : labels), ...(ref ? [attribute('ref', ref)] : [])]
    const inner = indent + INDENT
    // Children inherit `Presentation`.
    const tags = this.#tags
      .get(entity)!
      .filter(({ store }) => isTop || store.definition.name !== 'playset/Presentation')
    const inside = [
      ...(part && labels.length > 0 ? [inner + jsxComment(`Left out, as a Part takes none: ${labels.join(' ')}`)] : []),
      ...tags.flatMap((tag) => (tag === part ? [] : this.#tagLines(tag, inner))),
      ...(hasMapObjects ? [inner + jsxComment("Give the TileMap its function child, for the map's objects.")] : []),
      ...(hasModelNodes ? [inner + jsxComment("Give ModelNodes its function child, for the model's nodes.")] : []),
      ...children.flatMap((child) => this.#entityLines(child, inner, false)),
    ]
    if (inside.length === 0) return wrapped(indent, `<${element}`, props, ' />')
    return [...wrapped(indent, `<${element}`, props, '>'), ...inside, `${indent}</${element}>`]
  }

  #tagLines({ store, attributes, leftOut }: WrittenTag, indent: string): string[] {
    const tag = this.#import(store)
    const note = `Left out of ${tag}, as JSX cannot give it here: ${leftOut.map(stringLiteral).join(', ')}`
    return [
      ...(leftOut.length > 0 ? [indent + jsxComment(note)] : []),
      ...wrapped(indent, `<${tag}`, attributes, ' />'),
    ]
  }

  #import({ definition: { name } }: Store): string {
    if (name.startsWith(BUILT_IN_PREFIX)) {
      const tag = name.slice(BUILT_IN_PREFIX.length)
      this.#builtIns.add(tag)
      return tag
    }
    const own = this.#ownComponents
    if (!own.has(name)) own.set(name, this.#identifiers.forComponent(name, 'Component'))
    return own.get(name)!
  }
}
