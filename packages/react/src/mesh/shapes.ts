import type { MeshRenderer, Values } from '#core'
import * as THREE from 'three'
import { Model } from './model.js'
import { PhongMaterial } from './phong-material.js'

export type Shape = Values<(typeof MeshRenderer)['schema']>['shape']

const GEOMETRIES: Record<Shape, () => THREE.BufferGeometry> = {
  box: () => new THREE.BoxGeometry(),
  sphere: () => new THREE.SphereGeometry(0.5, 32, 16),
  plane: () => new THREE.PlaneGeometry(),
  cylinder: () => new THREE.CylinderGeometry(0.5, 0.5, 1, 32),
  cone: () => new THREE.ConeGeometry(0.5, 1, 32),
  capsule: () => new THREE.CapsuleGeometry(0.5, 1, 8, 24),
  torus: () => new THREE.TorusGeometry(0.35, 0.15, 16, 40),
}

export function shapeModel(shape: Shape): Model {
  const material = new PhongMaterial({ side: shape === 'plane' ? THREE.DoubleSide : THREE.FrontSide })
  return new Model([{ geometry: GEOMETRIES[shape](), material }])
}
