import type { Triangles } from '../../../formats.js'
import type { ColliderValues } from '../shared/collider-schema.js'
import { InvalidShape } from '../shared/space.js'
import { formatVector } from '../shared/vectors.js'

/**
 * A height field as a mesh. Rapier's own height field answers too few of the tests that characters and areas need. Cells are
 * split as in three's `PlaneGeometry`.
 */
export function heightFieldTriangles({ heights, size }: Readonly<ColliderValues>): Triangles {
  if (heights.length === 0) throw new InvalidShape('is a height field with no heights. Give at least 2 rows of 2.')
  if (!(size.x > 0 && size.y > 0 && size.z > 0)) {
    throw new InvalidShape(`has the size ${formatVector(size)}. Give three numbers above 0, such as [100, 1, 100].`)
  }
  const rows = heights.length
  const columns = heights[0].length
  const positions = new Float32Array(rows * columns * 3)
  const indices = new Uint32Array((rows - 1) * (columns - 1) * 6)
  let corner = 0
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const vertex = row * columns + column
      positions[vertex * 3] = (column / (columns - 1) - 0.5) * size.x
      positions[vertex * 3 + 1] = heights[row][column] * size.y
      positions[vertex * 3 + 2] = (row / (rows - 1) - 0.5) * size.z
      if (row === rows - 1 || column === columns - 1) continue
      indices[corner] = vertex
      indices[corner + 1] = indices[corner + 3] = vertex + columns
      indices[corner + 2] = indices[corner + 5] = vertex + 1
      indices[corner + 4] = vertex + columns + 1
      corner += 6
    }
  }
  return { positions, indices }
}
