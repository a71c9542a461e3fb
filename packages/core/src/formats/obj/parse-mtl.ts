import { decodeTextFile } from '../../base/files/decode-text-file.js'
import { excerpt, type ParseOptions } from '../../base/files/file-error.js'
import { Scanner, toNumber } from './scanner.js'

/** A material of an MTL file. */
export interface MtlMaterial {
  /** From `newmtl`: what a mesh's `material` names. */
  name: string
  /** The diffuse colour (`Kd`) as in the file. White by default. */
  color: [r: number, g: number, b: number]
  /** From 0 to 1: `d`, else 1 - `Tr`, else 1. */
  opacity: number
  /** The diffuse texture (`map_Kd`). */
  map?: MtlTexture
}

/** A texture of a material. It is sampled at `uv * scale + offset`. */
export interface MtlTexture {
  /** The image's path as written, which is relative to the MTL file. */
  url: string
  /** From `-s`. Default `[1, 1]`. */
  scale: [u: number, v: number]
  /** From `-o`. Default `[0, 0]`. */
  offset: [u: number, v: number]
  /** Whether it stops at its edges. By default it repeats. */
  clamp: boolean
}

const MAX_MATERIALS = 100_000
/** The options of a texture that take numbers, each with the most that it takes. */
const NUMBER_OPTIONS = /* @__PURE__ */ new Map([
  ['-o', 3],
  ['-s', 3],
  ['-t', 3],
  ['-mm', 2],
  ['-bm', 1],
  ['-boost', 1],
  ['-texres', 1],
])
/** The options of a texture that take one word. */
const WORD_OPTION = /^-(blendu|blendv|cc|clamp|imfchan|type|colorspace)$/

/** Parses an MTL file into its materials, in file order. Throws a `PlaysetError` that names the line at fault. */
export function parseMtl(bytes: Uint8Array | ArrayBuffer, { file }: ParseOptions = {}): MtlMaterial[] {
  const scanner = new Scanner(decodeTextFile(bytes, 'MTL', file), 'MTL', file)
  const materials: MtlMaterial[] = []
  const firstKeyword = scanner.nextKeyword()
  const firstLine = scanner.line
  // Exporters disagree on what `Tr` means, so `d` wins where there are both.
  let hasDissolve = false

  for (let keyword = firstKeyword; keyword; keyword = scanner.nextKeyword()) {
    if (keyword === 'newmtl') {
      if (materials.length === MAX_MATERIALS) {
        throw scanner.error(
          'MTL_TOO_LARGE',
          'the file is over the limit of 100,000 materials. Merge materials, or split the file.',
        )
      }
      materials.push({ name: scanner.words().join(' '), color: [1, 1, 1], opacity: 1 })
      hasDissolve = false
    }
    const material = materials.at(-1)
    if (!material) continue
    if (keyword === 'kd') {
      material.color = readColor(scanner) ?? material.color
    } else if (keyword === 'd') {
      material.opacity = readFraction(scanner)
      hasDissolve = true
    } else if (keyword === 'tr' && !hasDissolve) {
      material.opacity = 1 - readFraction(scanner)
    } else if (keyword === 'map_kd') {
      const map = readTexture(scanner.words())
      if (map.url) material.map = map
    }
  }

  if (firstKeyword && materials.length === 0) {
    const problem = `this is not an MTL file: it starts with ${excerpt(firstKeyword)} and has no "newmtl". Check the name in the model's "mtllib" line.`
    throw scanner.error('MTL_NO_MATERIALS', problem, firstLine)
  }
  return materials
}

/**
 * Reads r g b, or a single number as a grey. Gives undefined for the spectral and CIE forms, which are not supported.
 */
function readColor(scanner: Scanner): MtlMaterial['color'] | undefined {
  const red = readNumberOr(scanner, /^(spectral|xyz)$/i)
  if (red === undefined) return undefined
  return scanner.hasValue() ? [red, scanner.number(), scanner.number()] : [red, red, red]
}

/** Reads the value of `d` or `Tr`, clamped to between 0 and 1. A `-halo` before it is skipped. */
function readFraction(scanner: Scanner): number {
  return Math.max(0, Math.min(1, readNumberOr(scanner, /^-halo$/i) ?? scanner.number()))
}

/** The next number, or undefined if a word that matches `allowed` stands in its place. */
function readNumberOr(scanner: Scanner, allowed: RegExp): number | undefined {
  const value = scanner.numberOrNaN()
  if (!Number.isNaN(value)) return value
  if (allowed.test(scanner.word())) return undefined
  throw scanner.badNumber()
}

/** Reads a `map_Kd` statement. Options may come before or after the path, so the words that they leave are the path. */
function readTexture(words: string[]): MtlTexture {
  const texture: MtlTexture = { url: '', scale: [1, 1], offset: [0, 0], clamp: false }
  const path: string[] = []
  for (let at = 0; at < words.length;) {
    const word = words[at++]
    const option = word.toLowerCase()
    if (WORD_OPTION.test(option)) {
      const value = words[at++]
      if (option === '-clamp') texture.clamp = value?.toLowerCase() === 'on'
    } else if (NUMBER_OPTIONS.has(option)) {
      const values = leadingNumbers(words.slice(at, at + NUMBER_OPTIONS.get(option)!))
      at += values.length
      if (option === '-s') texture.scale = [values[0] ?? 1, values[1] ?? 1]
      if (option === '-o') texture.offset = [values[0] ?? 0, values[1] ?? 0]
    } else {
      path.push(word)
    }
  }
  texture.url = path.join(' ').replaceAll('\\ ', ' ').replaceAll('"', '')
  return texture
}

/** The values of the words that come before the first word that is not a number. */
function leadingNumbers(words: string[]): number[] {
  const values = words.map(toNumber)
  const end = values.findIndex(Number.isNaN)
  return end < 0 ? values : values.slice(0, end)
}
