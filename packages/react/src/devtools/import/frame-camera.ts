import { Matrix4, Vector3, type Box3, type Camera } from 'three'
import { FollowCamera, FreeCamera, OrbitCamera, type Component } from '#core'
import { WorldPose } from '../../features/cameras/world-pose.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { cameraEntityOf } from '../camera-entity.js'

/** How much larger the view is than the object that it frames. */
const MARGIN = 1.5

/** How far from a perspective camera a sphere fills the view well. */
export function fittingDistance({ projectionMatrix: { elements } }: Camera, radius: number): number {
  return radius * MARGIN * Math.hypot(1, Math.max(elements[0], elements[5]))
}

/** Whether the view's camera has a component. It compares names, since asking for the component would install it. */
function cameraHas(view: ViewInternals, { name }: Component): boolean {
  const { world } = view
  const index = world.entities.indexOf(cameraEntityOf(view))
  return index >= 0 && world.registry.components.some((store) => store.definition.name === name && store.has(index))
}

/** Whether the user controls the camera, so that a drop may move it. A fixed camera, or one with a target, stays. */
export function canMoveCamera(view: ViewInternals): boolean {
  if ('isOrthographicCamera' in view.camera || cameraHas(view, FollowCamera)) return false
  if (cameraHas(view, OrbitCamera)) return !view.world.get(cameraEntityOf(view), OrbitCamera).target
  return cameraHas(view, FreeCamera)
}

/** Moves the camera towards or away from a box until the box fits the view, if the camera may be moved. */
export function frameCamera(view: ViewInternals, box: Box3): void {
  if (!canMoveCamera(view)) return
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
