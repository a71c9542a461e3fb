// The causeway that the cart escapes by. It winds downhill along +X, and ends in a ramp over a gap.
import { MathUtils } from 'three'
import { count, face, lathe, mottle, place, prism } from './faces.mjs'
import { MORTAR, PAVING, ROOF, STONE } from './palette.mjs'

const START = 22
export const ROAD_END = 82
const RAMP = 6
const STRETCH = 2
const HALF_WIDTH = 4

/** The point of its surface at `x`, `aside` metres to the driver's right of the middle. */
export function onRoad(x, aside = 0, above = 0) {
  const along = MathUtils.clamp((x - 26) / 42, 0, 1)
  const ramp = Math.max(0, x - ROAD_END + RAMP) * 0.2
  const y = ramp - 3 * MathUtils.smoothstep(along, 0, 1)
  return [x, y + above, -3 + 5 * Math.sin(along * Math.PI) ** 2 + aside]
}

/** A length of something that follows the road, between two distances from its middle and two heights. */
function beam(color, x, [left, right], [bottom, top]) {
  const end = (at) => [
    onRoad(at, right, bottom),
    onRoad(at, left, bottom),
    onRoad(at, left, top),
    onRoad(at, right, top),
  ]
  return prism(color, end(x), end(x + STRETCH))
}

const stretches = (make) => count((ROAD_END - START) / STRETCH, (n) => make(START + n * STRETCH, n))

export const road = () =>
  stretches((x, n) => [
    ...beam(MORTAR, x, [-HALF_WIDTH, HALF_WIDTH], [-1, 0]),
    ...[-HALF_WIDTH - 0.5, HALF_WIDTH].flatMap((side) => beam(n % 2 ? STONE : ROOF, x, [side, side + 0.5], [-1, 0.8])),
  ])

function slab(x, left) {
  const [near, far, right] = [x + 0.04, x + STRETCH - 0.04, left + 1.52]
  const corners = [
    onRoad(near, left, 0.03),
    onRoad(near, right, 0.03),
    onRoad(far, right, 0.03),
    onRoad(far, left, 0.03),
  ]
  return face(x < ROAD_END - RAMP ? PAVING : '#f2b84b', ...corners)
}

const pier = (x) => place(lathe(STONE, [0, -16, 1.6, -11, 1.6, -4, 3.4, -1.2], 6), onRoad(x))

export const roadDetail = () =>
  mottle(
    0.13,
    stretches((x, n) => [...count(5, (lane) => slab(x, lane * 1.6 - 3.96)), ...(n % 6 === 4 ? pier(x) : [])]),
  )
