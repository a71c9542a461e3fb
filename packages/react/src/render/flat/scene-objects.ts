import { Object3D, type Material, type Mesh, type RenderItem } from 'three'
import type { View } from '../view/view.js'
import { AFTER_OTHERS, FlatGroup } from './flat-group.js'
import type { FlatOrder } from './flat-order.js'

/** Added to a positive `renderOrder` of the game's own, so that it is after flat things as it is after all else. */
const AFTER_FLAT_THINGS = AFTER_OTHERS * 1.75

const isTransparent = (material: Material): boolean => material.transparent && material.visible

/**
 * Brings the see-through three.js objects of a scene into the flat order, without changing them: each gets a place among
 * the `FlatGroup`s, by which the renderer is told to sort. Those with the same place stay in three's own order.
 */
export class SceneObjects extends Object3D {
  /** The depth of each object that is sorted by it, as of the last `find`. */
  readonly depths: number[] = []
  readonly #objects: Object3D[] = []
  #count = 0
  /** What stands in for the `renderOrder` of an object's group. */
  readonly #places = new Map<Object3D, number>()
  /** How many entries the last `find` called for. */
  #placeCount = 0
  readonly #axes = new Float64Array(9)

  constructor(
    private readonly view: View,
    private readonly order: FlatOrder,
  ) {
    super()
  }

  find(): void {
    // Objects that have left the scene are dropped this way, and a scene that stays the same makes no garbage.
    if (this.#places.size > this.#placeCount) this.#places.clear()
    this.#count = 0
    this.#placeCount = 0
    this.#visit(this.view.scene, 0)
    this.#objects.length = this.#count
    this.depths.length = this.#count
    if (this.#placeCount > 0 && !this.parent) this.view.root.add(this)
  }

  /** `depthBehind` gives the depth of the last `FlatGroup` that is to be painted before something at a depth. */
  place(depthBehind: (depth: number) => number): void {
    for (let i = 0; i < this.#count; i++) this.#places.set(this.#objects[i], AFTER_OTHERS + depthBehind(this.depths[i]))
  }

  /** three.js calls this as it starts to render the scene, which may be one of several on the renderer. */
  override updateMatrixWorld(): void {
    this.view.renderer.setTransparentSort?.(this.#compare)
  }

  free(): void {
    if (this.parent) this.view.renderer.setTransparentSort?.(null)
    this.removeFromParent()
    this.#places.clear()
  }

  readonly #compare = (a: RenderItem, b: RenderItem): number => {
    const placeOfA = this.#places.get(a.object)
    const placeOfB = this.#places.get(b.object)
    return (
      (placeOfA ?? a.groupOrder) - (placeOfB ?? b.groupOrder) ||
      Number(placeOfA !== undefined) - Number(placeOfB !== undefined) ||
      a.renderOrder - b.renderOrder ||
      b.z - a.z ||
      a.id - b.id
    )
  }

  #visit(object: Object3D, groupOrder: number): void {
    if (!object.visible || object instanceof FlatGroup) return
    if ('isGroup' in object) groupOrder = object.renderOrder
    const { material } = object as Partial<Mesh>
    const isSeeThrough = material && (Array.isArray(material) ? material.some(isTransparent) : isTransparent(material))
    if (isSeeThrough && !('isBatchMesh' in object)) this.#add(object as Mesh, groupOrder)
    for (let i = 0; i < object.children.length; i++) this.#visit(object.children[i], groupOrder)
  }

  #add(object: Mesh, groupOrder: number): void {
    const ownOrder = groupOrder || object.renderOrder
    if (ownOrder < 0 || groupOrder >= AFTER_OTHERS / 4) {
      this.#places.delete(object)
      return
    }
    this.#placeCount++
    if (ownOrder > 0) {
      this.#places.set(object, AFTER_FLAT_THINGS + groupOrder)
      return
    }
    this.#objects[this.#count] = object
    this.depths[this.#count++] = this.#depthOf(object)
  }

  #depthOf(object: Mesh): number {
    // Skinned and instanced meshes have a box of their own.
    const measured = 'computeBoundingBox' in object ? (object as unknown as Mesh['geometry']) : object.geometry
    if (!measured.boundingBox) measured.computeBoundingBox()
    object.updateWorldMatrix(true, false)
    const { elements } = object.matrixWorld
    for (let i = 0; i < 9; i++) this.#axes[i] = elements[i + Math.floor(i / 3)]
    const offset = this.order.depthOfBox(measured.boundingBox!, this.#axes, 0)
    return Math.fround(this.order.depthOf(elements[12], elements[13], elements[14]) + offset) || 0
  }
}
