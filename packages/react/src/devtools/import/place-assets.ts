import { Box3, Euler, Plane, Quaternion, Raycaster, Vector2, Vector3, type Camera } from 'three'
import { toViewport } from '#core'
import { pickInView, viewAt } from '../../render/picking/pick-at.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { fittingDistance, canMoveCamera } from './frame-camera.js'
import type { DroppedAsset } from './load-dropped-asset.js'

/** A point of the view. Each coordinate runs from -1 to 1, with y up. */
export interface ViewPoint {
  readonly x: number
  readonly y: number
}

const VIEW_CENTER: ViewPoint = { x: 0, y: 0 }

type Pose = { position: number[]; scale: number; rotation?: number[] }

interface Placement {
  readonly poses: readonly Pose[]
  /** The bounds of all the assets, in world space. */
  readonly box: Box3
}

/** A model whose longest side is outside this range, in units, is scaled to `FITTED_SIZE`. */
const MIN_SIZE = 0.25
const MAX_SIZE = 8
const FITTED_SIZE = 2
/** The points of the view that are tried, in order, if there is no room at the point of the drop. */
const OTHER_POINTS: readonly ViewPoint[] = /* @__PURE__ */ [-0.2, -0.45, 0, -0.7].flatMap((y) =>
  [0, -0.3, 0.3, -0.6, 0.6].map((x) => ({ x, y })),
)

const longestSide = (box: Box3): number => Math.max(...box.getSize(new Vector3()))
const twoDigits = (value: number): number => Number(value.toPrecision(2))

function rayAt(camera: Camera, point: ViewPoint): Raycaster['ray'] {
  const caster = new Raycaster()
  caster.setFromCamera(new Vector2(point.x, point.y), camera)
  return caster.ray
}

/** Sizes the assets, and stands them side by side where the camera under the drop has a clear view of them. */
export function placeAssets(main: ViewInternals, assets: readonly DroppedAsset[], drop?: ViewPoint): Placement {
  const view = drop ? (viewAt(main, drop) as ViewInternals) : main
  const at = drop && toViewport(view.settings.viewport!, drop)
  if ('isOrthographicCamera' in view.camera) return placeIn2d(view, assets, at ?? VIEW_CENTER)
  const scales = assets.map(({ box, isSprite }) => {
    const side = longestSide(box)
    return !isSprite && side >= MIN_SIZE && side <= MAX_SIZE ? 1 : twoDigits(FITTED_SIZE / side)
  })
  const { size } = lineUp(assets, scales)
  let base: Vector3 | undefined
  if (at) base = findGround(view, at, size, false)
  for (const mustHideNothing of [true, false]) {
    for (const point of OTHER_POINTS) base ??= findGround(view, point, size, mustHideNothing)
  }
  if (base) return arrange(assets, scales, base, new Quaternion())

  // With no free ground in sight, the assets float in front of whatever is in the way, scaled down if need be.
  const wanted = fittingDistance(view.camera, size.length() / 2)
  const distance = Math.min(wanted, (pickInView(view, VIEW_CENTER)?.distance ?? Infinity) * 0.7)
  const shrink = distance / wanted
  base = rayAt(view.camera, VIEW_CENTER).at(distance, new Vector3())
  base.y -= (size.y * shrink) / 2
  return arrange(
    assets,
    scales.map((scale) => twoDigits(scale * shrink)),
    base,
    new Quaternion(),
  )
}

/** The level surface, or bare ground, at a point of the view, if something of this size would be seen whole there. */
function findGround(
  view: ViewInternals,
  point: ViewPoint,
  size: Vector3,
  mustHideNothing: boolean,
): Vector3 | undefined {
  const { camera } = view
  const ray = rayAt(camera, point)
  const hit = pickInView(view, point)
  const base = hit?.point ?? ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3())
  if (!base) return undefined
  const beside = hit && pickInView(view, { x: point.x, y: point.y + 0.01 })?.point
  if (hit && !(beside && Math.abs(beside.y - base.y) < beside.distanceTo(base) * 0.3)) return undefined

  const radius = size.length() / 2
  const center = base.clone().setY(base.y + size.y / 2)
  const distance = center.distanceTo(ray.origin)
  const isFixed = !canMoveCamera(view)
  if (distance < radius * 1.5 || distance > fittingDistance(camera, radius) * (isFixed ? 5 : 12)) return undefined
  const right = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0).multiplyScalar(Math.max(size.x, size.z) / 2)
  const probes = [center, center.clone().add(right), center.clone().sub(right), center.clone().setY(base.y + size.y)]
  const isClear = probes.every((probe) => {
    const { x, y } = probe.clone().project(camera)
    if (isFixed && Math.max(Math.abs(x), Math.abs(y)) > 0.95) return false
    const other = pickInView(view, { x, y })
    return (
      !other || other.distance > distance + radius * (mustHideNothing ? 6 : 1) || other.point.y < base.y + radius * 0.05
    )
  })
  return isClear ? base : undefined
}

/** In a 2D game a pixel is a unit, unless that would be too large or too small to see. */
function placeIn2d(view: ViewInternals, assets: readonly DroppedAsset[], at: ViewPoint): Placement {
  const { camera } = view
  const width = 2 / camera.projectionMatrix.elements[0]
  const height = 2 / camera.projectionMatrix.elements[5]
  const room = Math.min(width / assets.length, height)
  const scales = assets.map(({ box }) => {
    const share = longestSide(box) / room
    return share > 0.015 && share <= 0.9 ? 1 : 2 ** Math.floor(Math.log2(0.4 / share))
  })
  const { size } = lineUp(assets, scales)
  const inside = (along: number, share: number): number =>
    Math.sign(along) * Math.max(0, Math.min(Math.abs(along), 1 - share))
  const rotation = camera.getWorldQuaternion(new Quaternion())
  const back = new Vector3(0, 0, 1).applyQuaternion(rotation)
  const base = new Vector3(inside(at.x, size.x / width), inside(at.y, size.y / height) - size.y / height, 0)
  // The assets go in front of what is drawn there, including the layers of a map.
  const depth = Math.max(0, pickInView(view, at)?.point.dot(back) ?? 0) + 1 + size.z / 2
  base.unproject(camera).projectOnPlane(back).addScaledVector(back, depth)
  return arrange(assets, scales, base, rotation)
}

/** Puts the assets in a row. Returns the row's size, and each asset's origin relative to the row's bottom centre. */
function lineUp(assets: readonly DroppedAsset[], scales: readonly number[]): { offsets: Vector3[]; size: Vector3 } {
  const size = new Vector3()
  const offsets = assets.map(({ box }, i) => {
    const extent = box.getSize(new Vector3()).multiplyScalar(scales[i])
    const left = i === 0 ? 0 : size.x + extent.x * 0.2
    size.max(extent).setX(left + extent.x)
    const offset = new Vector3(box.min.x, box.min.y, (box.min.z + box.max.z) / 2).multiplyScalar(-scales[i])
    return offset.setX(offset.x + left)
  })
  for (const offset of offsets) offset.x -= size.x / 2
  return { offsets, size }
}

function arrange(
  assets: readonly DroppedAsset[],
  scales: readonly number[],
  base: Vector3,
  rotation: Quaternion,
): Placement {
  const { offsets, size } = lineUp(assets, scales)
  // Positions are rounded to about a hundredth of the size.
  const perUnit = 10 ** Math.max(0, Math.ceil(2 - Math.log10(size.length())))
  const { x, y, z } = new Euler().setFromQuaternion(rotation)
  const poses = offsets.map((offset, i) => ({
    position: [...offset.applyQuaternion(rotation).add(base)].map((along) => Math.round(along * perUnit) / perUnit + 0),
    rotation: [x + 0, y + 0, z + 0],
    scale: scales[i],
  }))
  return { poses, box: new Box3().setFromCenterAndSize(base.clone().setY(base.y + size.y / 2), size) }
}
