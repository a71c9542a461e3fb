// Writes the body of one article of the reference.
import { code, codeBlock, listOf, paragraphs, table } from './markdown.mjs'

/** @typedef {import('./articles.mjs').Article} Article */
/** @typedef {import('./read-surface.mjs').Item} Item */
/** @typedef {import('./members.mjs').Member} Member */

/**
 * @typedef {object} Links
 * @property {(text: string) => string} type A type as code, which is a link where it is one name.
 * @property {(name: string) => string} value A link to an exported value.
 * @property {(text: string) => void} mention Notes the types in a piece of code.
 */

/** A default as a user would write it. @param {unknown} value @returns {string} */
function literal(value) {
  if (typeof value === 'string') return `'${value}'`
  if (typeof value === 'number') {
    const divisor = [1, 2, 3, 4, 6].find((divisor) => value === Math.PI / divisor)
    return divisor ? `Math.PI / ${divisor}`.replace(' / 1', '') : String(Number(value.toPrecision(6)))
  }
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`
  if (typeof value !== 'object' || value === null) return String(value)
  const entries = Object.entries(value).map(([key, item]) => `${key}: ${literal(item)}`)
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}'
}

/** @param {import('./definitions.mjs').Field} field */
function defaultOf({ initial, storage, isAutomatic }) {
  if (isAutomatic) return 'automatic'
  if (initial === 0 && (storage === 'entity' || storage === 'target')) return 'none'
  return code(literal(storage === 'vector' ? Object.values(Object(initial)) : initial))
}

/** A type's own members come first, unless one file declares them all: then `x` comes before `z`. @param {Member[]} members */
function inReadingOrder(members) {
  const files = new Set(members.map(({ place }) => place.split(':')[0]))
  const lineOf = (/** @type {Member} */ { place }) => Number(place.split(':')[1])
  return files.size === 1 ? members.toSorted((a, b) => lineOf(a) - lineOf(b)) : members
}

/** @param {string} title @param {Member[]} members @param {Links} links */
function memberTable(title, members, links) {
  const readOnly = members.filter(({ isWritable }) => !isWritable)
  const isMostlyReadOnly = title === 'Member' && readOnly.length > members.length / 2
  const rows = inReadingOrder(members).map(({ name, isOptional, isWritable, type, comment }) => [
    code(isOptional ? `${name}?` : name),
    // A method reads better without its type parameters.
    links.type(type.replace(/^<.*?>(?=\()/, '')),
    isWritable && isMostlyReadOnly ? `${comment} Writable.`.trim() : comment,
  ])
  return table([title, 'Type', 'Meaning'], rows)
}

/** @param {import('./definitions.mjs').Definition} definition @param {Links} links */
function describeDefinition({ kind, fields, requires, listeners, props }, links) {
  // A game hears the built-in events, so it reads their fields and never meets a default.
  const rows = fields.map((field) => [
    code(field.name),
    links.type(kind === 'event' ? field.read : field.given),
    kind === 'event' ? '' : defaultOf(field),
    field.comment,
  ])
  const required = requires.map(
    ({ name, values }) => links.value(name) + (values ? ` with ${code(literal(values))}` : ''),
  )
  const heard = listeners.map(({ prop, event }) => `${code(prop)} hears ${links.value(event)}`)
  return [
    table(['Field', 'Type', 'Default', 'Meaning'], rows) || 'It has no fields.',
    required.length > 0 && `It requires ${listOf(required)}, which comes with it where absent.`,
    heard.length > 0 && `In JSX, ${listOf(heard)}.`,
    props.length > 0 && 'Its tag also takes:',
    memberTable('Prop', props, links),
  ]
}

/** @param {Item} item @param {Links} links */
function describeProps({ members, borrowedProps }, links) {
  const borrowed = [...new Set(borrowedProps.map(({ from }) => from))].map((source) => {
    const names = borrowedProps.filter(({ from }) => from === source).map(({ name }) => code(name))
    return `It also takes ${listOf(names)}, as in ${code(source)}.`
  })
  return [memberTable('Prop', members, links), ...borrowed]
}

/** What a table of members does not already say. @param {Item} item */
function declarationsOf({ kind, members, signatures }) {
  return signatures.flatMap(({ head, body }) => {
    if (kind === 'type') return members.length > 0 && /\btypeof\b/.test(head) ? [] : [head]
    if (kind !== 'interface' && kind !== 'class') return [head]
    const unnamed = body.filter((line) => /^(readonly )?[[(]|^constructor/.test(line))
    const isPlain = !/^\w+ \w+</.test(head) && unnamed.length === 0
    return isPlain
      ? []
      : [`${head} {\n${unnamed.join('\n')}\n${members.length > 0 ? '// The members are below.\n' : ''}}`]
  })
}

/** @param {Item} item @param {Links} links */
async function signatureBlock(item, links) {
  const text = declarationsOf(item).join('\n')
  links.mention(text)
  const choices = /^type \w+ = ((?:'\w+' \| ){10,}'\w+')$/.exec(text)?.[1]
  if (choices) return `One of ${choices.split(' | ').map(code).join(', ')}.`
  return text && codeBlock(text)
}

/** @param {Article} article @param {Links} links */
export async function describe({ item, items }, links) {
  if (item.definition) return paragraphs([item.comment, ...describeDefinition(item.definition, links)])
  if (item.kind === 'jsx') return paragraphs([item.comment, ...describeProps(item, links)])
  const parts = [item.comment, await signatureBlock(item, links), memberTable('Member', item.members, links)]
  for (const other of items.filter((other) => declarationsOf(other).join() !== declarationsOf(item).join())) {
    parts.push(`In ${listOf(other.entries.map(code))}: ${other.comment}`, await signatureBlock(other, links))
  }
  return paragraphs(parts)
}
