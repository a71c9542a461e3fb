// Shortens the names of internal members in packages/*/dist, which an app's minifier cannot know to be safe.
//
// A name is shortened, everywhere alike, only if all of these hold:
// - a class or interface of ours declares a member by it, and our code gives one a value;
// - no type that an entry point exports, or that such a type mentions, has it;
// - the typings of the platform and of the dependencies, for each package that uses it, have no member by it, or the
//   type checker finds that it is used on our own objects alone;
// - it is not the name of an export, and no string holds it, so nothing looks it up at run time;
// - each object literal with that key has a type that declares it, so it is no entry in a table of names.
//
// Names that only instances of classes have, and never optionally, share short ones wherever no class has both.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import MagicString from 'magic-string'
import { parseSync } from 'vite'
import { chooseShortNames } from './choose-short-names.mjs'
import { ownNames } from './own-names.mjs'
import { root } from './run.mjs'

/** @typedef {Record<string, any>} SyntaxNode */

const CLASS_MEMBER = /^(TSAbstract)?(Property|Method)Definition$|^TSParameterProperty$/

/** @param {string} file */
const read = (file) => readFileSync(file, 'utf8')

/** @param {string} folder From the root. @param {RegExp} pattern */
const filesIn = (folder, pattern) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .map((name) => join(root, folder, name))
    .toSorted()

/** Every node of a syntax tree. @param {any} tree @param {SyntaxNode[]} nodes */
function nodesOf(tree, nodes = []) {
  if (typeof tree !== 'object' || tree === null) return nodes
  if (tree.type) nodes.push(tree)
  for (const child of Object.values(tree)) nodesOf(child, nodes)
  return nodes
}

/** @param {string} file */
const nodesIn = (file) => nodesOf(parseSync(file, read(file)).program)

/** The identifier by which a node names a property, if it does. @param {SyntaxNode} node */
function propertyOf(node) {
  const name = node.key ?? node.property ?? node.parameter?.left ?? node.parameter
  return !node.computed && name?.type === 'Identifier' ? name : undefined
}

/** The members that a class or an interface declares. @param {SyntaxNode} node @returns {SyntaxNode[]} */
function membersOf(node) {
  if (node.type === 'TSInterfaceBody') return node.body
  return node.type === 'ClassBody' ? nodesOf(node).filter(({ type }) => CLASS_MEMBER.test(type)) : []
}

/** @param {SyntaxNode[]} nodes @returns {string[]} */
const namesOf = (nodes) => nodes.flatMap((node) => propertyOf(node)?.name ?? [])

/** For each class, its members' names with those that it inherits from ours. @param {SyntaxNode[]} source */
function namesByClass(source) {
  const classes = source.filter(({ type }) => type === 'ClassDeclaration' || type === 'ClassExpression')
  // An import may give a base class another name.
  const imports = source.filter(({ type }) => type === 'ImportSpecifier')
  /** @param {SyntaxNode} node @returns {string[]} */
  function namesIn({ body, superClass }) {
    const names = nodesOf(superClass).flatMap(({ name }) => name ?? [])
    names.push(...imports.filter(({ local }) => names.includes(local.name)).map(({ imported }) => imported.name))
    const bases = classes.filter((other) => other.id && other.body !== body && names.includes(other.id.name))
    return [...namesOf(membersOf(body)), ...bases.flatMap(namesIn)]
  }
  return classes.map(namesIn)
}

/** The typings that an import names, unless they are another package's. @param {string} from @param {string} source */
function typingsOf(from, source) {
  if (source === '#core') return join(root, 'packages/core/dist/internal.d.ts')
  return source.startsWith('.') ? join(dirname(from), source.replace(/\.js$/, '.d.ts')) : undefined
}

/** The members of what the entries export, and of every type that those mention. @param {string[]} entries */
function publicNames(entries) {
  /** @type {Map<string, SyntaxNode[]>} */
  const parsed = new Map()
  const followed = new Set()
  const names = new Set()

  /** @param {string | undefined} file @param {string} name As the file knows it, such as `core.Field`, or `*` for all that it exports. */
  function follow(file, name) {
    if (!file || followed.has(`${file} ${name}`)) return
    followed.add(`${file} ${name}`)
    if (!parsed.has(file)) parsed.set(file, nodesIn(file))
    for (const node of parsed.get(file) ?? []) {
      const source = node.source && typingsOf(file, node.source.value)
      if (node.type === 'ExportAllDeclaration') follow(source, name)
      for (const { type, local, imported, exported } of node.specifiers ?? []) {
        if (exported && (name === '*' || exported.name === name)) follow(node.source ? source : file, local.name)
        if (type === 'ImportNamespaceSpecifier' && name.startsWith(`${local.name}.`)) follow(source, name.split('.')[1])
        else if (!exported && local.name === name && type !== 'ImportNamespaceSpecifier')
          follow(source, imported?.name ?? '*')
      }
      if (node.id && (name === '*' || node.id.name === name)) takeIn(file, nodesOf(node))
    }
  }

  /** @param {string} file @param {SyntaxNode[]} nodes Of one declaration. */
  function takeIn(file, nodes) {
    const keys = new Set(nodes.map(propertyOf))
    for (const node of nodes) {
      names.add(propertyOf(node)?.name ?? node.value)
      if (node.type === 'TSImportType') follow(typingsOf(file, node.source.value), node.qualifier?.name ?? '*')
      if (node.type === 'TSQualifiedName') follow(file, `${node.left.name}.${node.right.name}`)
      // A member or a parameter does not refer to the function that happens to share its name.
      if (node.type === 'Identifier' && !keys.has(node) && !node.typeAnnotation) follow(file, node.name)
    }
  }

  for (const entry of entries) follow(entry, '*')
  return names
}

/** The members in the typings of what a package can reach. @param {string} folder @param {Record<string, any>} manifest */
function foreignNames(folder, { dependencies, peerDependencies }) {
  const isCore = basename(folder) === 'core'
  const libraries = Object.keys(
    isCore ? dependencies : { ...dependencies, ...peerDependencies, '@types/react-dom': '' },
  )
  const files = [
    ...filesIn('node_modules/@typescript', isCore ? /lib\.(es|webworker).*\.d\.ts$/ : /\.d\.ts$/),
    ...libraries.flatMap((name) => filesIn(`node_modules/${name}`, /\.d\.[cm]?ts$/)),
  ]
  const member = /(?:^|[{;])\s*(?:[a-z]+ )*["']?(\w+)["']?\??\s*[:(<]/gm
  const code = files.map((file) => read(file).replaceAll(/\/\*[^]*?\*\//g, '')).join('\n')
  const names = new Set(Array.from(code.matchAll(member), ([, name]) => name))
  if (!names.has('byteLength')) throw new Error("TypeScript's typings of the language are not where they used to be.")
  return names
}

/** Exports, and the words of strings that are a name or hold code, as a shader does. @param {SyntaxNode} node */
function namesLookedUpBy(node) {
  if (node.type === 'ExportNamedDeclaration') {
    const { declaration, specifiers } = node
    const parts = declaration ? (declaration.declarations ?? [declaration]) : specifiers
    return parts.map((/** @type {SyntaxNode} */ { id, exported }) => (id ?? exported).name)
  }
  const text = node.value?.cooked ?? node.value
  if (typeof text !== 'string') return []
  return text.includes(';') ? text.replaceAll(/\/\/ .*/g, '').split(/\W+/) : [text]
}

/**
 * Writes a file's named numbers where they are used, which is shorter than the name that a minifier gives them.
 * @param {MagicString} code @param {SyntaxNode[]} nodes The program first.
 */
function inlineNumbers(code, nodes) {
  /** @type {SyntaxNode[]} */
  const statements = nodes[0].body
  const properties = new Set(nodes.map(propertyOf))
  for (const { id, init } of statements.flatMap(({ kind, declarations }) => (kind === 'const' ? declarations : []))) {
    // No inner variable is named in capitals, so none can shadow it.
    if (typeof init.value !== 'number' || !/^[A-Z_\d]+$/.test(id.name)) continue
    if (nodes.some(({ shorthand, key, local }) => (shorthand ? key : local)?.name === id.name)) continue
    for (const node of nodes) {
      if (node.name === id.name && node !== id && !properties.has(node))
        code.update(node.start, node.end, `(${init.raw})`)
    }
  }
}

/**
 * Takes the indentation and the comments out of the templates that are marked as GLSL, which a minifier leaves alone.
 * @param {MagicString} code @param {SyntaxNode[]} nodes
 */
function tightenShaders(code, nodes) {
  for (const { type, start, quasis } of nodes) {
    if (type !== 'TemplateLiteral' || !code.original.endsWith('/* glsl */ ', start)) continue
    for (const part of quasis) {
      const text = code.original.slice(part.start, part.end)
      const tight = text.replaceAll(/^ *\/\/ .*\n/gm, '').replaceAll(/\n +/g, '\n')
      if (tight !== text) code.update(part.start, part.end, tight)
    }
  }
}

/** The fields that a class declares empty and that its constructor then sets. @param {SyntaxNode} node @returns {SyntaxNode[]} */
function redundantFields(node) {
  if (node.type !== 'ClassBody') return []
  /** @type {SyntaxNode[]} */
  const members = node.body
  /** @type {SyntaxNode[]} */
  const steps = members.find(({ kind }) => kind === 'constructor')?.value.body.body ?? []
  const assigned = namesOf(
    steps.flatMap(({ expression }) => (expression?.left?.object?.type === 'ThisExpression' ? expression.left : [])),
  )
  return members.filter((member) => member.value === null && assigned.includes(propertyOf(member)?.name))
}

/** Rewrites a script, with a source map that gives the names back. @param {string} file @param {Map<string, string>} renames */
function rename(file, renames) {
  const code = new MagicString(read(file))
  const nodes = nodesIn(file)
  inlineNumbers(code, nodes)
  tightenShaders(code, nodes)
  const dropped = new Set(nodes.flatMap(redundantFields))
  for (const { start, end } of dropped) code.remove(start, end)
  for (const node of nodes) {
    const { name, start, end } = propertyOf(node) ?? {}
    const short = renames.get(name)
    if (short && !dropped.has(node))
      code.update(start, end, node.shorthand ? `${short}: ${name}` : short, { storeName: true })
  }
  if (!code.hasChanged()) return
  const map = code.generateMap({ source: `${basename(file, '.js')}.long.js`, includeContent: true, hires: 'boundary' })
  writeFileSync(file, `${code.toString()}//# sourceMappingURL=${map.toUrl()}\n`)
}

/** @param {string[]} packages Folders from the root, each with a `dist` that tsc has just made. */
export function shortenNames(packages) {
  const manifest = JSON.parse(read(join(root, 'package.json')))
  const entries = Object.values(manifest.exports).flatMap(({ types }) => (types ? join(root, types) : []))
  const kept = publicNames(entries)
  /** @type {string[]} */
  const uses = []
  /** @type {Set<string>} */
  const alsoForeign = new Set()

  for (const folder of packages) {
    const nodes = filesIn(`${folder}/dist`, /\.js$/).flatMap(nodesIn)
    const foreign = foreignNames(folder, manifest)
    for (const name of nodes.flatMap(namesLookedUpBy)) kept.add(name)
    for (const name of namesOf(nodes)) {
      uses.push(name)
      if (foreign.has(name)) alsoForeign.add(name)
    }
  }

  const source = packages.flatMap((folder) => filesIn(`${folder}/src`, /\.tsx?$/)).flatMap(nodesIn)
  const classes = namesByClass(source)
  const declared = new Set(namesOf(source.flatMap(membersOf)))
  const onPlainObjects = new Set([
    ...namesOf(source.flatMap((node) => (node.type === 'ObjectExpression' ? node.properties : []))),
    ...source.flatMap((node) => (node.type === 'JSXAttribute' ? node.name.name : [])),
  ])
  const optional = new Set(namesOf(source.filter((node) => node.optional && node.type !== 'MemberExpression')))
  const assigned = namesOf(source.flatMap((node) => (node.type === 'AssignmentExpression' ? node.left : [])))
  // A name that an interface merely describes may be an untyped one of another library.
  const defined = new Set([...classes.flat(), ...onPlainObjects, ...assigned])

  const internal = [...new Set(uses)].filter(
    (name) => name.length > 2 && declared.has(name) && defined.has(name) && !kept.has(name),
  )
  const renames = chooseShortNames({
    long: [...ownNames(packages, internal, alsoForeign)],
    uses,
    classes,
    isShareable: (name) => !onPlainObjects.has(name) && !optional.has(name),
  })
  for (const folder of packages) for (const file of filesIn(`${folder}/dist`, /\.js$/)) rename(file, renames)
}
