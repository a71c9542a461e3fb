import { Box3, Matrix4, Sphere, Vector3, type SkinnedMesh } from 'three'

/**
 * Finds the bounds of a skinned mesh in any pose without skinning its vertices. Each bone has a sphere round the vertices
 * that it moves. A skinned vertex is a blend of points inside those spheres, so a box round the spheres holds it.
 */
export class SkinBounds {
  /** Each sphere is in its bone's own space. */
  readonly #boneSpheres: { readonly bone: number; readonly sphere: Sphere }[]
  readonly #matrix = new Matrix4()
  readonly #sphere = new Sphere()
  readonly #box = new Box3()

  constructor({ geometry, skeleton }: SkinnedMesh) {
    const positions = geometry.getAttribute('position')
    const joints = geometry.getAttribute('skinIndex')
    const weights = geometry.getAttribute('skinWeight')
    const boxes = skeleton.bones.map(() => new Box3())
    const point = new Vector3()
    const box = this.#box
    for (let vertex = 0; vertex < positions.count; vertex++) {
      let morphDistance = 0
      for (const target of geometry.morphAttributes.position ?? []) {
        morphDistance += point.fromBufferAttribute(target, vertex).length()
      }
      box.makeEmpty().expandByPoint(point.fromBufferAttribute(positions, vertex)).expandByScalar(morphDistance)
      for (let i = 0; i < 4; i++) {
        if (weights.getComponent(vertex, i) > 0) boxes[joints.getComponent(vertex, i)]?.union(box)
      }
    }
    this.#boneSpheres = boxes.flatMap((boneBox, bone) => {
      if (boneBox.isEmpty()) return []
      return { bone, sphere: boneBox.getBoundingSphere(new Sphere()).applyMatrix4(skeleton.boneInverses[bone]) }
    })
  }

  /** Sets the bounds of a copy whose world matrices are current. */
  fit(mesh: SkinnedMesh): void {
    mesh.boundingBox ??= new Box3()
    mesh.boundingSphere ??= new Sphere()
    const bounds = mesh.boundingBox.makeEmpty()
    for (let i = 0; i < this.#boneSpheres.length; i++) {
      const { bone, sphere } = this.#boneSpheres[i]
      this.#matrix.multiplyMatrices(mesh.bindMatrixInverse, mesh.skeleton.bones[bone].matrixWorld)
      bounds.union(this.#sphere.copy(sphere).applyMatrix4(this.#matrix).getBoundingBox(this.#box))
    }
    bounds.getBoundingSphere(mesh.boundingSphere)
  }
}
