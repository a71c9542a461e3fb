import { decodeTextFile } from '../../base/files/decode-text-file.js'
import { excerpt, fileError, type ParseOptions } from '../../base/files/file-error.js'
import { baseName, resolveServedPath } from '../../base/files/paths.js'
import { toBytes } from '../../base/files/to-bytes.js'
import { jsonMembers } from './json-members.js'
import { readClips, type SpriteClip } from './read-clips.js'
import { MAX_FRAMES, readFrame, type SpriteFrame } from './read-frame.js'
import { readSlices } from './read-slices.js'
import { readXmlAtlas } from './read-xml-atlas.js'
import {
  badValue,
  checkLimit,
  isObject,
  member,
  readList,
  readText,
  withSubject,
  type NamedValue,
  type SheetValue,
} from './sheet-value.js'

/** The pictures in one image, and the clips that play them. */
export interface SpriteSheet {
  /** The pictures, in file order. There is at least one, and a name can occur twice. */
  readonly frames: readonly SpriteFrame[]
  /** Tags, then `animations`, in file order. A name can occur twice. */
  readonly clips: readonly SpriteClip[]
  /** Aseprite's slices, each as a picture that is cut from the frame of its first key. */
  readonly slices: readonly SpriteFrame[]
  /** Whether the file gives durations, as Aseprite's do. */
  readonly hasDurations: boolean
  /** Whether `clips` come from the numbers in the frames' names, as an XML atlas's do, and so may be no animations. */
  readonly hasGuessedClips: boolean
  /** The image's path as written, or ''. It is often stale: load from `imagePaths`. */
  readonly image: string
  /** Where to look for the image, best first, joined to the `file` option. */
  readonly imagePaths: readonly string[]
}

const MAX_MEGABYTES = 32
const EXPORT_ADVICE = 'Export it from Aseprite or TexturePacker as JSON (hash or array).'

/**
 * Reads the JSON that Aseprite and TexturePacker write, or an XML atlas: Sparrow, Starling or TexturePacker's generic
 * one. Throws a `PlaysetError` for a bad file.
 */
export function parseSpriteSheet(source: Uint8Array | ArrayBuffer, { file }: ParseOptions = {}): SpriteSheet {
  const bytes = toBytes(source, file)
  if (bytes.length > MAX_MEGABYTES * 2 ** 20) {
    throw fileError(
      'FILE_TOO_LARGE',
      { file },
      `the sheet is over the limit of ${MAX_MEGABYTES} MB. Split it into several sheets.`,
    )
  }
  const text = decodeTextFile(bytes, 'JSON or XML', file)
  const sheet = text.trimStart().startsWith('<') ? readXmlAtlas(text, file) : readJsonSheet(text, file)
  return { ...sheet, imagePaths: findImagePaths(sheet.image, file) }
}

function readJsonSheet(json: string, file: string | undefined): Omit<SpriteSheet, 'imagePaths'> {
  const sheet: SheetValue = { value: parseJson(json, file), file, subject: 'the sheet', path: '' }
  const texture = isObject(sheet.value) ? onlyTexture(sheet) : undefined
  const frames = isObject(sheet.value) ? readFrames(texture ?? sheet, json) : []
  if (!frames.length) throw fileError('SHEET_NO_FRAMES', { file }, `found no "frames" in the file. ${EXPORT_ADVICE}`)
  const image = readText(member(texture ?? member(sheet, 'meta'), 'image'), '')
  const clips = readClips(sheet, inFileOrder(member(sheet, 'animations'), json), frames)
  const hasDurations = Object.values(member(texture ?? sheet, 'frames').value as object).some(
    (frame) => member({ ...sheet, value: frame }, 'duration').value !== undefined,
  )
  return { ...readSlices(sheet, frames), clips, hasDurations, hasGuessedClips: false, image }
}

function parseJson(json: string, file: string | undefined): unknown {
  try {
    return JSON.parse(json)
  } catch (cause) {
    throw fileError('SHEET_NOT_JSON', { file }, `this is not valid JSON (${String(cause)}). ${EXPORT_ADVICE}`, {
      cause,
    })
  }
}

/** TexturePacker's Phaser format keeps the image and its list of frames under `textures`. */
function onlyTexture(sheet: SheetValue): SheetValue | undefined {
  const textures = readList(member(sheet, 'textures'))
  if (textures.length > 1) {
    const problem = `the sheet has ${textures.length} images, but may have only one. Turn off multipack, or export a JSON file for each.`
    throw fileError('SHEET_MANY_IMAGES', { file: sheet.file }, problem)
  }
  return textures.length ? withSubject(sheet, 'the texture', textures[0]) : undefined
}

function readFrames(parent: SheetValue, json: string): SpriteFrame[] {
  const listed = member(parent, 'frames')
  const frames: SpriteFrame[] = []
  const add = (name: string, value: unknown): void => {
    checkLimit(parent, frames.length + 1, MAX_FRAMES, 'frames')
    frames.push(readFrame(name, withSubject(parent, `frame ${excerpt(name)}`, value)))
  }
  if (isObject(listed.value)) {
    for (const { name, value } of inFileOrder(listed, json)) add(name, value)
  } else {
    for (const [index, value] of readList(listed).entries()) {
      add(readText(member(withSubject(parent, `frame ${index}`, value), 'filename'), String(index)), value)
    }
  }
  return frames
}

/** The members of `object` in the file's order. `object` must be at the top level of `json`, the file's text. */
function* inFileOrder(object: SheetValue, json: string): Generator<NamedValue> {
  if (object.value === undefined) return
  if (!isObject(object.value)) throw badValue(object, 'an object')
  let objectJson = '{}'
  for (const entry of jsonMembers(json)) if (entry.name === object.path) objectJson = entry.json
  if (!objectJson.trimStart().startsWith('{')) return
  for (const entry of jsonMembers(objectJson)) yield { name: entry.name, value: JSON.parse(entry.json) }
}

/** Where the image may be: at the path as written, under its base name beside the sheet, or named after the sheet. */
function findImagePaths(image: string, file = ''): string[] {
  const names = [image, image.split(/[\\/]/).pop()!]
  if (file && !/^(data|blob):/i.test(file)) names.push(`${baseName(file).replace(/\.[^.]*$/, '')}.png`)
  return [...new Set(names.filter((name) => name.trim()).map((name) => resolveServedPath(file, name)))]
}
