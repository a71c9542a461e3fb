import { parseXml, XmlElement } from '@rgrove/parse-xml'
import { excerpt, fileError } from '../../base/files/file-error.js'
import { clipsFromNames, splitNumberedName } from './numbered-clips.js'
import type { SpriteSheet } from './parse-sprite-sheet.js'
import { MAX_FRAMES, MAX_PIXELS, readLength, type SpriteFrame } from './read-frame.js'
import { checkLimit, member, readNumber, readText, type SheetValue } from './sheet-value.js'

const EXPORT_ADVICE = 'Export it as a Sparrow or Starling atlas, or as the generic XML of TexturePacker.'
/** The default of a document in Adobe Animate, whose atlases do not say their rate. */
const ANIMATE_FPS = 24
const DEFAULT_FPS = 10

type Point = SpriteFrame['pivot']

/** Reads a `<TextureAtlas>` of Sparrow's `<SubTexture>`s or of TexturePacker's `<sprite>`s. */
export function readXmlAtlas(xml: string, file: string | undefined): Omit<SpriteSheet, 'imagePaths'> {
  const root = parseRoot(xml, file)
  const elements = root.children
    .filter((node) => node instanceof XmlElement)
    .filter(({ name }) => name === 'SubTexture' || name === 'sprite')
  if (root.name !== 'TextureAtlas' || elements.length === 0) {
    const problem = `found no <SubTexture> or <sprite> in a <TextureAtlas>. ${EXPORT_ADVICE}`
    throw fileError('SHEET_NO_FRAMES', { file }, problem)
  }
  checkLimit({ value: root, file, subject: 'the sheet', path: '' }, elements.length, MAX_FRAMES, 'frames')
  const isTimeline = /<!--\s*Created with Adobe (Animate|Flash)/.test(xml)
  const duration = 1 / (isTimeline ? ANIMATE_FPS : DEFAULT_FPS)
  const pivots = new Map<string, Point>()
  const frames = elements.map(({ name: tag, attributes }, index): SpriteFrame => {
    const name = attributes['name'] ?? attributes['n'] ?? String(index)
    const frame: SheetValue = { value: attributes, file, subject: `frame ${excerpt(name)}`, path: '' }
    const clip = splitNumberedName(name, isTimeline)?.stem ?? name
    return { name, duration, ...(tag === 'sprite' ? readSprite(frame) : readSubTexture(frame, clip, pivots)) }
  })
  const clips = clipsFromNames(frames, isTimeline)
  return {
    frames,
    clips,
    hasDurations: isTimeline,
    slices: [],
    hasGuessedClips: true,
    image: root.attributes['imagePath'] ?? '',
  }
}

function parseRoot(xml: string, file: string | undefined): XmlElement {
  try {
    // Exporters write the names of frames as they are, so an `&` in one is not always escaped.
    return parseXml(xml.trimStart().replace(/&(?!#?\w+;)/g, '&amp;')).root!
  } catch (cause) {
    const problem = `this is not valid XML (${String(cause).split('\n', 1)[0].slice(0, 200)}). ${EXPORT_ADVICE}`
    throw fileError('SHEET_NOT_XML', { file }, problem, { cause })
  }
}

type FrameGeometry = Omit<SpriteFrame, 'name' | 'duration'>

const has = (frame: SheetValue, key: string): boolean => member(frame, key).value !== undefined

const readSigned = (frame: SheetValue, key: string, fallback: number): number =>
  readNumber(member(frame, key), -MAX_PIXELS, MAX_PIXELS, fallback)

/** Both dialects give a frame's size as it lies in the image, and its untrimmed size upright. */
function readGeometry(
  frame: SheetValue,
  rotated: boolean,
  offset: Point,
  wholeKeys: { readonly width: string; readonly height: string },
): Omit<FrameGeometry, 'pivot'> {
  const isShort = has(frame, 'w') || has(frame, 'n')
  const region = {
    x: readLength(frame, 'x'),
    y: readLength(frame, 'y'),
    width: readLength(frame, isShort ? 'w' : 'width'),
    height: readLength(frame, isShort ? 'h' : 'height'),
  }
  const uprightWidth = rotated ? region.height : region.width
  const uprightHeight = rotated ? region.width : region.height
  const width = readLength(frame, wholeKeys.width, 0) || Math.max(0, offset.x) + uprightWidth
  const height = readLength(frame, wholeKeys.height, 0) || Math.max(0, offset.y) + uprightHeight
  return { region, rotated, trimmed: width !== uprightWidth || height !== uprightHeight, width, height, offset }
}

/** Animate gives the pivot, in pixels, only on the frame where it changes. `pivots` has the latest of each clip. */
function readSubTexture(frame: SheetValue, clip: string, pivots: Map<string, Point>): FrameGeometry {
  const rotated = /^(true|1)$/i.test(readText(member(frame, 'rotated'), ''))
  const offset = { x: 0 - readSigned(frame, 'frameX', 0), y: 0 - readSigned(frame, 'frameY', 0) }
  const geometry = readGeometry(frame, rotated, offset, { width: 'frameWidth', height: 'frameHeight' })
  if (has(frame, 'pivotX') || has(frame, 'pivotY')) {
    pivots.set(clip, { x: readSigned(frame, 'pivotX', 0), y: readSigned(frame, 'pivotY', 0) })
  }
  const pivot = pivots.get(clip)
  if (!pivot) return { ...geometry, pivot: { x: 0.5, y: 0.5 } }
  return { ...geometry, pivot: { x: pivot.x / (geometry.width || 1), y: pivot.y / (geometry.height || 1) } }
}

function readSprite(frame: SheetValue): FrameGeometry {
  const rotated = readText(member(frame, 'r'), '') === 'y'
  const offset = { x: readSigned(frame, 'oX', 0), y: readSigned(frame, 'oY', 0) }
  const pivot = { x: readSigned(frame, 'pX', 0.5), y: readSigned(frame, 'pY', 0.5) }
  return { ...readGeometry(frame, rotated, offset, { width: 'oW', height: 'oH' }), pivot }
}
