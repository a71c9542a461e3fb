import {
  dot,
  fromViewport,
  PlaysetError,
  readScreenSample,
  sampleOfCamera,
  WHOLE_PICTURE,
  type Entity,
  type Point,
  type ScreenSample,
  type Vec2,
  type Vec3,
  type World,
} from '../../engine.js'
import { locate, readPoint, sampleAt, toVector, viewportOf, type ScreenOptions } from './screen-points.js'

/** Which of the points under a screen point is meant. */
export interface ScreenToWorldOptions extends ScreenOptions {
  /** A plane through the origin, or through `point`. Default: the world's `collisionPlane`. */
  readonly plane?: 'xy' | 'xz' | 'yz' | { readonly normal: Point; readonly point?: Point | undefined } | undefined
}

/** The line of sight through a screen point, from the near end of the view to the far. `raycast` takes it as it is. */
export interface ScreenRay {
  /** On the camera's near plane, in world space. */
  origin: Vec3
  /** One unit long. */
  direction: Vec3
  /** From `origin` to the camera's far plane, in units. */
  distance: number
}

/** Where a point of the world shows. */
export interface ScreenPoint extends Vec2 {
  /** Whether it is inside the camera's viewport, covered or not. For a point behind the camera, x and y tell only the side. */
  inView: boolean
}

const NORMALS: Readonly<Record<string, Point>> = { xy: [0, 0, 1], xz: [0, 1, 0], yz: [1, 0, 0] }
const ORIGIN: Point = [0, 0, 0]

/** A ray counts as parallel to a plane if the sine of the angle between them is less than this. */
const PARALLEL = 1e-9

const isPerspective = ({ projection }: Readonly<ScreenSample>): boolean => projection[11] !== 0

/**
 * The ray through a point on the screen, such as `input.pointer`. Throws `NO_VIEW` in a world that is not shown.
 *
 * It works with either kind of camera, and with the default or a host's. To a tick the view is input: it gets that of
 * the last drawn frame, unchanged to the tick's end. `useRenderLoop` gets the frame about to be drawn, as the
 * controllers left it, and a DOM handler the one on screen. In `renderGame` the view is 1280 × 720.
 */
export function screenRay(world: World, point: Point, options?: ScreenOptions): ScreenRay {
  const { sample, screen } = locate(world, point, options)
  return rayThrough(sample, screen)
}

/**
 * The entity whose camera shows at a point on the screen, such as `input.pointer`. It looks through cameras that are
 * `transparent`. `undefined` where there is none, or only the host's.
 */
export function cameraAt(world: World, point: Point, options?: Pick<ScreenOptions, 'pixels'>): Entity | undefined {
  const main = readScreenSample(world)
  return sampleAt(main, readPoint(main, WHOLE_PICTURE, point, options))?.place?.entity || undefined
}

function rayThrough(sample: Readonly<ScreenSample>, screen: Vec2): ScreenRay {
  const origin = unproject(sample, screen, sample.near)
  const direction = { x: 0, y: 0, z: 0 }
  if (isPerspective(sample)) addScaled(unproject(sample, screen, 1, direction), sample.position, -1)
  else addScaled(direction, sample.back, -1)
  const length = Math.sqrt(dot(direction, direction))
  return {
    origin,
    direction: addScaled({ x: 0, y: 0, z: 0 }, direction, 1 / length),
    distance: (sample.far - sample.near) * length,
  }
}

/**
 * The point of a plane that lies under a point on the screen, such as `input.pointer`. Above the horizon it gives the
 * point of the plane nearest the far end of the ray, so that aiming still works. Throws `NO_VIEW` in a world that is
 * not shown. It uses the same view as `screenRay`.
 */
export function screenToWorld(world: World, point: Point, options?: ScreenToWorldOptions): Vec3 {
  const { sample, screen } = locate(world, point, options)
  const { origin, direction, distance } = rayThrough(sample, screen)
  const plane = options?.plane ?? world.options.collisionPlane ?? 'xy'
  const isNamed = typeof plane === 'string'
  if (isNamed && !Object.hasOwn(NORMALS, plane)) {
    throw new PlaysetError(
      'INVALID_VALUE',
      `screenToWorld does not know the plane "${plane}". Give "xy", "xz", "yz" or { normal, point }.`,
    )
  }
  const normal = toVector(isNamed ? NORMALS[plane] : plane.normal, "plane's normal")
  if (dot(normal, normal) === 0) {
    throw new PlaysetError(
      'INVALID_VALUE',
      'screenToWorld got a plane whose normal is zero. Give a direction, such as [0, 1, 0].',
    )
  }
  const level = dot(normal, toVector(isNamed ? ORIGIN : (plane.point ?? ORIGIN), "plane's point"))
  const slope = dot(normal, direction)
  const isParallel = slope * slope < PARALLEL * PARALLEL * dot(normal, normal)
  const misses = isParallel || (isPerspective(sample) && (level - dot(normal, sample.position)) / slope < 0)
  if (!misses) addScaled(origin, direction, (level - dot(normal, origin)) / slope)
  else addScaled(origin, direction, isPerspective(sample) ? distance : -sample.near)
  // Moves the point along the normal onto the plane. For a ray that hit, this only removes rounding error.
  return addScaled(origin, normal, (level - dot(normal, origin)) / dot(normal, normal))
}

/**
 * Where a point of the world shows on the screen. Throws `NO_VIEW` in a world that is not shown. It uses the same view
 * as `screenRay`.
 */
export function worldToScreen(world: World, point: Point, options?: ScreenOptions): ScreenPoint {
  const main = readScreenSample(world)
  const sample = sampleOfCamera(world, main, options?.camera) ?? main
  const { projection: p } = sample
  const offset = addScaled(toVector(point, 'world point'), sample.position, -1)
  const z = dot(offset, sample.back)
  const w = Math.abs(p[11] * z + p[15]) || Number.EPSILON
  const x = (p[0] * dot(offset, sample.right) + p[8] * z + p[12]) / w
  const y = (p[5] * dot(offset, sample.up) + p[9] * z + p[13]) / w
  const inView = Math.abs(x) <= 1 && Math.abs(y) <= 1 && -z >= sample.near && -z <= sample.far
  const area = options?.inViewport ? viewportOf(sample) : WHOLE_PICTURE
  const at = sample.place && !options?.inViewport ? fromViewport(sample.place.viewport, { x, y }) : { x, y }
  if (!options?.pixels) return { x: at.x, y: at.y, inView }
  return { x: ((at.x + 1) / 2) * main.width * area.width, y: ((1 - at.y) / 2) * main.height * area.height, inView }
}

/** The point that shows at a place on the screen and is `ahead` units in front of the camera. */
function unproject(
  sample: Readonly<ScreenSample>,
  { x, y }: Vec2,
  ahead: number,
  out: Vec3 = { x: 0, y: 0, z: 0 },
): Vec3 {
  const { projection: p } = sample
  const w = p[15] - p[11] * ahead
  addScaled(out, sample.position, 1)
  addScaled(out, sample.right, (x * w + p[8] * ahead - p[12]) / p[0])
  addScaled(out, sample.up, (y * w + p[9] * ahead - p[13]) / p[5])
  return addScaled(out, sample.back, -ahead)
}

function addScaled(out: Vec3, { x, y, z }: Vec3, times: number): Vec3 {
  out.x += x * times
  out.y += y * times
  out.z += z * times
  return out
}
