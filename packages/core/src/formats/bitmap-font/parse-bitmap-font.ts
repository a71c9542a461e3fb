import { decodeTextFile } from '../../base/files/decode-text-file.js'
import { excerpt, fileError, type ParseOptions } from '../../base/files/file-error.js'
import { baseName, resolveServedPath } from '../../base/files/paths.js'
import { toBytes } from '../../base/files/to-bytes.js'
import { EXPORT_ADVICE, readRecords, type FontRecord } from './read-records.js'

/** One character of a bitmap font. Lengths are in pixels, with Y down. */
export interface BitmapGlyph {
  /** Which of the font's `pages` it is on. */
  readonly page: number
  /** The part of that image which it takes up. */
  readonly region: { readonly x: number; readonly y: number; readonly width: number; readonly height: number }
  /** From the pen, at the top of the line, to the top left of the picture. */
  readonly offset: { readonly x: number; readonly y: number }
  /** How far it moves the pen. */
  readonly advance: number
}

/** Pixels to add to the advance of the code point `first` when `second` follows it. */
export interface BitmapKerning {
  readonly first: number
  readonly second: number
  readonly amount: number
}

/** A font whose characters are pictures in one or more images. Lengths are in pixels. */
export interface BitmapFont {
  /** The size that it was exported at. It is above 0. */
  readonly size: number
  /** From one line to the next. */
  readonly lineHeight: number
  /** From the top of a line to its baseline. */
  readonly base: number
  /** For each image, where to look for it, best first, joined to the `file` option. */
  readonly pages: readonly (readonly string[])[]
  /** By code point. There is at least one. */
  readonly glyphs: ReadonlyMap<number, BitmapGlyph>
  readonly kernings: readonly BitmapKerning[]
  /** If the images hold distances to the edge, in one channel or three: the pixels from their lowest value to their highest. Else 0. */
  readonly distanceRange: number
}

const MAX_MEGABYTES = 32
const MAX_PAGES = 256
const MAX_PAGE_ID = 65_535
const MAX_LENGTH = 16_384
const MAX_CODE_POINT = 0x10ffff
/** How TrueType, OpenType, a collection of those, WOFF and WOFF2 files start. */
const OUTLINE_FONT_SIGNATURES = ['\0\x01\0\0', 'OTTO', 'ttcf', 'wOFF', 'wOF2']

/** Reads a BMFont file as text, XML or JSON, whatever its name. Throws a `PlaysetError` for a bad file. */
export function parseBitmapFont(source: Uint8Array | ArrayBuffer, { file }: ParseOptions = {}): BitmapFont {
  const bytes = toBytes(source, file)
  checkKind(bytes, file)
  const records = [...readRecords(decodeTextFile(bytes, 'a BMFont file', file), file)]
  const all = (kind: FontRecord['kind']): RecordReader[] =>
    records.filter((record) => record.kind === kind).map((record) => new RecordReader(record, file))
  const [common] = all('common')
  // BMFont gives the id -1 to its sign for a missing character.
  const chars = all('char').filter((char) => char.number('id', -1, MAX_CODE_POINT) >= 0)
  if (!common || chars.length === 0) {
    const problem = `this is not a bitmap font: it has no ${common ? 'characters' : '"common" record'}.`
    throw fileError('FONT_UNREADABLE', { file }, `${problem} ${EXPORT_ADVICE}`)
  }
  if (common.number('packed', 0, 1, 0) === 1) {
    common.refuse('its characters are packed into separate colour channels. Export it with that turned off.')
  }
  const pages = all('page')
  if (pages.length > MAX_PAGES) {
    throw fileError('FILE_TOO_LARGE', { file }, `the font has over ${MAX_PAGES} pages. Export larger images.`)
  }
  const pageIds = pages.map((page, position) => page.number('id', 0, MAX_PAGE_ID, position))
  const lineHeight = common.number('lineHeight', 1, MAX_LENGTH)
  return {
    // BMFont writes a size that is the height of the characters, and not of the line, as a negative one.
    size: Math.abs(all('info')[0]?.number('size', -MAX_LENGTH, MAX_LENGTH, 0) ?? 0) || lineHeight,
    lineHeight,
    base: common.number('base', -MAX_LENGTH, MAX_LENGTH, lineHeight),
    pages: (pages.length > 0 ? pages.map((page) => page.text('file')) : ['']).map((path) =>
      imagePaths(path, file ?? '', pages.length <= 1),
    ),
    glyphs: new Map(chars.map((char) => [char.number('id', 0, MAX_CODE_POINT), readGlyph(char, pageIds)])),
    kernings: all('kerning').map((pair) => ({
      first: pair.number('first', -1, MAX_CODE_POINT),
      second: pair.number('second', -1, MAX_CODE_POINT),
      amount: pair.number('amount', -MAX_LENGTH, MAX_LENGTH),
    })),
    distanceRange: all('distanceField')[0]?.number('distanceRange', 0, MAX_LENGTH) ?? 0,
  }
}

function checkKind(bytes: Uint8Array, file: string | undefined): void {
  const signature = String.fromCharCode(...bytes.subarray(0, 4))
  if (OUTLINE_FONT_SIGNATURES.includes(signature)) {
    const fix = 'Load it with @font-face in CSS, and give the Text the name of its family as "font".'
    throw fileError('FONT_UNREADABLE', { file }, `this is a font of outlines, not a bitmap font. ${fix}`)
  }
  if (signature.startsWith('BMF')) {
    throw fileError('FONT_UNREADABLE', { file }, `this is the binary form of a BMFont file. ${EXPORT_ADVICE}`)
  }
  if (bytes.length > MAX_MEGABYTES * 2 ** 20) {
    const problem = `the font is over the limit of ${MAX_MEGABYTES} MB. Export fewer characters or kerning pairs.`
    throw fileError('FILE_TOO_LARGE', { file }, problem)
  }
}

function readGlyph(char: RecordReader, pageIds: readonly number[]): BitmapGlyph {
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((name) => char.number(name, 0, MAX_LENGTH))
  const [left, top, advance] = ['xoffset', 'yoffset', 'xadvance'].map((name) =>
    char.number(name, -MAX_LENGTH, MAX_LENGTH),
  )
  const pageId = char.number('page', -1, MAX_PAGE_ID, 0)
  const page = pageIds.length > 1 && width * height > 0 ? pageIds.indexOf(pageId) : 0
  if (page < 0) char.refuse(`a character is on page ${pageId}, which the font does not list. ${EXPORT_ADVICE}`)
  return { page, region: { x, y, width, height }, offset: { x: left, y: top }, advance }
}

/** The path in a font is often stale, since people rename a font and its one image together. */
function imagePaths(written: string, file: string, isOnlyPage: boolean): string[] {
  if (written.startsWith('data:image/')) return [written]
  const names = [written, baseName(written)]
  if (isOnlyPage && !/^(data|blob):|^$/.test(file)) names.push(baseName(file).replace(/(\.[^.]*)?$/, '.png'))
  return [...new Set(names.filter(Boolean).map((name) => resolveServedPath(file, name)))]
}

/** Reads the values of one record, and names its place when one is bad. */
class RecordReader {
  constructor(
    private readonly record: FontRecord,
    private readonly file: string | undefined,
  ) {}

  text(name: string): string {
    const value = this.record.values.get(name)
    return typeof value === 'string' ? value : ''
  }

  number(name: string, min: number, max: number, fallback?: number): number {
    const { kind, values } = this.record
    const value = values.get(name.toLowerCase()) ?? fallback
    if (value === undefined) this.refuse(`the record "${kind}" has no "${name}". ${EXPORT_ADVICE}`)
    // Some exporters write a fraction with the decimal comma of their machine.
    const number = typeof value === 'string' ? Number(value.replace(',', '.').trim() || NaN) : Number(value)
    if (typeof value !== 'object' && number >= min && number <= max) return number
    const given = excerpt(typeof value === 'string' ? value : JSON.stringify(value))
    this.refuse(`the "${name}" of the record "${kind}" is ${given}. Give a number from ${min} to ${max}.`)
  }

  refuse(problem: string): never {
    throw fileError('FONT_BAD_VALUE', { file: this.file, line: this.record.line }, problem)
  }
}
