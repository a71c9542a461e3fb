import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Group,
  LineBasicMaterial,
  LineSegments,
  Sphere,
  Vector3,
} from 'three'

/**
 * The render order of a group that draws over the game. three.js sorts by group first, and the groups of sprites and
 * tile layers have orders near 2²⁴.
 */
export const OVERLAY_RENDER_ORDER = 2 ** 30

/** Lines of one colour, drawn over everything else. Each frame gives them anew, between `begin` and `end`. */
export class Lines {
  /** What to add to a scene. */
  readonly group = new Group()
  readonly object: LineSegments<BufferGeometry, LineBasicMaterial>
  /**
   * The lines' end points, relative to `#origin`, so that 32-bit floats are precise enough far from the world's origin.
   */
  #ends = new Float32Array(0)
  #length = 0
  readonly #origin = new Vector3()

  /** Lines of a higher `layer` are drawn over those of a lower one. */
  constructor(color: string, layer: number, opacity: number = 1) {
    const overAll = { transparent: true, depthTest: false, depthWrite: false, fog: false, toneMapped: false }
    this.object = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color, opacity, ...overAll }))
    this.group.add(this.object)
    this.group.renderOrder = OVERLAY_RENDER_ORDER + layer
    this.object.visible = false
    this.object.frustumCulled = false
    this.object.matrixAutoUpdate = false
    this.object.matrixWorldAutoUpdate = false
    this.object.raycast = () => {}
  }

  begin(eye: Vector3): void {
    this.#length = 0
    this.#origin.copy(eye)
  }

  readonly draw = (x1: number, y1: number, z1: number, x2: number, y2: number, z2: number): void => {
    if (this.#length === this.#ends.length) this.#grow()
    const ends = this.#ends
    const at = this.#length
    const { x, y, z } = this.#origin
    ends[at] = x1 - x
    ends[at + 1] = y1 - y
    ends[at + 2] = z1 - z
    ends[at + 3] = x2 - x
    ends[at + 4] = y2 - y
    ends[at + 5] = z2 - z
    this.#length = at + 6
  }

  end(): void {
    const { object } = this
    object.visible = this.#length > 0
    if (!object.visible) return
    object.matrixWorld.setPosition(this.#origin)
    object.geometry.setDrawRange(0, this.#length / 3)
    const position = object.geometry.getAttribute('position') as BufferAttribute
    position.clearUpdateRanges()
    position.addUpdateRange(0, this.#length)
    position.needsUpdate = true
  }

  dispose(): void {
    this.group.removeFromParent()
    this.object.geometry.dispose()
    this.object.material.dispose()
  }

  #grow(): void {
    const ends = new Float32Array(Math.max(6 * 256, this.#ends.length * 2))
    ends.set(this.#ends)
    this.#ends = ends
    this.object.geometry.dispose()
    this.object.geometry = new BufferGeometry()
    this.object.geometry.setAttribute('position', new BufferAttribute(ends, 3).setUsage(DynamicDrawUsage))
    // Without a bounding sphere, three.js would compute one to sort by.
    this.object.geometry.boundingSphere = new Sphere()
  }
}
