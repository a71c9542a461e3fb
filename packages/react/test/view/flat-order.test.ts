import { FlatGroup, flatOrderOf } from 'playset/extend'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { createView } from '../support/headless-view.js'

test('depths grow towards the camera, and a plane seen at an angle is behind what stands on it', () => {
  const { view } = createView()
  const order = flatOrderOf(view)
  expect(flatOrderOf(view)).toBe(order)
  view.camera.rotation.y = Math.PI / 2
  view.camera.updateMatrixWorld()
  order.update()
  expect(order.depthOf(3, 0, 0)).toBe(3)
  expect(order.depthOfPlane(new Vector3(2, 0, 0), new Vector3(1, 0, 0))).toBe(2)
  expect(order.depthOfPlane(new Vector3(2, 0, 0), new Vector3(0.6, 0.8, 0))).toBeLessThan(order.depthOf(-1000, 0, 0))
})

test('groups are painted by depth, after the other objects of a scene', () => {
  const [far, near] = [new FlatGroup(), new FlatGroup()]
  far.setDepth(-1000)
  expect(far.renderOrder).toBeGreaterThan(0)
  expect(near.renderOrder).toBeGreaterThan(far.renderOrder)
})
