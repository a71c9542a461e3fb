import { MATRIX_SIZE, type Shared } from '#core'
import { Box3, Sphere, Vector3, type BufferGeometry, type Material } from 'three'
import {
  createShadowMaterials,
  InstancedModel,
  Model,
  type Deformation,
  type VertexReader,
  type View,
} from '../../../engine.js'
import type { GltfSource } from '../gltf/gltf-source.js'
import type { PoseStore } from './pose-store.js'
import { FULL_WEIGHT, WEIGHT_BITS } from './skin.js'
import { SkinnedGeometry, type SkinnedPiece } from './skinned-geometry.js'
import { skinnedMaterial } from './skinned-material.js'

/** Some meshes of a model, posed from one store. Entities that have the same one share a batch. */
export interface PosedKey {
  readonly source: GltfSource
  readonly store: PoseStore
  /** Their places in the source's `meshes`. */
  readonly meshes: readonly number[]
}

const REST_ADDRESS = /* @__PURE__ */ new Float32Array(3)

export class PosedModel extends InstancedModel {
  readonly store: PoseStore
  readonly #geometry: Shared<SkinnedGeometry>
  /** Keeps the file's textures on the GPU. */
  readonly #file: Shared<Model>
  readonly #materials: Material[] = []

  constructor(view: View, { source, store, meshes }: PosedKey) {
    super({ attributes: { poseAddress: 3 } })
    this.store = store
    this.#file = view.gpu.acquire(source, () => source.build())
    this.#geometry = view.gpu.acquire(`${source.scene.uuid} ${meshes.join()}`, () => {
      const geometry = new SkinnedGeometry(
        meshes.map((mesh) => source.meshes[mesh]),
        source.skin,
      )
      for (const piece of geometry.pieces) this.#fitBounds(piece)
      return geometry
    })
    const parts = this.#geometry.value.pieces.map((piece) => {
      const material = skinnedMaterial(piece, store)
      const meshProps = createShadowMaterials(material)
      this.#materials.push(material, ...Object.values(meshProps))
      return { geometry: piece.geometry, nameAt: piece.nameAt, material, meshProps }
    })
    this.setModel(new Model(parts))
  }

  override update(): void {
    this.radius = this.store.palette.radius
  }

  override dispose(): void {
    super.dispose()
    for (const material of this.#materials) material.dispose()
    this.#geometry.release()
    this.#file.release()
  }

  verticesOf(geometry: BufferGeometry, addresses: Float32Array, at: number): VertexReader {
    const piece = this.#geometry.value.pieces.find((other) => other.geometry === geometry)!
    const positions = posedPositions(piece, this.store, addresses, at)
    return (vertex, out) => out.fromArray(positions, vertex * 3)
  }

  /** The stored positions can be in any space, so the bounds are those of the pose at rest. */
  #fitBounds(piece: SkinnedPiece): void {
    const box = new Box3().setFromArray(posedPositions(piece, this.store, REST_ADDRESS, 0))
    piece.geometry.boundingBox = box
    piece.geometry.boundingSphere = box.getBoundingSphere(new Sphere())
  }
}

/** What the vertex shader does, again on the CPU, so that a model is picked and framed as it is posed. */
export const posedDeformation: Deformation<PosedModel> = {
  reach: (model) => model.radius,
  vertices: (model, batch, slot, part) => model.verticesOf(part.geometry, batch.attributes.poseAddress.array, slot * 3),
}

function posedPositions(piece: SkinnedPiece, store: PoseStore, addresses: Float32Array, at: number): Float32Array {
  const { geometry, morphs, morphDeltas } = piece
  const { position, influences } = geometry.attributes
  const pose = Float32Array.from({ length: store.palette.size }, (_, float) => store.floatAt(addresses, at, float))
  const positions = new Float32Array(position.count * 3)
  const point = new Vector3()
  const delta = new Vector3()
  for (let vertex = 0; vertex < position.count; vertex++) {
    point.fromBufferAttribute(position, vertex)
    for (let i = 0; morphs && i < morphs.count; i++) {
      delta.fromArray(morphDeltas!.data, (vertex * morphs.count + i) * 8)
      point.addScaledVector(delta, pose[store.palette.morphStart + morphs.first + i])
    }
    let total = 0
    for (let i = 0; i < 4; i++) total += influences.array[vertex * 4 + i] & FULL_WEIGHT
    for (let i = 0; i < 4; i++) {
      const packed = influences.array[vertex * 4 + i]
      const weight = (packed & FULL_WEIGHT) / total
      for (let row = 0, from = (packed >>> WEIGHT_BITS) * MATRIX_SIZE; weight > 0 && row < 3; row++, from += 4) {
        const placed = pose[from] * point.x + pose[from + 1] * point.y + pose[from + 2] * point.z + pose[from + 3]
        positions[vertex * 3 + row] += placed * weight
      }
    }
  }
  return positions
}
