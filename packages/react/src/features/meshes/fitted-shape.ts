import {
  Box3,
  BufferAttribute,
  DoubleSide,
  Triangle,
  Vector3,
  type BufferGeometry,
  type Mesh,
  type MeshPhongMaterial,
} from 'three'
import type { Shared } from '#core'
import { InstancedModel, PhongMaterial, type ModelPart } from '../../engine.js'
import type { PieceKey } from './drawn-pieces.js'
import type { FileModel } from './mesh-model.js'
import type { Shape } from './shapes.js'

/** A built-in shape that stands in for a model, or for a piece of one. */
export interface FittedShape {
  readonly shape: Shape
  readonly original: string | PieceKey
}

/** At most this many triangles of a mesh are looked at to find its main colour. */
const MAX_SAMPLES = 2000

/** Draws a shape with the size, the place and the main colour of a model, once that has loaded. */
export class FittedShapeModel extends InstancedModel {
  constructor(
    private readonly shape: Shape,
    private readonly original: Shared<FileModel>,
  ) {
    super()
  }

  override update(): void {
    if (this.model || !this.original.value.model) return
    const { meshes } = this.original.value
    this.setModel(meshes.length > 0 ? [fit(this.shape(), meshes)] : [])
  }

  override dispose(): void {
    super.dispose()
    this.original.release()
  }
}

function fit(geometry: BufferGeometry, meshes: readonly Mesh[]): ModelPart {
  const box = meshes.reduce((all, mesh) => all.expandByObject(mesh), new Box3())
  geometry.computeBoundingBox()
  const size = geometry.boundingBox!.getSize(new Vector3()).toArray()
  const [x, y, z] = box
    .getSize(new Vector3())
    .toArray()
    .map((length, axis) => length / size[axis] || 1)
  // A plane has no depth to stretch.
  geometry.scale(x, y, Number.isFinite(z) ? z : 1).translate(...box.getCenter(new Vector3()).toArray())

  // Every vertex takes the texel and the vertex colour of the model's largest triangle, so no image has to be read back.
  const { mesh, corners } = largestTriangle(meshes)
  const { color, map, vertexColors, side } = mesh.material as MeshPhongMaterial
  for (const [name, itemSize] of [
    ['uv', 2],
    ['color', 3],
  ] as const) {
    const source = mesh.geometry.attributes[name]
    if (!source) continue
    const mean = (i: number): number =>
      corners.reduce((sum, corner) => sum + source.getComponent(corner, i % itemSize), 0) / 3
    const values = Float32Array.from({ length: geometry.attributes.position.count * itemSize }, (_, i) => mean(i))
    geometry.setAttribute(name, new BufferAttribute(values, itemSize))
  }
  const material = new PhongMaterial({ color, map: map ?? null, vertexColors, specular: 0 })
  material.side = size[2] === 0 ? DoubleSide : side
  return { geometry, material }
}

function largestTriangle(meshes: readonly Mesh[]): { mesh: Mesh; corners: number[] } {
  const triangle = new Triangle()
  let best = { mesh: meshes[0], corners: [0, 0, 0], area: 0 }
  for (const mesh of meshes) {
    const { index, attributes } = mesh.geometry
    const count = Math.floor((index ?? attributes.position).count / 3)
    const scale = mesh.matrixWorld.getMaxScaleOnAxis()
    for (let i = 0; i < count; i += Math.ceil(count / MAX_SAMPLES)) {
      const corners = [0, 1, 2].map((corner) => index?.getX(i * 3 + corner) ?? i * 3 + corner)
      const area =
        triangle.setFromAttributeAndIndices(attributes.position, corners[0], corners[1], corners[2]).getArea() *
        scale ** 2
      if (area > best.area) best = { mesh, corners, area }
    }
  }
  return best
}
