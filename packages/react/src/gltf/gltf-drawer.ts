import { addReader, IndexSet, MeshRenderer, Part, removeReader, type Store } from '#core'
import type { Object3D } from 'three'
import type { Drawer } from '../view/drawer.js'
import type { View } from '../view/view.js'
import type { GltfSource } from './gltf-source.js'
import { Hanger } from './hanger.js'
import { Instance } from './instance.js'

const NAME = 'playset/gltf'

/** A view's glTF drawer, which goes ahead of the others: they draw what it hangs on bones. */
export function gltfDrawerOf(view: View): GltfDrawer {
  const isNew = !view.drawers.some(({ name }) => name === NAME)
  const drawer = view.addDrawer(NAME, () => new GltfDrawer(view))
  if (isNew) view.drawers.unshift(view.drawers.pop()!)
  return drawer
}

/** Draws the glTF models that no batch can, which are those that move or have a restyled part, and places `Part`s. */
class GltfDrawer implements Drawer {
  isBusy = false
  /** Weakly, as the mesh drawer decides how long a file stays. */
  readonly #sources = new Map<string, WeakRef<GltfSource>>()
  readonly #instances = new Map<number, Instance>()
  /** Ancestors first, since a model can hang on another. */
  #inOrder: Instance[] = []
  #isInOrder = true
  #hierarchyVersion = -1
  readonly #renderers: Store
  readonly #parts: Store
  readonly #changed: IndexSet
  readonly #changedParts: IndexSet
  /** The model that each `Part` was last found in. */
  readonly #modelOfPart = new Map<number, number>()
  readonly #toHang: IndexSet
  readonly #hanger: Hanger

  constructor(private readonly view: View) {
    const { registry, capacity } = view.world
    this.#renderers = registry.store(MeshRenderer)
    this.#parts = registry.store(Part)
    this.#changed = addReader(this.#renderers.changes)
    this.#changedParts = addReader(this.#parts.changes)
    this.#toHang = new IndexSet(capacity)
    this.#hanger = new Hanger(view)
    view.isDrawnAlone = (index) => this.#instances.get(index)?.isAlone ?? false
  }

  /** Called while the view draws. Its users show in this frame, and are taken up once more in the next. */
  addSource(url: string, source: GltfSource): void {
    if (this.#sources.get(url)?.deref() === source) return
    this.#sources.set(url, new WeakRef(source))
    const { indices } = this.view.world.query(MeshRenderer)
    const users = indices.filter((index) => this.#renderers.table.column('src')[index] === url)
    for (const index of users) this.#changed.add(index)
    this.draw()
    for (const index of users) this.#changed.add(index)
    this.isBusy = true
  }

  /** Early, for a camera that hangs on a bone. */
  control(): void {
    if (this.#modelOfPart.size > 0) this.#update()
  }

  draw(): void {
    this.isBusy = false
    this.#addRestyled(this.#changed)
    this.#update()
  }

  dispose(): void {
    removeReader(this.#renderers.changes, this.#changed)
    removeReader(this.#parts.changes, this.#changedParts)
    for (const instance of this.#instances.values()) instance.dispose()
  }

  #update(): void {
    this.#findChanges()
    const hanger = this.#hanger
    const toHang = this.#toHang
    const changed = this.#changed
    for (let i = 0; i < changed.size; i++) this.#assign(changed.items[i])
    changed.clear()
    if (!this.#isInOrder) this.#sort()

    const instances = this.#inOrder
    for (let i = 0; i < instances.length; i++) {
      const { parts, index } = instances[i]
      for (let p = 0; p < parts.length; p++) if (hanger.measure(parts[p].index)) toHang.add(index)
    }
    for (let i = 0; i < instances.length; i++) {
      const { parts, index } = instances[i]
      if (!instances[i].update() && !toHang.has(index)) continue
      for (let p = 0; p < parts.length; p++) hanger.hang(parts[p].index, parts[p].node.matrixWorld)
    }
    toHang.clear()
  }

  /** Adds the models whose own `Material`, or that of a part, changed. */
  #addRestyled(models: IndexSet): void {
    const changed = this.view.restyler?.changed
    for (let i = 0; changed && i < changed.size; i++) {
      const index = changed.items[i]
      if (this.#instances.has(index)) models.add(index)
      if (this.#modelOfPart.has(index)) models.add(this.#modelOfPart.get(index)!)
    }
  }

  #findChanges(): void {
    const { world } = this.view
    const parts = this.#changedParts
    this.#renderers.changes.collect()
    this.#parts.changes.collect()
    if (this.#hierarchyVersion !== world.hierarchy.version) {
      this.#hierarchyVersion = world.hierarchy.version
      this.#isInOrder = false
      for (const index of world.query(Part).indices) {
        if (this.#modelOfPart.get(index) !== world.hierarchy.parent(index)) parts.add(index)
      }
    }
    for (let i = 0; i < parts.size; i++) {
      const index = parts.items[i]
      const model = this.#parts.has(index) ? world.hierarchy.parent(index) : -1
      if (this.#modelOfPart.has(index)) this.#changed.add(this.#modelOfPart.get(index)!)
      if (model < 0) this.#modelOfPart.delete(index)
      else {
        this.#modelOfPart.set(index, model)
        this.#changed.add(model)
      }
    }
    parts.clear()
  }

  #assign(index: number): void {
    const { hierarchy } = this.view.world
    const src = this.#renderers.has(index) ? (this.#renderers.table.column('src')[index] as string) : ''
    const known = this.#sources.get(src)?.deref()
    const source = known?.isDisposed ? undefined : known
    let instance = this.#instances.get(index)
    if (!source && !instance) return
    const parts: number[] = []
    for (let child = hierarchy.firstChild(index); child >= 0; child = hierarchy.nextSibling(child)) {
      if (this.#parts.has(child)) parts.push(child)
    }
    const wasAlone = instance?.isAlone ?? false
    if (instance) this.#releaseParts(instance)
    const wanted = source && (!source.canBatch || parts.length > 0) ? source : undefined
    if (instance?.source !== wanted) {
      instance?.dispose()
      instance = wanted && new Instance(this.view, index, wanted)
      if (instance) this.#instances.set(index, instance)
      else this.#instances.delete(index)
      this.#isInOrder = false
    }
    if (instance) this.#setUp(instance, parts)
    if (wasAlone !== (instance?.isAlone ?? false)) this.#renderers.changes.mark(index)
  }

  #releaseParts(instance: Instance): void {
    for (const { index, node } of instance.parts) {
      node.visible = true
      if (this.view.world.hierarchy.parent(index) !== instance.index) continue
      this.#hanger.measure(index)
      this.#hanger.hang(index)
    }
  }

  #setUp(instance: Instance, parts: number[]): void {
    const { table } = this.#parts
    instance.parts = parts.flatMap((index) => {
      const node = instance.nodeNamed(table.column('name')[index] as string)
      if (node && !table.column('visible')[index]) node.visible = false
      return node ? { index, node } : []
    })
    instance.isVisible = this.#renderers.table.column('visible')[instance.index] !== 0
    instance.isAlone = this.#needsOwnDraw(instance)
    this.#dress(instance)
    this.#toHang.add(instance.index)
  }

  #needsOwnDraw({ source, parts }: Instance): boolean {
    return !source.canBatch || parts.some(({ index, node }) => !node.visible || !!this.view.restyler?.keyAt(index))
  }

  /** A mesh wears the `Material` of the nearest part above it that has one, or else its entity's. */
  #dress({ outfit, parts, index }: Instance): void {
    const { colors, restyler } = this.view
    const styled = new Map(parts.filter((part) => restyler?.keyAt(part.index)).map((part) => [part.node, part.index]))
    const wearerOf = (object: Object3D | null): number =>
      object ? (styled.get(object) ?? wearerOf(object.parent)) : index
    outfit.dress(colors.parse(this.#renderers.table.column('color')[index] as string), wearerOf)
  }

  #sort(): void {
    const { hierarchy } = this.view.world
    const depthOf = (index: number): number => (index < 0 ? 0 : 1 + depthOf(hierarchy.parent(index)))
    this.#inOrder = [...this.#instances.values()].toSorted((a, b) => depthOf(a.index) - depthOf(b.index))
    this.#isInOrder = true
  }
}
