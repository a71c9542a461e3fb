// Shapes for characters. Models are built Y up, facing +Z, with their left at +X and their feet at Y = 0.
import { Euler, MathUtils, Vector3 } from 'three'

/**
 * @typedef {{ position: Vector3, bones: string[] }} Vertex It follows each of its bones equally.
 * @typedef {Vertex[][]} Grid Rows from bottom to top, each running towards +X as seen from the front.
 * @typedef {object} Part One piece of a model, with a cell of its own in the skin.
 * @property {Grid} grid
 * @property {[number, number]} texels the cell's width and height
 * @property {import('./skin.mjs').Painter} paint
 * @property {boolean} [paired] also draws a mirror image, which follows the `R` bones in place of the `L` ones
 * @property {boolean} [faceted] hard edges between columns
 * @property {boolean} [twoSided]
 * @property {number} [frontShare] from 0 to 1: gives the middle columns more of the cell, for faces
 * @typedef {{ vertex: number, column: number, row: number }} Corner
 * @typedef {{ vertices: Vertex[], triangles: { part: Part, corners: Corner[] }[] }} Mesh Anticlockwise triangles.
 * @typedef {{ y: number, r: number, depth?: number, x?: number, z?: number, bone?: string }} Ring
 */

/** @param {number[]} position @param {string} bone a name, or several joined by `+` @returns {Vertex} */
export const vertex = (position, bone) => ({ position: new Vector3(...position), bones: bone.split('+') })

/** @param {number[]} degrees Rolls about Z first, then pitches about X, then turns about Y. */
export const rotation = ([x = 0, y = 0, z = 0]) =>
  new Euler(MathUtils.degToRad(x), MathUtils.degToRad(y), MathUtils.degToRad(z), 'YXZ')

/**
 * A tube through level rings, listed from the bottom up, with its seam at the back. A ring of radius 0 closes it.
 * @param {number} sides @param {string} bone for rings that name none @param {Ring[]} rings @returns {Grid}
 */
export function tube(sides, bone, rings) {
  return rings.map(({ y, r, depth = r, x = 0, z = 0, bone: own = bone }) =>
    Array.from({ length: sides + 1 }, (_, column) => {
      const angle = ((column % sides) / sides - 0.5) * 2 * Math.PI
      return vertex([x + r * Math.sin(angle), y, z + depth * Math.cos(angle)], own)
    }),
  )
}

/** Turns a grid about the origin, then moves it. @param {number[]} at @param {number[]} degrees @param {Grid} grid */
export function placed(at, degrees, grid) {
  for (const { position } of grid.flat()) position.applyEuler(rotation(degrees)).add(new Vector3(...at))
  return grid
}

/** @param {Grid} grid @returns {Grid} */
const mirrored = (grid) =>
  grid.map((row) =>
    row.map(({ position: { x, y, z }, bones }) => vertex([-x, y, z], bones.join('+').replace(/L\b/g, 'R'))),
  )

/** @param {Mesh} mesh @param {Part} part @param {Grid} grid @param {boolean} reversed */
function addSurface(mesh, part, grid, reversed) {
  /** Points that coincide become one vertex, so that seams and tips are lit smoothly. @type {Map<string, number>} */
  const welded = new Map()
  /** @param {number[]} cell @param {number} strip @returns {Corner} */
  const corner = ([row, column], strip) => {
    const place = grid[row][column].position.toArray().map((value) => Math.round(value * 100))
    const key = [...place, part.faceted ? strip : 0].join()
    const index = welded.get(key) ?? mesh.vertices.push(grid[row][column]) - 1
    welded.set(key, index)
    return { vertex: index, row, column }
  }
  const columns = grid[0].length - 1
  for (let row = 0; row < grid.length - 1; row++) {
    for (let column = 0; column < columns; column++) {
      const [a, b] = [column, column + 1].map((at) => corner([row, at], column))
      const [d, c] = [column, column + 1].map((at) => corner([row + 1, at], column))
      // The diagonals lean opposite ways on the two halves, which keeps a face symmetrical.
      const halves =
        column < columns / 2
          ? [
              [a, b, c],
              [a, c, d],
            ]
          : [
              [a, b, d],
              [b, c, d],
            ]
      for (const corners of halves) {
        if (new Set(corners.map((each) => each.vertex)).size < 3) continue
        mesh.triangles.push({ part, corners: reversed ? corners.reverse() : corners })
      }
    }
  }
}

/** @param {Part[]} parts @returns {Mesh} */
export function buildMesh(parts) {
  /** @type {Mesh} */
  const mesh = { vertices: [], triangles: [] }
  for (const part of parts) {
    addSurface(mesh, part, part.grid, false)
    if (part.twoSided) addSurface(mesh, part, part.grid, true)
    if (part.paired) addSurface(mesh, part, mirrored(part.grid), true)
  }
  return mesh
}
