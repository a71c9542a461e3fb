import { messageOf } from '../../base/errors/playset-error.js'
import { fileError } from '../../base/files/file-error.js'

export const EXPORT_ADVICE = 'Export it again as a BMFont file: text, XML or JSON.'

const KINDS = ['info', 'common', 'distanceField', 'page', 'char', 'kerning'] as const

/** One line of the text form, one element of the XML, or one object of the JSON. */
export interface FontRecord {
  readonly kind: (typeof KINDS)[number]
  /** By name in lower case. */
  readonly values: ReadonlyMap<string, unknown>
  readonly line: number | undefined
}

/** A quoted value ends at a quote that ends a word, since exporters write `letter="""` for the quote itself. */
const ATTRIBUTE = /\b(\w+)[ \t]*=[ \t]*(?:"(.{0,4096}?)"(?=[\s/>]|$)|'(.{0,4096}?)'(?=[\s/>]|$)|([^\s>]*))/g
const XML_ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }

/** The records of a file in any of the three forms, which are told apart by content. */
export function* readRecords(text: string, file: string | undefined): Generator<FontRecord> {
  const first = /\S/.exec(text)?.[0]
  if (first === '{') yield* jsonRecords(text, file)
  else if (first === '<') yield* xmlRecords(text, file)
  else yield* taggedRecords(text, /^[ \t]*(\w+)[ \t]/gm, (value) => value)
}

/** This is no XML parser, because exporters write `letter="<"` and `letter="&"`, which one would have to refuse. */
function xmlRecords(text: string, file: string | undefined): Generator<FontRecord> {
  if (/<font[\s>]/.test(text) && !/<\/font\s*>/.test(text)) {
    throw fileError('FONT_UNREADABLE', { file }, `the file is cut short: it has no </font>. ${EXPORT_ADVICE}`)
  }
  const uncommented = text.replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/[^\n]+/g, ''))
  return taggedRecords(uncommented, /<(\w+)\s/g, decodeEntities)
}

function decodeEntities(value: string): string {
  return value.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w+));/gi, (whole, code?: string, name?: string) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (XML_ENTITIES[name!] ?? whole),
  )
}

/** Each record runs from one match of `tag` to the next. */
function* taggedRecords(text: string, tag: RegExp, decode: (value: string) => string): Generator<FontRecord> {
  let line = 1
  let counted = 0
  let next = tag.exec(text)
  while (next) {
    const { index, 0: opening, 1: name } = next
    next = tag.exec(text)
    const kind = KINDS.find((known) => known === name)
    if (!kind) continue
    for (; counted < index; counted++) if (text[counted] === '\n') line++
    const values = new Map<string, string>()
    for (const match of text.slice(index + opening.length, next?.index).matchAll(ATTRIBUTE)) {
      values.set(match[1].toLowerCase(), decode(match[2] ?? match[3] ?? match[4]))
    }
    yield { kind, values, line }
  }
}

/** Converters from XML keep its `font` root and its lists within lists, and put a sign before the name of an attribute. */
function* jsonRecords(text: string, file: string | undefined): Generator<FontRecord> {
  const whole = membersOf(parseJson(text, file))
  const font = whole.has('common') ? whole : membersOf(whole.get('font'))
  for (const kind of KINDS) {
    const group = font.get(`${kind}s`) ?? font.get(kind.toLowerCase()) ?? []
    const items = Array.isArray(group) ? group : [membersOf(group).get(kind) ?? group].flat()
    for (const item of items) {
      const values = typeof item === 'string' ? new Map([['file', item]]) : membersOf(item)
      if (values.size > Number(values.has('count'))) yield { kind, values, line: undefined }
    }
  }
}

function parseJson(text: string, file: string | undefined): unknown {
  try {
    return JSON.parse(text)
  } catch (cause) {
    throw fileError('FONT_UNREADABLE', { file }, `this is not valid JSON (${messageOf(cause)}). ${EXPORT_ADVICE}`)
  }
}

function membersOf(value: unknown): Map<string, unknown> {
  const members = typeof value === 'object' && value !== null ? Object.entries(value) : []
  return new Map(members.map(([name, member]) => [name.replace(/^[-_@]+/, '').toLowerCase(), member]))
}
