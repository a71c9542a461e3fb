import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  RGBAIntegerFormat,
  UnsignedShortType,
  Vector3,
} from 'three'
import type { Md2Model } from '#core/formats.js'

/**
 * Every frame of a model on the GPU, at 8 bytes per stored vertex: three 16-bit coordinates within the box that holds
 * the whole animation, and a normal folded into two bytes.
 */
export class Keyframes {
  readonly texture: DataTexture
  /** The triangles, posed as in the first frame. `storedVertex` says which texel of a frame is a corner's. */
  readonly geometry: BufferGeometry
  /** Holds every vertex that is drawn, in every frame. */
  readonly bounds = new Box3()
  /** The lowest point of the first frame. */
  readonly ground: number

  constructor(readonly model: Md2Model) {
    const { vertexCount, frameCount, mesh } = model
    const used = [...new Set(mesh.vertices)]
    const positions = new Float32Array(vertexCount * 3)
    const normals = new Float32Array(vertexCount * 3)
    const point = new Vector3()
    let ground = 0
    for (let frame = 0; frame < frameCount; frame++) {
      model.framePositions(frame, positions)
      for (const vertex of used) this.bounds.expandByPoint(point.fromArray(positions, vertex * 3))
      if (frame === 0 && used.length > 0) ground = this.bounds.min.y
    }
    if (this.bounds.isEmpty()) this.bounds.expandByPoint(point.setScalar(0))
    this.ground = ground

    // Frames follow one another with no padding. As a square, the largest model fits 4,096 texels a side.
    const width = Math.max(1, Math.ceil(Math.sqrt(vertexCount * frameCount)))
    const height = Math.max(1, Math.ceil((vertexCount * frameCount) / width))
    const texels = new Uint16Array(width * height * 4)
    const min = this.bounds.min.toArray()
    const size = this.bounds.getSize(point).toArray()
    // Backwards, so that the arrays end up holding the first frame.
    for (let frame = frameCount - 1; frame >= 0; frame--) {
      model.framePositions(frame, positions)
      model.frameNormals(frame, normals)
      for (const vertex of used) {
        const at = (frame * vertexCount + vertex) * 4
        for (let axis = 0; axis < 3; axis++) {
          texels[at + axis] = Math.round(((positions[vertex * 3 + axis] - min[axis]) / (size[axis] || 1)) * 0xffff)
        }
        texels[at + 3] = foldNormal(normals[vertex * 3], normals[vertex * 3 + 1], normals[vertex * 3 + 2])
      }
    }
    this.texture = new DataTexture(texels, width, height, RGBAIntegerFormat, UnsignedShortType)
    this.texture.needsUpdate = true

    const perCorner = (values: Float32Array): BufferAttribute =>
      new BufferAttribute(
        Float32Array.from(
          { length: mesh.vertices.length * 3 },
          (_, i) => values[mesh.vertices[(i / 3) | 0] * 3 + (i % 3)],
        ),
        3,
      )
    this.geometry = new BufferGeometry()
      .setAttribute('position', perCorner(positions))
      .setAttribute('normal', perCorner(normals))
      .setAttribute('uv', new BufferAttribute(mesh.uvs, 2))
      .setAttribute('storedVertex', new BufferAttribute(Float32Array.from(mesh.vertices), 1))
      .setIndex(new BufferAttribute(mesh.indices, 1))
  }

  dispose(): void {
    this.texture.dispose()
  }
}

/** The octahedral encoding: a direction is a point of the unit diamond, with its back half folded into the corners. */
function foldNormal(x: number, y: number, z: number): number {
  const length = Math.abs(x) + Math.abs(y) + Math.abs(z) || 1
  const u = z >= 0 ? x / length : (1 - Math.abs(y) / length) * (x < 0 ? -1 : 1)
  const v = z >= 0 ? y / length : (1 - Math.abs(x) / length) * (y < 0 ? -1 : 1)
  return Math.round(u * 127 + 127) | (Math.round(v * 127 + 127) << 8)
}
