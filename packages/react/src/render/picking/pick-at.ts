import { Vector3 } from 'three'
import { isInViewport, toViewport, WHOLE_PICTURE, type Entity, type Vec2 } from '#core'
import type { ViewInternals } from '../view/view-internals.js'
import type { View } from '../view/view.js'
import { pickSurface } from './pick-object.js'
import { PickRay } from './pick-ray.js'
import { forEachSceneSurface } from './surfaces.js'

/** What is drawn at a place in a view. */
export interface Picked {
  readonly entity: Entity
  /** In world space. */
  readonly point: Vector3
  /** The name of the model's object or node there, if it has one. */
  readonly part: string | undefined
  /** From the camera, along the line of sight. */
  readonly distance: number
  /** The view of the camera that shows it there. */
  readonly view: View
}

/**
 * The entity that was last drawn at a place in the whole picture, by the topmost camera there. Where a `transparent` camera
 * shows nothing, the one under it counts. `x` and `y` go from -1 to 1, with y up.
 */
export function pickAt({ views }: View, x: number, y: number, ignores?: PickRay['ignores']): Picked | undefined {
  for (const view of views.toReversed()) {
    const { viewport, background } = view.settings
    if (!viewport || (viewport !== WHOLE_PICTURE && !isInViewport(viewport, { x, y }))) continue
    const picked = pickInView(view, toViewport(viewport, { x, y }), ignores)
    if (picked || background?.opacity !== 0) return picked
  }
  return undefined
}

/** The topmost view at a place in the whole picture, apart from `transparent` ones, or else the main view. */
export function viewAt({ views, main }: View, point: Readonly<Vec2>): View {
  const isThere = ({ settings: { viewport, background } }: View): boolean =>
    viewport !== undefined && background?.opacity !== 0 && isInViewport(viewport, point)
  return views.findLast(isThere) ?? main
}

/** Like `pickAt` for one camera. The point goes from -1 to 1 over its viewport. */
export function pickInView(view: View, { x, y }: Vec2, ignores?: PickRay['ignores']): Picked | undefined {
  const { camera } = view
  const pick = new PickRay(camera, x, y)
  pick.ignores = ignores
  castPickRay(view, pick)
  const { nearest } = pick
  if (!nearest || !view.world.isAlive(nearest.entity)) return undefined
  const point = pick.ray.at(nearest.distance, new Vector3())
  const distance = new Vector3().setFromMatrixPosition(camera.matrixWorld).sub(point).negate().dot(pick.ray.direction)
  return { entity: nearest.entity, point, part: nearest.part, distance, view }
}

/** Finds the nearest of all that a view last drew on a ray, and leaves it in `ray.nearest`. */
export function castPickRay(view: View, ray: PickRay): void {
  for (const { drawer } of (view as ViewInternals).drawers.entries) drawer.pick?.(ray)
  forEachSceneSurface(view, (surface, entity, part) => pickSurface(ray, surface, entity, part))
}
