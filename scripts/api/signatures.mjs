// Prints declarations without their bodies.
import { SyntaxKind as Kind } from 'typescript/ast'
import { isUnionType, TypeFormatFlags } from 'typescript/sync'
import { hasModifier, publicMembers } from './source.mjs'

/** @typedef {import('./source.mjs').Source} Source */
/** @typedef {import('./source.mjs').SyntaxNode} SyntaxNode */

/** The annotation, or else what is inferred. @param {Source} source @param {SyntaxNode} node */
function typeOf(source, node) {
  return node.type ? source.print(node.type) : source.printType(source.checker.getTypeAtLocation(node.name))
}

/** @param {Source} source @param {SyntaxNode} node */
function typeParametersOf(source, { typeParameters }) {
  return typeParameters?.length ? `<${[...typeParameters].map((node) => source.print(node)).join(', ')}>` : ''
}

/** @param {Source} source @param {SyntaxNode} node */
function parameterOf(source, node) {
  const type = typeOf(source, node)
  // How a function takes its argument apart is its own business.
  const name = node.name.text ?? (/^\w*Props\b/.test(type) ? 'props' : 'options')
  const initial = node.initializer && source.print(node.initializer)
  if (initial?.startsWith('{}')) return `${name}?: ${type}`
  return `${node.dotDotDotToken ? '...' : ''}${name}${node.questionToken ? '?' : ''}: ${type}${initial ? ` = ${initial}` : ''}`
}

/** @param {Source} source @param {SyntaxNode} node @param {string} arrow What stands before the result. */
export function callOf(source, node, arrow = ': ') {
  const head = `${typeParametersOf(source, node)}(${[...node.parameters].map((one) => parameterOf(source, one)).join(', ')})`
  if (node.kind === Kind.Constructor) return head
  const { checker } = source
  const inferred = () => source.printType(checker.getSignatureFromDeclaration(node).getReturnType())
  return head + arrow + (node.type ? source.print(node.type) : inferred())
}

/** @param {Source} source @param {SyntaxNode} node */
function classMemberOf(source, node) {
  if (node.kind === Kind.Constructor) return `constructor${callOf(source, node)}`
  const words = [
    hasModifier(node, Kind.StaticKeyword) && 'static',
    hasModifier(node, Kind.ReadonlyKeyword) && 'readonly',
    node.kind === Kind.GetAccessor && 'get',
    node.kind === Kind.SetAccessor && 'set',
    source.print(node.name) + (node.postfixToken?.kind === Kind.QuestionToken ? '?' : ''),
  ]
  return words.filter(Boolean).join(' ') + (node.parameters ? callOf(source, node) : `: ${typeOf(source, node)}`)
}

/** As written, unless that says nothing: a namesake, or choices taken from a list. @param {Source} source @param {SyntaxNode} node */
function aliasedType(source, node) {
  const written = source.print(node.type)
  const type = source.checker.getTypeAtLocation(node.name)
  const isOpaque = written === node.name.text || (/\btypeof\b/.test(written) && isUnionType(type))
  return isOpaque ? source.printType(type, TypeFormatFlags.InTypeAlias) : written
}

/**
 * A declaration's first line, and a line for each member.
 * @param {Source} source @param {SyntaxNode} node @param {string} name
 * @returns {{ head: string, body: string[] }}
 */
export function signatureOf(source, node, name) {
  if (node.kind === Kind.VariableDeclaration) return { head: `const ${name}: ${typeOf(source, node)}`, body: [] }
  if (node.kind === Kind.FunctionDeclaration) {
    const defaults = [...node.parameters]
      .flatMap((parameter) => [...(parameter.name.elements ?? [])])
      .filter(({ initializer }) => initializer)
      .map((one) => `default ${(one.propertyName ?? one.name).text} = ${source.print(one.initializer)}`)
    return { head: `function ${name}${callOf(source, node)}`, body: defaults }
  }
  const generic = name + typeParametersOf(source, node)
  if (node.kind === Kind.TypeAliasDeclaration)
    return { head: `type ${generic} = ${aliasedType(source, node)}`, body: [] }

  const bases = [...(node.heritageClauses ?? [])].map((clause) => ` ${source.print(clause).trim()}`).join('')
  if (node.kind === Kind.InterfaceDeclaration) {
    return { head: `interface ${generic}${bases}`, body: publicMembers(node).map((member) => source.print(member)) }
  }
  const members = publicMembers(node).flatMap((member) => [
    member,
    ...[...(member.parameters ?? [])].filter((one) => one.modifiers?.length && !hasModifier(one, Kind.PrivateKeyword)),
  ])
  return { head: `class ${generic}${bases}`, body: members.map((member) => classMemberOf(source, member)) }
}
