// MD2 stores each normal as an index into a fixed table. Playset recomputes normals, but other programs read them.
import { Vector3 } from 'three'
import { MD2Loader } from 'three/addons/loaders/MD2Loader.js'

const TABLE_SIZE = 162

/** three does not export its table, so this has it load a model whose nth corner has the nth normal. */
export function readNormalTable() {
  const indices = Array.from({ length: TABLE_SIZE }, (_, index) => index)
  const triangles = Int16Array.from(indices.flatMap((index) => (index % 3 === 2 ? [index, 0, 0, 0] : [index])))
  const frame = Uint8Array.of(...new Uint8Array(40), ...indices.flatMap((index) => [0, 0, 0, index]))
  const frameAt = 72 + triangles.byteLength
  const end = frameAt + frame.length
  const counts = [0, TABLE_SIZE, 1, TABLE_SIZE / 3, 0, 1]
  const headerAndTexel = Int32Array.of(0x32504449, 8, 1, 1, frame.length, ...counts, 68, 68, 72, frameAt, end, end, 0)
  const file = Uint8Array.from([headerAndTexel, triangles, frame].flatMap(({ buffer }) => [...new Uint8Array(buffer)]))
  const { normal } = new MD2Loader().parse(file.buffer).attributes
  // The loader swaps Y and Z.
  return indices.map((index) => new Vector3(normal.getX(index), normal.getZ(index), normal.getY(index)))
}

/**
 * For each point, the table's nearest entry to its smooth normal.
 * @param {Vector3[]} points in file space @param {number[][]} triangles anticlockwise @param {Vector3[]} table
 */
export function normalIndices(points, triangles, table) {
  const normals = points.map(() => new Vector3())
  for (const corners of triangles) {
    const [a, b, c] = corners.map((index) => points[index])
    const facing = b.clone().sub(a).cross(c.clone().sub(a))
    for (const index of corners) normals[index].add(facing)
  }
  return normals.map((normal) => {
    const agreements = table.map((entry) => entry.dot(normal))
    return agreements.indexOf(Math.max(...agreements))
  })
}
