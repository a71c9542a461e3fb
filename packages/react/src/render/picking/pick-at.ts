import { Vector3 } from 'three'
import type { Entity } from '#core'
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
}

/** The entity that was last drawn at a place in a view. `x` and `y` go from -1 to 1, with y up. */
export function pickAt(view: View, x: number, y: number, ignores?: PickRay['ignores']): Picked | undefined {
  const { camera } = view
  const pick = new PickRay(camera, x, y)
  pick.ignores = ignores
  castPickRay(view, pick)
  const { nearest } = pick
  if (!nearest || !view.world.isAlive(nearest.entity)) return undefined
  const point = pick.ray.at(nearest.distance, new Vector3())
  const distance = new Vector3().setFromMatrixPosition(camera.matrixWorld).sub(point).negate().dot(pick.ray.direction)
  return { entity: nearest.entity, point, part: nearest.part, distance }
}

/** Finds the nearest of all that a view last drew on a ray, and leaves it in `ray.nearest`. */
export function castPickRay(view: View, ray: PickRay): void {
  for (const { drawer } of (view as ViewInternals).drawers.entries) drawer.pick?.(ray)
  forEachSceneSurface(view, (surface, entity, part) => pickSurface(ray, surface, entity, part))
}
