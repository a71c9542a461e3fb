// Shortens the names of internal members in packages/*/dist, which an app's minifier cannot know to be safe.
//
// A name is shortened, everywhere alike, only if all of these hold:
// - a class of ours, or an interface of core, declares a member by it;
// - no type that an entry point exports, or that such a type mentions, has it;
// - the typings of the platform and of the dependencies, for each package that uses it, have no member by it;
// - it is not the name of an export, and no string holds it, so nothing looks it up at run time.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import MagicString from 'magic-string'
import { parseSync } from 'vite'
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

/** @param {string} folder @returns {string[]} */
function declaredNames(folder) {
  // An interface outside core may describe an object of another library.
  const trustsInterfaces = basename(folder) === 'core'
  return filesIn(`${folder}/src`, /\.tsx?$/)
    .flatMap(nodesIn)
    .flatMap((node) => {
      if (node.type === 'TSInterfaceBody') return trustsInterfaces ? node.body : []
      return CLASS_MEMBER.test(node.type) ? node : []
    })
    .flatMap((member) => propertyOf(member)?.name ?? [])
}

/** Follows declarations by name alone, which can only find too many. @param {string[]} typings @param {string[]} entries */
function publicNames(typings, entries) {
  const declarations = typings.flatMap(nodesIn).filter((node) => node.id || node.type === 'ImportSpecifier')
  const mentioned = new Set(entries.flatMap(nodesIn).map((node) => node.name))
  const names = new Set()
  for (const name of mentioned) {
    for (const node of nodesOf(declarations.filter(({ id, local }) => (id ?? local).name === name))) {
      mentioned.add(node.name)
      names.add(propertyOf(node)?.name ?? node.value)
    }
  }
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
  return text.includes(';') ? text.split(/\W+/) : [text]
}

/** Every name of one or two letters. Those that minified code is full of come first, since they compress best. */
function shortNames() {
  const letters = 'etnrisoalcdhufpmgbvwyxkjqz'.split('')
  const pairs = (/** @type {string[]} */ lasts) => letters.flatMap((first) => lasts.map((last) => first + last))
  return [...letters, ...pairs(letters.slice(0, 8)), ...pairs(letters.slice(8))]
}

/** Rewrites a script, with a source map that gives the names back. @param {string} file @param {Map<string, string>} renames */
function rename(file, renames) {
  const code = new MagicString(read(file))
  for (const node of nodesIn(file)) {
    const { name, start, end } = propertyOf(node) ?? {}
    const short = renames.get(name)
    if (short) code.update(start, end, node.shorthand ? `${short}: ${name}` : short, { storeName: true })
  }
  if (!code.hasChanged()) return
  const map = code.generateMap({ source: `${basename(file, '.js')}.long.js`, includeContent: true, hires: 'boundary' })
  writeFileSync(file, `${code.toString()}//# sourceMappingURL=${map.toUrl()}\n`)
}

/** @param {string[]} packages Folders from the root, each with a `dist` that tsc has just made. */
export function shortenNames(packages) {
  const manifest = JSON.parse(read(join(root, 'package.json')))
  const entries = Object.values(manifest.exports).flatMap(({ types }) => (types ? join(root, types) : []))
  const typings = packages.flatMap((folder) => filesIn(`${folder}/dist`, /\.d\.ts$/))
  const kept = publicNames(typings, entries)
  const taken = new Set(kept)
  /** @type {Set<string>} */
  const used = new Set()

  for (const folder of packages) {
    const foreign = foreignNames(folder, manifest)
    for (const name of foreign) taken.add(name)
    for (const node of filesIn(`${folder}/dist`, /\.js$/).flatMap(nodesIn)) {
      for (const name of namesLookedUpBy(node)) kept.add(name)
      const name = propertyOf(node)?.name
      if (name) used.add(name)
      if (foreign.has(name)) kept.add(name)
    }
  }

  const declared = new Set(packages.flatMap(declaredNames))
  const free = shortNames().filter((name) => !taken.has(name) && !kept.has(name) && !used.has(name))
  const long = [...used].filter((name) => name.length > 2 && declared.has(name) && !kept.has(name))
  const renames = new Map(long.map((name, i) => [name, free[i]]))
  for (const folder of packages) for (const file of filesIn(`${folder}/dist`, /\.js$/)) rename(file, renames)
}
