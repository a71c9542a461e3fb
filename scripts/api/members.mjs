// Lists the members of a type as a user meets them, inherited ones included.
import { SyntaxKind as Kind } from 'typescript/ast'
import { SignatureKind, SymbolFlags } from 'typescript/sync'
import { callOf } from './signatures.mjs'
import { commentOf, isPublic, placeOf } from './source.mjs'

/** @typedef {import('./source.mjs').Source} Source */
/** @typedef {import('./source.mjs').SyntaxNode} SyntaxNode */
/** @typedef {import('./source.mjs').Type} Type */

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {string} type
 * @property {boolean} isOptional
 * @property {boolean} isWritable
 * @property {string} comment
 * @property {string} place
 */

/**
 * Leaves out what comes from another library. An overloaded method is listed once for each form.
 * @param {Source} source @param {Type} type @param {SyntaxNode} [owner] The declaration of the type.
 * @returns {Member[]}
 */
export function membersOf(source, type, owner) {
  const { checker } = source
  return checker.getPropertiesOfType(type).flatMap((property) => {
    const isOptional = Boolean(property.flags & SymbolFlags.Optional)
    const declarations = source.declarationsOf(property).filter(isPublic)
    const forms = property.flags & SymbolFlags.Method ? declarations : declarations.slice(0, 1)
    return forms.map((node) => {
      // As written is the most readable, unless it names the type parameters of a base.
      const isAsWritten = node.type && (node.parent === owner || !node.parent.typeParameters?.length)
      const isMethod = node.kind === Kind.MethodSignature || node.kind === Kind.MethodDeclaration
      const text = !isAsWritten
        ? source.printType(checker.getTypeOfSymbol(property))
        : isMethod
          ? callOf(source, node, ' => ')
          : source.print(node.type)
      return {
        name: source.print(node.name),
        type: isOptional ? text.replace(/ \| undefined$/, '').replace(/^\((\(.*\) => [^()]*)\)$/, '$1') : text,
        isOptional,
        isWritable: !isMethod && !checker.isReadonlySymbol(property),
        comment: commentOf(node),
        place: placeOf(node),
      }
    })
  })
}

/** The members that come from other packages, each with its package. @param {Source} source @param {Type} type */
export function borrowedMembersOf({ checker }, type) {
  return checker.getPropertiesOfType(type).flatMap(({ name, declarations }) => {
    const from = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(declarations[0]?.path ?? '')?.[1]
    return from ? [{ name, from }] : []
  })
}

/** The type of a JSX component's props, if it can be called. @param {Source} source @param {Type} type */
export function propsTypeOf({ checker }, type) {
  const [signature] = checker.getSignaturesOfType(type, SignatureKind.Call)
  return signature?.parameters.length ? checker.getParameterType(signature, 0) : undefined
}
