import { Matrix4, Vector3, type Box3, type Camera } from 'three'
import { FollowCamera, FreeCamera, OrbitCamera, type Component } from '#core'
import { WorldPose } from '../../features/cameras/world-pose.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { cameraEntityOf } from '../camera-entity.js'

/** How much larger than the thing the view is, when framed. */
const MARGIN = 1.5

/** How far from a perspective camera a sphere fills the view well. */
export function fittingDistance({ projectionMatrix: { elements } }: Camera, radius: number): number {
  return radius * MARGIN * Math.hypot(1, Math.max(elements[0], elements[5]))
}

/** By name, as asking for a component would install it in the world. */
function cameraHas(view: ViewInternals, { name }: Component): boolean {
  const { world } = view
  const index = world.entities.indexOf(cameraEntityOf(view))
  return index >= 0 && world.registry.components.some((store) => store.definition.name === name && store.has(index))
}

/** Whether the camera is the viewer's to move. One that is fixed or follows a target is the game's, and stays. */
export function movesCamera(view: ViewInternals): boolean {
  if ('isOrthographicCamera' in view.camera || cameraHas(view, FollowCamera)) return false
  if (cameraHas(view, OrbitCamera)) return !view.world.get(cameraEntityOf(view), OrbitCamera).target
  return cameraHas(view, FreeCamera)
}

/** Brings a camera that may be moved up to a box, along its line of sight to it. */
export function frameCamera(view: ViewInternals, box: Box3): void {
  if (!movesCamera(view)) return
  const { world, host } = view
  const entity = cameraEntityOf(view)
  const center = box.getCenter(new Vector3())
  const distance = fittingDistance(host.camera, box.min.distanceTo(box.max) / 2)
  const pose = new WorldPose(view, entity)
  if (!pose.read()) return
  pose.position.sub(center).setLength(distance).add(center)
  pose.quaternion.setFromRotationMatrix(new Matrix4().lookAt(pose.position, center, new Vector3(0, 1, 0)))
  if (cameraHas(view, OrbitCamera)) {
    const orbit = world.get(entity, OrbitCamera)
    orbit.center = center.sub(orbit.lookOffset)
    orbit.distance = distance
  } else {
    pose.write()
    world.teleport(entity)
  }
}
