// Reads a point that a game gives, and finds which of the cameras on screen it is meant for.

import {
  axisOf,
  isInViewport,
  PlaysetError,
  readScreenSample,
  sampleOfCamera,
  toViewport,
  WHOLE_PICTURE,
  type Point,
  type ScreenRect,
  type ScreenSample,
  type Target,
  type Vec2,
  type Vec3,
  type World,
} from '../../engine.js'

/** How a point on the screen is measured. */
export interface ScreenOptions {
  /** In CSS pixels from the view's top left corner. By default as `input.pointer`: from -1 to 1, with y up. */
  readonly pixels?: boolean | undefined
  /**
   * Which of several cameras is meant: its entity, a ref or its name. Default, and also while that one is not on screen:
   * the camera under the screen point, or for `worldToScreen` the main one.
   */
  readonly camera?: Target | undefined
  /** Measures the point within that camera's viewport, so that `[0, 0]` is its middle, and not over the whole picture. */
  readonly inViewport?: boolean | undefined
}

export const viewportOf = ({ place }: Readonly<ScreenSample>): ScreenRect => place?.viewport ?? WHOLE_PICTURE

/** The topmost camera at a point of the whole picture that has something behind what it draws. */
export function sampleAt(main: Readonly<ScreenSample>, point: Vec2): Readonly<ScreenSample> | undefined {
  const over = main.others?.findLast((other) => !other.place?.isClear && isInViewport(viewportOf(other), point))
  return over ?? (isInViewport(viewportOf(main), point) ? main : undefined)
}

/** A given point, from -1 to 1 over `area`. */
export function readPoint(
  main: Readonly<ScreenSample>,
  area: ScreenRect,
  point: Point,
  options: ScreenOptions | undefined,
): Vec2 {
  const { x, y } = toVector(point, 'screen point')
  if (!options?.pixels) return { x, y }
  return { x: (x / (main.width * area.width)) * 2 - 1, y: 1 - (y / (main.height * area.height)) * 2 }
}

/** The camera that a screen point is meant for, and the point within its viewport. */
export function locate(
  world: World,
  point: Point,
  options: ScreenOptions | undefined,
): { sample: Readonly<ScreenSample>; screen: Vec2 } {
  const main = readScreenSample(world)
  const named = sampleOfCamera(world, main, options?.camera)
  if (options?.inViewport) {
    const sample = named ?? main
    return { sample, screen: readPoint(main, viewportOf(sample), point, options) }
  }
  const screen = readPoint(main, WHOLE_PICTURE, point, options)
  const sample = named ?? sampleAt(main, screen) ?? main
  return { sample, screen: sample.place ? toViewport(sample.place.viewport, screen) : screen }
}

export function toVector(point: Point, name: string): Vec3 {
  if (typeof point === 'object' && point !== null) {
    const vector = { x: axisOf(point, 'x', 0), y: axisOf(point, 'y', 1), z: axisOf(point, 'z', 2) ?? 0 }
    if (Number.isFinite(vector.x) && Number.isFinite(vector.y) && Number.isFinite(vector.z)) return vector as Vec3
  }
  throw new PlaysetError(
    'INVALID_VALUE',
    `The ${name} needs finite numbers. Give [x, y] or { x, y }, with or without z.`,
  )
}
