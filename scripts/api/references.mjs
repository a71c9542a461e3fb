// Finds which of Playset's declarations another one exposes.
import { SyntaxKind as Kind } from 'typescript/ast'
import {
  isIntersectionType,
  isObjectType,
  isTypeReference,
  isUnionType,
  SignatureKind,
  TypeFlags,
} from 'typescript/sync'
import { publicMembers } from './source.mjs'

/** @typedef {import('./source.mjs').SyntaxNode} SyntaxNode */
/** @typedef {import('./source.mjs').Type} Type */

export const TYPE_KINDS = [Kind.InterfaceDeclaration, Kind.TypeAliasDeclaration]
export const VALUE_KINDS = [Kind.VariableDeclaration, Kind.FunctionDeclaration, Kind.ClassDeclaration]

/**
 * @param {import('./source.mjs').Source} source
 * @param {SyntaxNode[]} declarations
 * @param {Type} [resolved] Followed in place of the declarations' text.
 */
export function referencesOf(source, declarations, resolved) {
  const { checker } = source
  /** @type {Set<import('./source.mjs').TypeSymbol>} */
  const symbols = new Set()
  const seen = new Set()
  let hasAny = false

  /** @param {import('./source.mjs').TypeSymbol | undefined} symbol @param {number[]} kinds */
  function note(symbol, kinds) {
    const isOurs = symbol && source.declarationsOf(symbol).some(({ kind }) => kinds.includes(kind))
    if (isOurs) symbols.add(symbol)
  }

  /** @param {Type} type */
  function visitType(type) {
    if (seen.has(type)) return
    seen.add(type)
    if (type.flags & TypeFlags.Any) hasAny = true
    const alias = type.getAliasSymbol()
    note(alias ?? type.getSymbol(), [...TYPE_KINDS, Kind.ClassDeclaration])
    if (alias) type.getAliasTypeArguments().forEach(visitType)
    else if (isUnionType(type) || isIntersectionType(type)) type.getTypes().forEach(visitType)
    else if (isTypeReference(type)) checker.getTypeArguments(type).forEach(visitType)
    else if (isObjectType(type) && !type.getSymbol()?.declarations.some(({ kind }) => TYPE_KINDS.includes(kind))) {
      const signatures = checker.getSignaturesOfType(type, SignatureKind.Call)
      const parts = [...checker.getPropertiesOfType(type), ...signatures.flatMap((one) => one.getParameters())]
      for (const part of parts) visitType(checker.getTypeOfSymbol(part))
      for (const signature of signatures) visitType(signature.getReturnType())
    }
  }

  /** @param {SyntaxNode} node */
  function visit(node) {
    if (node.kind === Kind.AnyKeyword) hasAny = true
    if (node.kind === Kind.Identifier) {
      const symbol = checker.getSymbolAtLocation(node)
      return note(symbol && source.original(symbol), [...TYPE_KINDS, ...VALUE_KINDS])
    }
    if (node.kind === Kind.ClassDeclaration)
      return [...(node.heritageClauses ?? []), ...publicMembers(node)].forEach(visit)
    const holdsValue = [Kind.VariableDeclaration, Kind.PropertyDeclaration, Kind.Parameter].includes(node.kind)
    if (holdsValue && !node.type) visitType(checker.getTypeAtLocation(node.name))
    node.forEachChild((/** @type {SyntaxNode} */ child) => {
      if (child !== node.name && child !== node.body && child !== node.initializer) visit(child)
    })
  }

  if (resolved) visitType(resolved)
  else declarations.forEach(visit)
  return { symbols, hasAny }
}
