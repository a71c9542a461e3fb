// Writes MD2 files. They have no GL command list, which only Quake 2's own OpenGL renderer needs.
import { Box3, Vector3 } from 'three'
import { normalIndices, readNormalTable } from './normals.mjs'

/**
 * @typedef {object} Md2Model
 * @property {string[]} skins
 * @property {number} skinWidth
 * @property {number} skinHeight
 * @property {{ vertex: number, texel: number[] }[][]} triangles anticlockwise
 * @property {{ name: string, positions: Vector3[] }[]} frames Y up, facing +Z, with the feet at 0
 */

const HEADER_SIZE = 68
const FEET = -24

/** @param {string} value @param {number} size */
const text = (value, size) => Buffer.from(value.padEnd(size, '\0'), 'latin1')

/** @param {Int16Array | Int32Array | Float32Array} numbers */
const bytesOf = (numbers) => Buffer.from(numbers.buffer)

/** Rounding keeps the last digit of a sine, which can differ between machines, out of the file.
 * @param {Vector3} position */
const toFileSpace = ({ x, y, z }) =>
  new Vector3(z, x, y + FEET).multiplyScalar(256).round().divideScalar(256).addScalar(0) // No negative zero.

/** @param {Md2Model['frames'][number]} frame @param {number[][]} triangles @param {Vector3[]} normalTable */
function writeFrame({ name, positions }, triangles, normalTable) {
  const points = positions.map(toFileSpace)
  const box = new Box3().setFromPoints(points)
  const scale = box.getSize(new Vector3()).divideScalar(255)
  const normals = normalIndices(points, triangles, normalTable)
  const packed = points.flatMap((point, index) => [...point.clone().sub(box.min).divide(scale).round(), normals[index]])
  return Buffer.concat([bytesOf(Float32Array.of(...scale, ...box.min)), text(name, 16), Buffer.from(packed)])
}

/** @param {Md2Model} model @returns {Buffer} */
export function writeMd2({ skins, skinWidth, skinHeight, triangles, frames }) {
  const texels = new Map(triangles.flat().map(({ texel }) => [texel.join(), texel]))
  const texelKeys = [...texels.keys()]
  const indices = triangles.flatMap((corners) => {
    const clockwise = corners.toReversed()
    return [...clockwise.map(({ vertex }) => vertex), ...clockwise.map(({ texel }) => texelKeys.indexOf(texel.join()))]
  })
  const vertexTriples = triangles.map((corners) => corners.map(({ vertex }) => vertex))
  const normalTable = readNormalTable()
  const sections = [
    Buffer.concat(skins.map((skin) => text(skin, 64))),
    bytesOf(Int16Array.from([...texels.values()].flat())),
    bytesOf(Int16Array.from(indices)),
    Buffer.concat(frames.map((frame) => writeFrame(frame, vertexTriples, normalTable))),
    Buffer.alloc(0),
  ]
  const offsets = [HEADER_SIZE]
  for (const section of sections) offsets.push(offsets[offsets.length - 1] + section.length)
  const vertexCount = frames[0].positions.length
  const counts = [skins.length, vertexCount, texels.size, triangles.length, 0, frames.length]
  const header = Int32Array.of(8, skinWidth, skinHeight, 40 + 4 * vertexCount, ...counts, ...offsets)
  return Buffer.concat([text('IDP2', 4), bytesOf(header), ...sections])
}
