import { Box3, Euler, Plane, Quaternion, Raycaster, Vector2, Vector3, type Camera } from 'three'
import { pickAt } from '../../render/picking/pick-at.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { fittingDistance, movesCamera } from './frame-camera.js'
import type { Piece } from './open-piece.js'

/** From -1 to 1, with y up. */
export type ViewPoint = readonly [x: number, y: number]

type Pose = { position: number[]; scale: number; rotation?: number[] }

interface Placement {
  readonly poses: readonly Pose[]
  /** Round them all, in world space. */
  readonly box: Box3
}

/** A model whose longest side is outside this range, in units, was made for another scale and is brought to `FITTED`. */
const [SMALLEST, LARGEST, FITTED] = [0.25, 8, 2]
/** Tried in turn after the place of the drop. */
const OTHER_POINTS: readonly ViewPoint[] = /* @__PURE__ */ [-0.2, -0.45, 0, -0.7].flatMap((y) =>
  [0, -0.3, 0.3, -0.6, 0.6].map((x): ViewPoint => [x, y]),
)

const longestSide = (box: Box3): number => Math.max(...box.getSize(new Vector3()))
const twoDigits = (value: number): number => Number(value.toPrecision(2))

function rayAt(camera: Camera, point: ViewPoint): Raycaster['ray'] {
  const caster = new Raycaster()
  caster.setFromCamera(new Vector2(...point), camera)
  return caster.ray
}

/** Sizes the pieces, and stands them side by side where the camera has a clear view of them. */
export function placePieces(view: ViewInternals, pieces: readonly Piece[], at?: ViewPoint): Placement {
  if ('isOrthographicCamera' in view.camera) return placeFlat(view, pieces, at ?? [0, 0])
  const scales = pieces.map(({ box, isPicture }) => {
    const side = longestSide(box)
    return !isPicture && side >= SMALLEST && side <= LARGEST ? 1 : twoDigits(FITTED / side)
  })
  const { size } = lineUp(pieces, scales)
  let foot: Vector3 | undefined
  if (at) foot = standingPlace(view, at, size, false)
  for (const mustHideNothing of [true, false]) {
    for (const point of OTHER_POINTS) foot ??= standingPlace(view, point, size, mustHideNothing)
  }
  if (foot) return arrange(pieces, scales, foot, new Quaternion())

  // With no free ground in sight they float, smaller if need be, before whatever is in the way.
  const wanted = fittingDistance(view.camera, size.length() / 2)
  const distance = Math.min(wanted, (pickAt(view, 0, 0)?.distance ?? Infinity) * 0.7)
  const shrink = distance / wanted
  foot = rayAt(view.camera, [0, 0]).at(distance, new Vector3())
  foot.y -= (size.y * shrink) / 2
  return arrange(
    pieces,
    scales.map((scale) => twoDigits(scale * shrink)),
    foot,
    new Quaternion(),
  )
}

/** The level surface, or bare ground, at a point of the view, if something of this size would be seen whole there. */
function standingPlace(
  view: ViewInternals,
  point: ViewPoint,
  size: Vector3,
  mustHideNothing: boolean,
): Vector3 | undefined {
  const { camera } = view
  const ray = rayAt(camera, point)
  const hit = pickAt(view, ...point)
  const foot = hit?.point ?? ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3())
  if (!foot) return undefined
  const beside = hit && pickAt(view, point[0], point[1] + 0.01)?.point
  if (hit && !(beside && Math.abs(beside.y - foot.y) < beside.distanceTo(foot) * 0.3)) return undefined

  const radius = size.length() / 2
  const center = foot.clone().setY(foot.y + size.y / 2)
  const distance = center.distanceTo(ray.origin)
  const isFixed = !movesCamera(view)
  if (distance < radius * 1.5 || distance > fittingDistance(camera, radius) * (isFixed ? 5 : 12)) return undefined
  const right = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0).multiplyScalar(Math.max(size.x, size.z) / 2)
  const probes = [center, center.clone().add(right), center.clone().sub(right), center.clone().setY(foot.y + size.y)]
  const isClear = probes.every((probe) => {
    const { x, y } = probe.clone().project(camera)
    if (isFixed && Math.max(Math.abs(x), Math.abs(y)) > 0.95) return false
    const other = pickAt(view, x, y)
    return (
      !other || other.distance > distance + radius * (mustHideNothing ? 6 : 1) || other.point.y < foot.y + radius * 0.05
    )
  })
  return isClear ? foot : undefined
}

/** In a 2D game a pixel is a unit, unless that would be too large or too small to see. */
function placeFlat(view: ViewInternals, pieces: readonly Piece[], at: ViewPoint): Placement {
  const { camera } = view
  const [width, height] = [0, 5].map((i) => 2 / camera.projectionMatrix.elements[i])
  const room = Math.min(width / pieces.length, height)
  const scales = pieces.map(({ box }) => {
    const share = longestSide(box) / room
    return share > 0.015 && share <= 0.9 ? 1 : 2 ** Math.floor(Math.log2(0.4 / share))
  })
  const { size } = lineUp(pieces, scales)
  const inside = (along: number, share: number): number =>
    Math.sign(along) * Math.max(0, Math.min(Math.abs(along), 1 - share))
  const turn = camera.getWorldQuaternion(new Quaternion())
  const back = new Vector3(0, 0, 1).applyQuaternion(turn)
  const foot = new Vector3(inside(at[0], size.x / width), inside(at[1], size.y / height) - size.y / height, 0)
  // In front of what is there, a map's layers included.
  const depth = Math.max(0, pickAt(view, ...at)?.point.dot(back) ?? 0) + 1 + size.z / 2
  foot.unproject(camera).projectOnPlane(back).addScaledVector(back, depth)
  return arrange(pieces, scales, foot, turn)
}

/** Each piece's origin, from the middle of the foot of their row. */
function lineUp(pieces: readonly Piece[], scales: readonly number[]): { offsets: Vector3[]; size: Vector3 } {
  const size = new Vector3()
  const offsets = pieces.map(({ box }, i) => {
    const extent = box.getSize(new Vector3()).multiplyScalar(scales[i])
    const left = i === 0 ? 0 : size.x + extent.x * 0.2
    size.max(extent).setX(left + extent.x)
    const offset = new Vector3(box.min.x, box.min.y, (box.min.z + box.max.z) / 2).multiplyScalar(-scales[i])
    return offset.setX(offset.x + left)
  })
  for (const offset of offsets) offset.x -= size.x / 2
  return { offsets, size }
}

function arrange(pieces: readonly Piece[], scales: readonly number[], foot: Vector3, turn: Quaternion): Placement {
  const { offsets, size } = lineUp(pieces, scales)
  // Round figures, to about a hundredth of the size.
  const perUnit = 10 ** Math.max(0, Math.ceil(2 - Math.log10(size.length())))
  const { x, y, z } = new Euler().setFromQuaternion(turn)
  const poses = offsets.map((offset, i) => ({
    position: [...offset.applyQuaternion(turn).add(foot)].map((along) => Math.round(along * perUnit) / perUnit + 0),
    rotation: [x + 0, y + 0, z + 0],
    scale: scales[i],
  }))
  return { poses, box: new Box3().setFromCenterAndSize(foot.clone().setY(foot.y + size.y / 2), size) }
}
