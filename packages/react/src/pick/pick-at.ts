import type { Entity } from '#core'
import { Vector3 } from 'three'
import type { View } from '../view/view.js'
import { visitDrawn } from './drawn-objects.js'
import { pickBatch } from './pick-batch.js'
import { pickObject } from './pick-object.js'
import { PickRay } from './pick-ray.js'
import { pickSprites } from './pick-sprites.js'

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
export function pickAt(view: View, x: number, y: number): Picked | undefined {
  const { camera } = view.host
  const pick = new PickRay(camera, x, y)
  pickSolids(pick, view)
  pickSprites(pick, view)
  const entity = pick.index >= 0 ? view.world.entities.at[pick.index] : 0
  if (!view.world.isAlive(entity)) return undefined
  const point = pick.ray.at(pick.distance, new Vector3())
  const distance = new Vector3().setFromMatrixPosition(camera.matrixWorld).sub(point).negate().dot(pick.ray.direction)
  return { entity, point, part: pick.part, distance }
}

/** Finds the nearest of all that is drawn, sprites apart. */
export function pickSolids(pick: PickRay, view: View): void {
  visitDrawn(view, {
    batch: (mesh) => pickBatch(pick, view, mesh),
    object: (object, index, part) => pickObject(pick, object, index, part),
  })
}
