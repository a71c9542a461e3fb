// Asks the type checker which names the source uses only as members of Playset's own types.
import { join, relative } from 'node:path'
import * as ts from 'typescript/ast'
import { API } from 'typescript/sync'
import { root } from './run.mjs'

/** @typedef {import('typescript/sync').Checker} Checker */
/** @typedef {import('typescript/sync').Symbol} TypeSymbol */
/** @typedef {any} SyntaxNode */

const { SyntaxKind: Kind } = ts
const CLASS_MEMBERS = [
  Kind.PropertyDeclaration,
  Kind.MethodDeclaration,
  Kind.GetAccessor,
  Kind.SetAccessor,
  Kind.Parameter,
]
const SIGNATURES = [Kind.PropertySignature, Kind.MethodSignature]

/** The language and the browser call these on any object. */
const PROTOCOLS = /^(constructor|then|next|return|throw|done|valueOf|toString|toJSON|handleEvent)$/

/** An interface outside core may describe an object of another library. @param {TypeSymbol | undefined} member */
function isOurs(member) {
  const declarations = member?.declarations ?? []
  return (
    declarations.length > 0 &&
    declarations.every(({ kind, path }) => {
      const [folder, name] = relative(root, path).split(/[\\/]/)
      return folder === 'packages' && (CLASS_MEMBERS.includes(kind) || (name === 'core' && SIGNATURES.includes(kind)))
    })
  )
}

/** Whether an identifier might name a member of someone else's object. @param {Checker} checker @param {SyntaxNode} name */
function mayBeForeign(checker, name) {
  const { parent } = name
  const owner = parent.kind === Kind.Parameter ? parent.parent.parent : parent.parent
  /** @param {import('typescript/sync').Type | undefined} type */
  const memberOf = (type) => type && checker.getPropertyOfType(checker.getNonNullableType(type), name.text)

  if (name !== (parent.propertyName ?? parent.name)) return false
  if (parent.kind === Kind.PropertyAccessExpression) return !isOurs(checker.getSymbolAtLocation(name))
  if (parent.kind === Kind.JsxAttribute) return true
  if (parent.kind === Kind.Parameter && parent.parent.kind !== Kind.Constructor) return false
  if (owner?.kind === Kind.ObjectBindingPattern) return !isOurs(memberOf(checker.getTypeAtLocation(owner)))
  if (owner?.kind === Kind.ObjectLiteralExpression) return !isOurs(memberOf(checker.getContextualType(owner)))
  if (!CLASS_MEMBERS.includes(parent.kind)) return false
  if (parent.modifiers?.some((/** @type {SyntaxNode} */ { kind }) => kind === Kind.StaticKeyword)) return true
  const bases = [...(owner.heritageClauses ?? [])].flatMap((clause) => [...clause.types])
  return bases.map((base) => memberOf(checker.getTypeAtLocation(base))).some((member) => member && !isOurs(member))
}

/**
 * Whether an identifier is a key that no type declares, as in a table of names, where it may be read as text.
 * @param {Checker} checker @param {SyntaxNode} name
 */
function mayBeData(checker, name) {
  const { parent } = name
  if (name !== parent.name || parent.parent.kind !== Kind.ObjectLiteralExpression) return false
  const type = checker.getContextualType(parent.parent)
  const member = type && checker.getPropertyOfType(checker.getNonNullableType(type), name.text)
  return !member?.declarations.some(({ kind }) => SIGNATURES.includes(kind) || CLASS_MEMBERS.includes(kind))
}

/**
 * Those of the candidates that are never data, and never a member of another library's object.
 * @param {string[]} packages Folders from the root.
 * @param {string[]} candidates
 * @param {Set<string>} alsoForeign The names that another library has too.
 */
export function ownNames(packages, candidates, alsoForeign) {
  const names = new Set(candidates.filter((name) => !PROTOCOLS.test(name)))
  const api = new API({ cwd: root })
  try {
    const openProjects = packages.map((folder) => join(root, folder, 'tsconfig.json'))
    const projects = api.createSnapshot({ openProjects }).getProjects()
    if (projects.length !== packages.length) throw new Error('TypeScript did not open every package.')
    for (const { program, checker, parsedCommandLine } of projects) {
      /** @param {SyntaxNode} node */
      const visit = (node) => {
        if (node.kind === Kind.Identifier && names.has(node.text)) {
          const isUnsafe = alsoForeign.has(node.text) ? mayBeForeign : mayBeData
          if (isUnsafe(checker, node)) names.delete(node.text)
        }
        node.forEachChild(visit)
      }
      for (const file of parsedCommandLine.fileNames) visit(program.getSourceFile(file))
    }
  } finally {
    api.close()
  }
  return names
}
