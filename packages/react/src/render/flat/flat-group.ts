import { Group, Mesh, type BufferGeometry, type Material } from 'three'

/** Added to every depth, to keep the `renderOrder`s of flat things apart from those that a game gives its own objects. */
export const AFTER_OTHERS = 2 ** 24

/**
 * Flat things at one depth. Add it to `view.root`. Groups are painted back to front, and the meshes of groups at one
 * depth by their `renderOrder`. A `Group` inside it would start an order of its own, so nest plain `Object3D`s.
 */
export class FlatGroup extends Group {
  /** As `FlatOrder` measures it: a higher one is nearer the camera. Change it with `setDepth`. */
  depth = 0

  constructor() {
    super()
    this.matrixAutoUpdate = false
    this.matrixWorldAutoUpdate = false
    this.setDepth(0)
  }

  /** Moves the group in the painting order. Where its meshes appear stays the same. */
  setDepth(depth: number): void {
    this.depth = depth
    this.renderOrder = AFTER_OTHERS + depth
  }
}

/** A mesh for a `FlatGroup`, whose vertex shader places its quads. three.js does not cull it or update its matrices. */
export class FlatMesh<Geometry extends BufferGeometry = BufferGeometry, Look extends Material = Material> extends Mesh<
  Geometry,
  Look
> {
  constructor(geometry: Geometry, material: Look) {
    super(geometry, material)
    this.frustumCulled = false
    this.matrixAutoUpdate = false
    this.matrixWorldAutoUpdate = false
  }

  /** Finds nothing, since the geometry does not say where the quads are. Give the drawer a `pick` method. */
  override raycast(): void {}
}
