import { NONE, NORMAL, ObjSource, POSITION, UV, type Part } from './obj-source.js'
import type { Scanner } from './scanner.js'

const MAX_TRIANGLES = 10_000_000
const MAX_MESHES = 100_000
/** Bounds the time that it takes to triangulate one face, which grows faster than its number of corners. */
const MAX_FACE_CORNERS = 10_000
/** What messages call each of a corner's three indices. */
const ELEMENT_NAMES = ['vertex', 'texture coordinate', 'normal']

/** Reads and checks every statement. Those that describe no surface (lines, points, curves) are skipped. */
export function readObj(scanner: Scanner): ObjSource {
  const source = new ObjSource()
  const parts = new Map<string, Map<string, Part>>()
  let object = ''
  let name = ''
  let material = ''
  let smoothingGroup = 0
  let part: Part | undefined

  function currentPart(): Part {
    const byMaterial = parts.get(name) ?? new Map<string, Part>()
    if (!byMaterial.has(material)) {
      if (source.parts.length === MAX_MESHES) throw overLimit(scanner, MAX_MESHES, 'meshes')
      const added = { name, material, faces: [] }
      byMaterial.set(material, added)
      parts.set(name, byMaterial)
      source.parts.push(added)
    }
    return byMaterial.get(material)!
  }

  for (let keyword = scanner.nextKeyword(); keyword; keyword = scanner.nextKeyword()) {
    switch (keyword) {
      case 'v':
        readVertex(scanner, source)
        break
      case 'vt':
        source.uvs.push(scanner.number(), scanner.hasValue() ? scanner.number() : 0, 0)
        break
      case 'vn':
        source.normals.push(readNormalComponent(scanner), readNormalComponent(scanner), readNormalComponent(scanner))
        break
      case 'f':
      case 'fo': {
        if (!readCorners(scanner, source)) break
        part ??= currentPart()
        const face = source.faces.push(source.corners.count, smoothingGroup, scanner.line)
        part.faces.push(face)
        if (source.corners.count - 2 * source.faces.count > MAX_TRIANGLES) {
          throw overLimit(scanner, MAX_TRIANGLES, 'triangles')
        }
        break
      }
      case 'o':
        object = scanner.words().join(' ')
        name = object
        part = undefined
        break
      case 'g':
        name = scanner.words().join(' ') || object
        part = undefined
        break
      case 'usemtl':
        material = scanner.words().join(' ')
        part = undefined
        break
      case 's':
        smoothingGroup = readSmoothingGroup(scanner)
        break
      case 'mtllib':
        for (const library of libraryNames(scanner.words())) source.materialLibraries.add(library)
        break
    }
    // If the file stops in mid-line on a vertex that no face uses, the faces that were to follow have been cut off.
    if (keyword[0] === 'v' && scanner.atFileEnd() && !isLastElementUsed(source, keyword)) throw scanner.truncated()
  }

  if (source.faces.count === 0) throw noFaces(scanner, source)
  checkIndices(scanner, source)
  return source
}

/** Reads a `v` statement: x y z, which may be followed by a weight (ignored) or by r g b. */
function readVertex(scanner: Scanner, { positions, colors }: ObjSource): void {
  const index = positions.push(scanner.number(), scanner.number(), scanner.number())
  if (!scanner.hasValue()) return
  const red = scanner.number()
  if (!scanner.hasValue()) return
  while (colors.count < index) colors.push(NaN, NaN, NaN)
  colors.push(red, scanner.number(), scanner.number())
}

/** Exporters print C's spellings of NaN for the normals of degenerate faces. Those normals are computed afresh. */
function readNormalComponent(scanner: Scanner): number {
  const value = scanner.numberOrNaN()
  if (Number.isNaN(value) && !/^[+-]?(nan|1\.#)/i.test(scanner.word())) {
    throw scanner.badNumber()
  }
  return value
}

/** Reads an `s` statement. `off`, and anything else that is not a number or `on`, gives 0. */
function readSmoothingGroup(scanner: Scanner): number {
  const word = scanner.hasValue() ? scanner.word().toLowerCase() : 'off'
  return word === 'on' ? 1 : Number(word) | 0
}

/** Appends a face's corners. False if it has only two, which is how old exporters write a loose edge. */
function readCorners(scanner: Scanner, { corners, positions, uvs, normals }: ObjSource): boolean {
  const first = corners.count
  while (scanner.hasValue()) {
    if (corners.count - first === MAX_FACE_CORNERS) throw overLimit(scanner, MAX_FACE_CORNERS, 'corners in one face')
    const position = readIndex(scanner, positions.count, POSITION)
    const uv = scanner.skipSlash() ? readIndex(scanner, uvs.count, UV) : NONE
    const normal = scanner.skipSlash() ? readIndex(scanner, normals.count, NORMAL) : NONE
    if (position === NONE || !scanner.atWordEnd()) {
      throw scanner.badValue('OBJ_BAD_FACE', 'a face corner such as 1, 1/2, 1//3 or 1/2/3')
    }
    corners.push(position, uv, normal)
  }
  const count = corners.count - first
  if (count < 2) throw scanner.syntaxError('OBJ_BAD_FACE', `a face needs three corners, but this one has ${count}`)
  if (scanner.atFileEnd() && (count === 2 || lastCornerIsShort(corners.values, corners.count))) {
    throw scanner.truncated()
  }
  if (count === 2) corners.count = first
  return count > 2
}

/** Whether the last corner lacks a uv or normal that the corner before it has, as happens when a file is cut off. */
function lastCornerIsShort(corners: Int32Array, count: number): boolean {
  const last = (count - 1) * 3
  return [UV, NORMAL].some((element) => corners[last + element] === NONE && corners[last - 3 + element] !== NONE)
}

/** Negative indices count back from the elements read so far. Positive ones may point ahead, and are checked last. */
function readIndex(scanner: Scanner, countSoFar: number, element: number): number {
  const written = scanner.integer()
  if (written === undefined) return NONE
  const index = written < 0 ? countSoFar + written : written - 1
  if (index >= 0 && index < 2 ** 31) return index
  const range = written === 0 ? 'indices start at 1' : `the file has ${countSoFar} so far`
  throw scanner.error('OBJ_INDEX_OUT_OF_RANGE', outOfRange(element, written, range))
}

function checkIndices(scanner: Scanner, source: ObjSource): void {
  const counts = [source.positions.count, source.uvs.count, source.normals.count]
  const corners = source.corners.values
  for (let face = 0, at = 0; face < source.faces.count; face++) {
    for (const end = source.endCorner(face) * 3; at < end; at++) {
      const element = at % 3
      if (corners[at] < counts[element]) continue
      const problem = outOfRange(element, corners[at] + 1, `the file has ${counts[element]}`)
      throw scanner.error('OBJ_INDEX_OUT_OF_RANGE', problem, source.line(face))
    }
  }
}

/** Whether a face uses the position, uv or normal that the latest statement, of this `keyword`, added. */
function isLastElementUsed({ corners, positions, uvs, normals }: ObjSource, keyword: string): boolean {
  const element = ['v', 'vt', 'vn'].indexOf(keyword)
  if (element < 0) return true
  const last = [positions, uvs, normals][element].count - 1
  return corners.values.subarray(0, corners.count * 3).some((index, at) => at % 3 === element && index === last)
}

/**
 * The file names in an `mtllib` statement. Spaces separate names but also occur in them, so a name runs up to a closing
 * quote or a library's extension.
 */
function libraryNames(words: string[]): string[] {
  const names: string[] = []
  let start = 0
  words.forEach((word, index) => {
    if (index < words.length - 1 && !/(\.mtl|\.mat|")$/i.test(word)) return
    const name = words.slice(start, index + 1).join(' ')
    names.push(name.replaceAll('\\ ', ' ').replaceAll('"', ''))
    start = index + 1
  })
  return names.filter(Boolean)
}

function outOfRange(element: number, index: number, range: string): string {
  return `${ELEMENT_NAMES[element]} index ${index} is out of range: ${range}. Fix the face or export again.`
}

function overLimit(scanner: Scanner, limit: number, what: string): Error {
  const problem = `the model is over the limit of ${limit.toLocaleString('en')} ${what}. Simplify or split it.`
  return scanner.error('OBJ_TOO_LARGE', problem)
}

function noFaces(scanner: Scanner, { positions }: ObjSource): Error {
  const cause = positions.count
    ? 'It is truncated, or holds only points, lines or curves: export it as a polygon mesh.'
    : 'It has no vertices either, so it is empty, truncated or not an OBJ file.'
  return scanner.error('OBJ_NO_FACES', `the file ends without any face. ${cause}`)
}
