// KTX2 images that hold Basis Universal data. They are transcoded on the page's own thread: a worker needs a URL that
// each bundler must be told of, and that a page cannot take from another origin.

import { CompressedTexture, type CompressedPixelFormat } from 'three'
import { fileError, messageOf, type PlaysetError } from '#core'
import { checkImageSize, readImageSize } from '#core/formats.js'
import type { Basis, Ktx2File } from './basis-transcoder.js'
import { gpuTargetFor, UNCOMPRESSED, type Target } from './gpu-formats.js'

/** One mipmap. */
export interface Level {
  readonly data: Uint8Array<ArrayBuffer>
  readonly width: number
  readonly height: number
}

/** Where the fields of the header are, in bytes. */
const HEADER = { vkFormat: 12, depth: 28, layers: 32, faces: 36, levels: 40, end: 80 }
/** Each level has three 64-bit numbers after the header: its offset, its length, and its length once unpacked. */
const LEVEL_BYTES = 24
/** GPU formats, and UASTC, store squares of this many pixels a side. */
const BLOCK_SIDE = 4
const UASTC_BLOCK_BYTES = 16

let transcoder: Promise<Basis> | undefined
/** Ends when the images that were asked for so far are done. */
let queue: Promise<unknown> = Promise.resolve()

/** A texture in a format that stays compressed on this device's GPU, with the file's mipmaps. */
export async function ktx2Texture(bytes: Uint8Array, file: string): Promise<CompressedTexture | undefined> {
  checkHeader(bytes, file)
  if (typeof createImageBitmap === 'undefined') return undefined
  return withFile(bytes, file, (image) => {
    const fitsBlocks = image.getWidth() % BLOCK_SIDE === 0 && image.getHeight() % BLOCK_SIDE === 0
    const target = fitsBlocks ? gpuTargetFor(image.isUASTC(), image.getHasAlpha()) : UNCOMPRESSED
    const levels = Array.from({ length: image.getLevels() }, (_, level) => transcode(image, level, target))
    return new CompressedTexture(levels, levels[0].width, levels[0].height, target.three as CompressedPixelFormat)
  })
}

/** The image at its full size, as RGBA. Where nothing can draw, as in Node, only the header is checked. */
export async function ktx2Pixels(bytes: Uint8Array, file: string): Promise<Level | undefined> {
  checkHeader(bytes, file)
  if (typeof createImageBitmap === 'undefined') return undefined
  return withFile(bytes, file, (image) => transcode(image, 0, UNCOMPRESSED))
}

function checkHeader(bytes: Uint8Array, file: string): void {
  if (bytes.length < HEADER.end) throw unreadable(file, 'is cut short')
  const { width, height } = readImageSize(bytes)!
  checkImageSize(width, height, file)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const field = (at: number): number => view.getUint32(at, true)
  const longField = (at: number): number => Number(view.getBigUint64(at, true))
  if (field(HEADER.vkFormat) !== 0) throw unreadable(file, 'is in neither of the formats of Basis Universal')
  if (width * height === 0 || field(HEADER.depth) > 0 || field(HEADER.layers) > 1 || field(HEADER.faces) !== 1) {
    throw unreadable(file, 'is not a single 2D image')
  }
  const levels = Math.max(1, field(HEADER.levels))
  if (2 ** (levels - 1) > Math.max(width, height)) throw unreadable(file, 'has too many mipmaps')
  const maxUnpacked = Math.ceil(width / BLOCK_SIDE) * Math.ceil(height / BLOCK_SIDE) * UASTC_BLOCK_BYTES
  for (let at = HEADER.end; at < HEADER.end + levels * LEVEL_BYTES; at += LEVEL_BYTES) {
    const isWhole = at + LEVEL_BYTES <= bytes.length && longField(at) + longField(at + 8) <= bytes.length
    if (!isWhole) throw unreadable(file, 'is cut short')
    if (longField(at + 16) > maxUnpacked) throw unreadable(file, 'is damaged')
  }
}

/** Each image gets a task of its own, so that the page stays responsive between those of a model. */
async function withFile<Result>(bytes: Uint8Array, file: string, read: (image: Ktx2File) => Result): Promise<Result> {
  const basis = await startTranscoder(file)
  queue = queue.then(() => new Promise((resolve) => setTimeout(resolve)))
  await queue
  const image = new basis.KTX2File(bytes)
  try {
    if (!image.isValid() || !image.startTranscoding()) throw new Error('the transcoder refused it')
    return read(image)
  } catch (cause) {
    throw unreadable(file, `is damaged (${messageOf(cause)})`)
  } finally {
    image.close()
    image.delete()
  }
}

function transcode(image: Ktx2File, level: number, { basis }: Target): Level {
  const data = new Uint8Array(image.getImageTranscodedSizeInBytes(level, 0, 0, basis))
  if (!image.transcodeImage(data, level, 0, 0, basis, 0, -1, -1)) throw new Error(`mipmap ${level} cannot be read`)
  return { data, width: Math.max(1, image.getWidth() >> level), height: Math.max(1, image.getHeight() >> level) }
}

async function startTranscoder(file: string): Promise<Basis> {
  try {
    transcoder ??= createTranscoder()
    return await transcoder
  } catch (cause) {
    transcoder = undefined
    const fix = "Check the network, and that a Content-Security-Policy has 'wasm-unsafe-eval' in script-src."
    throw fileError('ASSET_FAILED', { file }, `the KTX2 transcoder did not start (${messageOf(cause)}). ${fix}`, {
      cause,
    })
  }
}

async function createTranscoder(): Promise<Basis> {
  const { default: createBasis, wasmBase64 } = await import('./basis-transcoder.js')
  const text = atob(wasmBase64)
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  const module = await WebAssembly.compile(bytes)
  const basis = await new Promise<Basis>((resolve, reject) => {
    function instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void): void {
      WebAssembly.instantiate(module, imports).then(use).catch(reject)
    }
    createBasis({ instantiateWasm }).then(resolve, reject)
  })
  basis.initializeBasis()
  return basis
}

function unreadable(file: string, problem: string): PlaysetError {
  return fileError('IMAGE_UNREADABLE', { file }, `this KTX2 file ${problem}. Encode it again, as ETC1S or UASTC.`)
}
