// Reads the source through the type checker, and prints its types on one line with no comments.
import { join, relative } from 'node:path'
import { SyntaxKind as Kind } from 'typescript/ast'
import { API, SymbolFlags, TypeFormatFlags } from 'typescript/sync'
import { root } from '../run.mjs'

/** @typedef {import('typescript/sync').Symbol} TypeSymbol */
/** @typedef {import('typescript/sync').Type} Type */
/** @typedef {any} SyntaxNode */

const TYPE_FORMAT =
  TypeFormatFlags.NoTruncation |
  TypeFormatFlags.UseSingleQuotesForStringLiteralType |
  TypeFormatFlags.UseAliasDefinedOutsideCurrentScope

/** @param {string} path */
const fromRoot = (path, base = root) => relative(base, path).replaceAll('\\', '/')

/** The checker's paths need not keep their letter case. @param {string} path */
const isOurs = (path) => /^packages\/\w+\/src\//.test(fromRoot(path.toLowerCase(), root.toLowerCase()))

/** @param {string} code */
const oneLine = (code) =>
  code
    .replace(/\/\*[^]*?\*\/|(?<=^|\s)\/\/.*/g, '')
    .replace(/import\(['"][^)]*\)\./g, '')
    .replace(/\s+/g, ' ')
    .replace(/"([^"']*)"/g, "'$1'")
    .replace(/; }/g, ' }')
    .replace(/([[(<]) |,? ([\])])/g, '$1$2')
    .replace(/;? ?$/, '')

/** @param {SyntaxNode} node @param {number} kind */
export const hasModifier = (node, kind) =>
  Boolean(node.modifiers?.some((/** @type {SyntaxNode} */ modifier) => modifier.kind === kind))

/** Whether users can reach a member. The build leaves those marked as internal out of the types. @param {SyntaxNode} member */
export const isPublic = (member) =>
  !hasModifier(member, Kind.PrivateKeyword) &&
  member.name?.kind !== Kind.PrivateIdentifier &&
  !commentOf(member).includes('@internal')

/** The members of an interface or class that a user sees. @param {SyntaxNode} node @returns {SyntaxNode[]} */
export const publicMembers = (node) => [...node.members].filter(isPublic)

/** What a file calls Playset's own exports, where that is not their name. @param {SyntaxNode} file */
function renamedImports({ statements }) {
  const specifiers = [...statements]
    .filter((node) => node.kind === Kind.ImportDeclaration && /^[.#]/.test(node.moduleSpecifier.text))
    .flatMap((node) => [...(node.importClause?.namedBindings?.elements ?? [])])
  return new Map(specifiers.filter((one) => one.propertyName).map((one) => [one.name.text, one.propertyName.text]))
}

export class Source {
  #api = new API({ cwd: root })

  constructor() {
    const openProjects = [join(root, 'scripts/api/entries.tsconfig.json')]
    const [{ program, checker }] = this.#api.createSnapshot({ openProjects }).getProjects()
    this.program = program
    this.checker = checker
  }

  close() {
    this.#api.close()
  }

  /** @param {string} file From the root. */
  exportsOf(file) {
    const module = this.checker.getSymbolOfSourceFile(join(root, file))
    if (!module) throw new Error(`TypeScript did not open ${file}.`)
    return this.checker.getExportsOfModule(module)
  }

  /** Follows imports and exports. @param {TypeSymbol} symbol */
  original(symbol) {
    return symbol.flags & SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol
  }

  /** Those in Playset's own source. @param {TypeSymbol | undefined} symbol @returns {SyntaxNode[]} */
  declarationsOf(symbol) {
    const ours = symbol?.declarations.filter(({ path }) => isOurs(path))
    return ours?.map((handle) => handle.resolve()) ?? []
  }

  /** @param {Type} type @param {string} name */
  propertyType(type, name) {
    const property = this.checker.getPropertyOfType(this.checker.getNonNullableType(type), name)
    return property && this.checker.getTypeOfSymbol(property)
  }

  /** @param {SyntaxNode} node */
  print(node) {
    const renamed = renamedImports(node.getSourceFile())
    return oneLine(this.#api.printer.printNode(node)).replace(/\w+/g, (word) => renamed.get(word) ?? word)
  }

  /** @param {Type} type @param {number} flags */
  printType(type, flags = 0) {
    return oneLine(this.checker.typeToString(type, undefined, TYPE_FORMAT | flags))
  }
}

/** As `file:line`. @param {SyntaxNode} node */
export function placeOf(node) {
  const { fileName, text } = node.getSourceFile()
  return `${fromRoot(fileName)}:${text.slice(0, node.getStart()).split('\n').length}`
}

/** The doc comment of a declaration, as Markdown. @param {SyntaxNode} node */
export function commentOf(node) {
  const owner = node.kind === Kind.VariableDeclaration ? node.parent.parent : node
  const before = owner.getSourceFile().text.slice(owner.pos, owner.getStart())
  const comment = [...before.matchAll(/\/\*\*([^]*?)\*\//g)].at(-1)?.[1] ?? ''
  return comment.replace(/^[ \t]*\* ?/gm, '').trim()
}
