import { applyParent, MATRIX_SIZE } from '#core'
import { Box3, Sphere, Vector3, type Matrix4, type Mesh, type Object3D, type SkinnedMesh } from 'three'
import { fromElements } from '../gltf/node-map.js'

/** One matrix that vertices are multiplied by: a bone of a skin, or the node of a rigid mesh. */
export interface Joint {
  /** Its node in the drawn model's skeleton, or -1 for one that is outside the scene. */
  readonly node: number
  /** Takes vertices into the node's space. `undefined` where they are in it already. */
  readonly inverseBind: Float64Array | undefined
  /** Holds its vertices, however they are morphed. */
  readonly bounds: Sphere
}

/** The morph targets of one node's meshes, within a pose. */
export interface MorphSlot {
  readonly node: number
  /** The number of its first weight among all the model's. */
  readonly first: number
  readonly count: number
}

/** The bits of a packed influence that hold its weight. The rest hold the number of its joint. */
export const WEIGHT_BITS = 16
export const FULL_WEIGHT = 2 ** WEIGHT_BITS - 1

/**
 * Treats a whole model as one skin, in which a rigid mesh has a joint of its own. So all its meshes of one material can be
 * one draw. Bones that move no vertex are left out.
 */
export class Skin {
  readonly joints: Joint[] = []
  readonly morphs: MorphSlot[] = []
  /** For each mesh, four packed influences for each vertex. */
  readonly influences = new Map<Mesh, Uint32Array>()
  morphCount = 0
  /** By the inverse matrix of a bone, or the node of a rigid mesh. */
  readonly #numbers = new Map<Matrix4 | number, number>()
  readonly #boxes: Box3[] = []

  constructor(
    meshes: readonly Mesh[],
    private readonly nodes: ReadonlyMap<Object3D, number>,
  ) {
    for (const mesh of meshes) this.#addMesh(mesh)
    for (const [i, { bounds }] of this.joints.entries()) this.#boxes[i].getBoundingSphere(bounds)
  }

  morphsOf(mesh: Mesh): MorphSlot | undefined {
    const node = this.nodes.get(mesh)
    return mesh.morphTargetInfluences?.length ? this.morphs.find((slot) => slot.node === node) : undefined
  }

  #addMesh(mesh: Mesh): void {
    const { attributes, morphAttributes } = mesh.geometry
    const { position, skinIndex, skinWeight } = attributes
    const node = this.nodes.get(mesh) ?? -1
    const count = mesh.morphTargetInfluences?.length ?? 0
    if (count > 0 && !this.morphsOf(mesh)) {
      this.morphs.push({ node, first: this.morphCount, count })
      this.morphCount += count
    }

    const skeleton = skinIndex && skinWeight ? (mesh as SkinnedMesh).skeleton : undefined
    const influences = new Uint32Array(position.count * 4)
    const point = new Vector3()
    const box = new Box3()
    for (let vertex = 0; vertex < position.count; vertex++) {
      let morphDistance = 0
      for (const target of morphAttributes.position ?? [])
        morphDistance += point.fromBufferAttribute(target, vertex).length()
      box.makeEmpty().expandByPoint(point.fromBufferAttribute(position, vertex)).expandByScalar(morphDistance)
      for (let i = 0; i < (skeleton ? 4 : 1); i++) {
        const weight = skeleton
          ? Math.round(Math.min(1, skinWeight.getComponent(vertex, i)) * FULL_WEIGHT)
          : FULL_WEIGHT
        const bone = skeleton ? skinIndex.getComponent(vertex, i) : 0
        if (!(weight > 0) || (skeleton && !skeleton.bones[bone])) continue
        const joint = skeleton
          ? this.#jointOf(this.nodes.get(skeleton.bones[bone]) ?? -1, skeleton.boneInverses[bone])
          : this.#jointOf(node, undefined)
        influences[vertex * 4 + i] = joint * (FULL_WEIGHT + 1) + weight
        this.#boxes[joint].union(box)
      }
    }
    this.influences.set(mesh, influences)
  }

  #jointOf(node: number, inverseBind: Matrix4 | undefined): number {
    let joint = this.#numbers.get(inverseBind ?? node)
    if (joint === undefined) {
      joint =
        this.joints.push({
          node,
          inverseBind: inverseBind && fromElements(inverseBind.elements),
          bounds: new Sphere(),
        }) - 1
      this.#boxes.push(new Box3())
      this.#numbers.set(inverseBind ?? node, joint)
    }
    return joint
  }
}

/** `a` times `b`, where either may be missing. */
export function product(a: Float64Array | undefined, b: Float64Array | undefined): Float64Array | undefined {
  if (!a || !b) return a ?? b
  const result = b.slice(0, MATRIX_SIZE)
  applyParent(a, 0, result, 0)
  return result
}
