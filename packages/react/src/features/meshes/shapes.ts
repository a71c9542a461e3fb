import * as THREE from 'three'
import type { MeshRenderer, Values } from '#core'
import { Model, PhongMaterial } from '../../engine.js'

type ShapeName = Values<(typeof MeshRenderer)['schema']>['shape']

/** Makes the geometry of a built-in shape. The function also stands for the shape, as a key that no URL can equal. */
export type Shape = () => THREE.BufferGeometry

export const SHAPES: Record<ShapeName, Shape> = {
  box: () => new THREE.BoxGeometry(),
  sphere: () => new THREE.SphereGeometry(0.5, 32, 16),
  plane: () => new THREE.PlaneGeometry(),
  cylinder: () => new THREE.CylinderGeometry(0.5, 0.5, 1, 32),
  cone: () => new THREE.ConeGeometry(0.5, 1, 32),
  capsule: () => new THREE.CapsuleGeometry(0.5, 1, 8, 24),
  torus: () => new THREE.TorusGeometry(0.35, 0.15, 16, 40),
}

export function shapeModel(shape: Shape): Model {
  const material = new PhongMaterial({ side: shape === SHAPES.plane ? THREE.DoubleSide : THREE.FrontSide })
  return new Model([{ geometry: shape(), material }])
}
