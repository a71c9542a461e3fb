import { Box3, Matrix4, Sphere, Vector3, type SkinnedMesh } from 'three'

/** Bounds a skinned mesh in any pose by a sphere per bone: a vertex is a blend of points that lie within those. */
export class SkinBounds {
  /** Each in its bone's own space. */
  readonly #reaches: { readonly bone: number; readonly sphere: Sphere }[]
  readonly #matrix = new Matrix4()
  readonly #sphere = new Sphere()
  readonly #box = new Box3()

  constructor({ geometry, skeleton }: SkinnedMesh) {
    const [positions, joints, weights] = ['position', 'skinIndex', 'skinWeight'].map((name) =>
      geometry.getAttribute(name),
    )
    const boxes = skeleton.bones.map(() => new Box3())
    const point = new Vector3()
    const box = this.#box
    for (let vertex = 0; vertex < positions.count; vertex++) {
      let morph = 0
      for (const target of geometry.morphAttributes.position ?? [])
        morph += point.fromBufferAttribute(target, vertex).length()
      box.makeEmpty().expandByPoint(point.fromBufferAttribute(positions, vertex)).expandByScalar(morph)
      for (let i = 0; i < 4; i++)
        if (weights.getComponent(vertex, i) > 0) boxes[joints.getComponent(vertex, i)]?.union(box)
    }
    this.#reaches = boxes.flatMap((reach, bone) =>
      reach.isEmpty()
        ? []
        : { bone, sphere: reach.getBoundingSphere(new Sphere()).applyMatrix4(skeleton.boneInverses[bone]) },
    )
  }

  /** Sets the bounds of a copy whose world matrices are current. */
  fit(mesh: SkinnedMesh): void {
    const bounds = (mesh.boundingBox ??= new Box3()).makeEmpty()
    for (let i = 0; i < this.#reaches.length; i++) {
      const { bone, sphere } = this.#reaches[i]
      this.#matrix.multiplyMatrices(mesh.bindMatrixInverse, mesh.skeleton.bones[bone].matrixWorld)
      bounds.union(this.#sphere.copy(sphere).applyMatrix4(this.#matrix).getBoundingBox(this.#box))
    }
    bounds.getBoundingSphere((mesh.boundingSphere ??= new Sphere()))
  }
}
