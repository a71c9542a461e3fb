// Lays parts out in a skin, and paints each texel by asking its part for the colour at that place on the model.
import { Triangle, Vector3 } from 'three'

/**
 * @typedef {import('./mesh.mjs').Part} Part
 * @typedef {{ x: number, y: number, z: number, u: number, v: number }} Spot
 * A point on the model at rest. `u` runs across the part's columns and `v` up its rows, both from 0 to 1.
 * @typedef {(spot: Spot) => import('./brush.mjs').Colour} Painter
 * @typedef {{ width: number, height: number, cells: Map<Part, number[]> }} Layout
 */

/** Texels round each cell, which repeat its edge so that filtering does not pick up a neighbour. */
const MARGIN = 2
const SAMPLES = [
  [0.375, 0.125],
  [0.875, 0.375],
  [0.625, 0.875],
  [0.125, 0.625],
]

/** Puts the cells on shelves, tallest first. @param {Part[]} parts @param {number} size @returns {Layout} */
export function layOut(parts, size) {
  const cells = new Map()
  let [x, y, shelfEnd] = [0, 0, 0]
  for (const part of parts.toSorted((a, b) => b.texels[1] - a.texels[1])) {
    const [width, height] = part.texels
    if (x + width > size) [x, y] = [0, shelfEnd]
    cells.set(part, [x, y])
    x += width
    shelfEnd = Math.max(shelfEnd, y + height)
  }
  if (shelfEnd > size)
    throw new Error(`The parts need ${shelfEnd} rows of a skin that has ${size}. Give them fewer texels.`)
  return { width: size, height: size, cells }
}

/** Where a grid point is in the skin, from the top left.
 * @param {Layout} layout @param {Part} part @param {{ row: number, column: number }} corner */
export function texelOf({ cells }, part, { row, column }) {
  const { grid, texels, frontShare = 0 } = part
  const [left, top] = cells.get(part) ?? []
  const u = column / (grid[0].length - 1)
  const across = u - (frontShare * Math.sin(u * 2 * Math.PI)) / (2 * Math.PI)
  const down = 1 - row / (grid.length - 1)
  return [
    left + MARGIN + Math.round(across * (texels[0] - 2 * MARGIN)),
    top + MARGIN + Math.round(down * (texels[1] - 2 * MARGIN)),
  ]
}

/** Gives each unpainted texel a painted neighbour's colour, until none is left.
 * @param {(number[] | undefined)[]} texels @param {number} width @returns {number[][]} */
function spread(texels, width) {
  while (texels.includes(undefined)) {
    texels = texels.map((own, i, all) => own ?? all[i - 1] ?? all[i + 1] ?? all[i - width] ?? all[i + width])
  }
  return /** @type {number[][]} */ (texels)
}

/** @param {import('./mesh.mjs').Mesh} mesh @param {Layout} layout @returns {number[][]} colours, top row first */
export function paintSkin(mesh, layout) {
  const sums = Array.from({ length: layout.width * layout.height }, () => ({ colour: new Vector3(), count: 0 }))
  const [sample, weights] = [new Vector3(), new Vector3()]
  for (const { part, corners } of mesh.triangles) {
    const flat = corners.map((corner) => new Vector3(...texelOf(layout, part, corner)))
    const places = corners.map(({ row, column }) => part.grid[row][column].position)
    const [xs, ys, zs] = [0, 1, 2].map((axis) => new Vector3(...places.map((place) => place.getComponent(axis))))
    const us = new Vector3(...corners.map(({ column }) => column / (part.grid[0].length - 1)))
    const vs = new Vector3(...corners.map(({ row }) => row / (part.grid.length - 1)))
    const [min, max] = [flat[0].clone().min(flat[1]).min(flat[2]), flat[0].clone().max(flat[1]).max(flat[2])]
    for (let y = min.y; y < max.y; y++) {
      for (let x = min.x; x < max.x; x++) {
        for (const [dx, dy] of SAMPLES) {
          const found = Triangle.getBarycoord(sample.set(x + dx, y + dy, 0), flat[0], flat[1], flat[2], weights)
          if (!found || Math.min(weights.x, weights.y, weights.z) < -1e-9) continue
          const spot = {
            x: xs.dot(weights),
            y: ys.dot(weights),
            z: zs.dot(weights),
            u: us.dot(weights),
            v: vs.dot(weights),
          }
          const sum = sums[y * layout.width + x]
          sum.colour.add(sample.fromArray(part.paint(spot)))
          sum.count++
        }
      }
    }
  }
  const painted = sums.map(({ colour, count }) => (count ? colour.divideScalar(count).round().toArray() : undefined))
  return spread(painted, layout.width)
}
