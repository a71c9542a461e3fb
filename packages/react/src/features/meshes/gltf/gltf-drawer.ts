import type { Box3, Object3D } from 'three'
import { Freeze, IndexSet, MeshRenderer, Part, type Changes, type ComponentStore, type Entity } from '#core'
import type { Frame } from '../../../bindings/index.js'
import { addObjectBounds, type Drawer, type PickRay, type View } from '../../../engine.js'
import { drawnModelsOf, type DrawnModels } from '../drawn-models.js'
import type { UnbatchedModels } from '../model-asset.js'
import type { GltfSource } from './gltf-source.js'
import { GltfInstance } from './gltf-instance.js'

export const createGltfDrawer = (view: View): GltfDrawer => new GltfDrawer(view)

/** Draws the glTF models that no batch can draw: animated ones, and those with a hidden or restyled part. Places `Part`s. */
class GltfDrawer implements Drawer, UnbatchedModels {
  /** It runs before the other drawers, since they draw the entities that it places on bones. */
  readonly order = -1
  /** Whether a file's users have to be set up again in the next frame. */
  #hasNewSource = false
  /** Whether `control` has moved the clips that play for show in this frame. */
  #hasAdvanced = false
  /** By URL. The references are weak, since `MeshDrawer` decides how long a file stays loaded. */
  readonly #sources = new Map<string, WeakRef<GltfSource>>()
  /** By entity index. */
  readonly #instances = new Map<number, GltfInstance>()
  /** Ancestors first, since a model can be attached to a part of another. */
  #inOrder: GltfInstance[] = []
  #isInOrder = true
  #hierarchyVersion = -1
  readonly #renderers: ComponentStore<typeof MeshRenderer.schema>
  readonly #parts: ComponentStore<typeof Part.schema>
  readonly #rendererChanges: Changes
  readonly #partChanges: Changes
  /** The models that have to be set up again. */
  readonly #changed: IndexSet
  /** The model that each `Part` was last found in. */
  readonly #modelOfPart = new Map<number, number>()
  /** The models whose parts have to be placed again even if no node has moved. */
  readonly #toPlace: IndexSet
  readonly #models: DrawnModels

  constructor(private readonly view: View) {
    const { world } = view
    const { capacity } = world
    this.#renderers = world.store(MeshRenderer)
    this.#parts = world.store(Part)
    this.#rendererChanges = world.changes(MeshRenderer)
    this.#partChanges = world.changes(Part)
    this.#changed = new IndexSet(capacity)
    this.#toPlace = new IndexSet(capacity)
    this.#models = drawnModelsOf(view)
  }

  get isBusy(): boolean {
    return this.#hasNewSource || (this.#showSpeed > 0 && this.#inOrder.some((instance) => instance.playsForShow))
  }

  /** The pace of the clips that play for show. They follow the game's time, but no tick waits for them or sees them. */
  get #showSpeed(): number {
    const { world } = this.view
    return world.paused || world.resource(Freeze).active ? 0 : world.timeScale
  }

  drawsEntityAt(index: number): boolean {
    return this.#instances.get(index)?.isUnbatched ?? false
  }

  pick(ray: PickRay): void {
    const { at } = this.view.world.entities
    for (const { root, index } of this.#instances.values()) ray.intersect(root, at[index])
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    const { at } = this.view.world.entities
    for (const { root, index } of this.#instances.values()) {
      if (includes(at[index])) addObjectBounds(box, root, this.view)
    }
  }

  /**
   * `MeshDrawer` calls this when a file has loaded, after this drawer's turn in the frame. So the file's users are set up
   * at once, to show in this frame, and again in the next, when all drawers see where their parts are.
   */
  addSource(url: string, source: GltfSource): void {
    if (this.#sources.get(url)?.deref() === source) return
    this.#sources.set(url, new WeakRef(source))
    const { indices } = this.view.world.query(MeshRenderer)
    const users = indices.filter((index) => this.#models.keyAt(index) === url)
    for (const index of users) this.#changed.add(index)
    this.#redraw()
    for (const index of users) this.#changed.add(index)
    this.#hasNewSource = true
  }

  /** Places the parts before the camera is read, since it may be attached to a bone. */
  control({ dt }: Frame): void {
    this.#advanceShow(dt)
    this.#hasAdvanced = true
    if (this.#modelOfPart.size > 0) this.#update()
  }

  draw({ dt }: Frame): void {
    // Only one of a world's views runs `control`.
    if (!this.#hasAdvanced) this.#advanceShow(dt)
    this.#hasAdvanced = false
    this.#hasNewSource = false
    this.#redraw()
  }

  dispose(): void {
    this.#rendererChanges.dispose()
    this.#partChanges.dispose()
    for (const instance of this.#instances.values()) instance.dispose()
  }

  #advanceShow(dt: number): void {
    const seconds = dt * this.#showSpeed
    for (let i = 0; seconds > 0 && i < this.#inOrder.length; i++) this.#inOrder[i].advanceShow(seconds)
  }

  #redraw(): void {
    this.#addRestyled(this.#changed)
    this.#update()
  }

  #update(): void {
    this.#findChanges()
    const { poses } = this.view
    const toPlace = this.#toPlace
    const changed = this.#changed
    for (let i = 0; i < changed.size; i++) this.#refresh(changed.items[i])
    changed.clear()
    if (!this.#isInOrder) this.#sort()

    const instances = this.#inOrder
    for (let i = 0; i < instances.length; i++) {
      const { parts, index } = instances[i]
      if (!instances[i].update() && !toPlace.has(index)) continue
      for (let p = 0; p < parts.length; p++) poses.setParentMatrix(parts[p].index, parts[p].node.matrixWorld.elements)
    }
    toPlace.clear()
  }

  /** Adds the models whose own `Material`, or that of a part, changed. */
  #addRestyled(models: IndexSet): void {
    const changed = this.view.styler?.changed
    for (let i = 0; changed && i < changed.size; i++) {
      const index = changed.items[i]
      if (this.#instances.has(index)) models.add(index)
      if (this.#modelOfPart.has(index)) models.add(this.#modelOfPart.get(index)!)
    }
  }

  #findChanges(): void {
    const { world } = this.view
    const parts = this.#partChanges.take()
    this.#changed.addAll(this.#rendererChanges.take())
    this.#changed.addAll(this.#models.changed)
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
      if (model < 0) {
        this.#modelOfPart.delete(index)
      } else {
        this.#modelOfPart.set(index, model)
        this.#changed.add(model)
      }
    }
  }

  /** Makes, updates or removes the copy of the model at an entity index. */
  #refresh(index: number): void {
    const { hierarchy } = this.view.world
    const key = this.#models.keyAt(index)
    const known = typeof key === 'string' ? this.#sources.get(key)?.deref() : undefined
    const source = known?.isDisposed ? undefined : known
    let instance = this.#instances.get(index)
    if (!source && !instance) return
    const parts: number[] = []
    for (let child = hierarchy.firstChild(index); child >= 0; child = hierarchy.nextSibling(child)) {
      if (this.#parts.has(child)) parts.push(child)
    }
    const wasUnbatched = instance?.isUnbatched ?? false
    if (instance) this.#unbindParts(instance)
    const wanted = source && (!source.canBatch || parts.length > 0) ? source : undefined
    if (instance?.source !== wanted) {
      instance?.dispose()
      instance = wanted && new GltfInstance(this.view, index, wanted)
      if (instance) this.#instances.set(index, instance)
      else this.#instances.delete(index)
      this.#isInOrder = false
    }
    if (instance) this.#setUp(instance, parts)
    // This has `MeshDrawer` add the entity to its batch, or take it out.
    if (wasUnbatched !== (instance?.isUnbatched ?? false)) this.#models.changed.add(index)
  }

  /** Shows the nodes again, and draws the parts as ordinary children. */
  #unbindParts(instance: GltfInstance): void {
    for (const { index, node } of instance.parts) {
      node.visible = true
      this.view.poses.setParentMatrix(index, undefined)
    }
  }

  #setUp(instance: GltfInstance, parts: number[]): void {
    const { columns } = this.#parts
    instance.parts = parts.flatMap((index) => {
      const node = instance.nodeNamed(columns.name[index])
      if (node && !columns.visible[index]) node.visible = false
      return node ? { index, node } : []
    })
    instance.isVisible = this.#renderers.columns.visible[instance.index] !== 0
    instance.isUnbatched = this.#needsOwnDraw(instance)
    this.#applyMaterials(instance)
    this.#toPlace.add(instance.index)
  }

  #needsOwnDraw({ source, parts }: GltfInstance): boolean {
    return !source.canBatch || parts.some(({ index, node }) => !node.visible || !!this.view.styler?.keyAt(index))
  }

  /** A mesh takes the `Material` of the nearest part above it that has one, or else its entity's. */
  #applyMaterials({ materials, parts, index }: GltfInstance): void {
    const { colors, styler } = this.view
    const styled = new Map(parts.filter((part) => styler?.keyAt(part.index)).map((part) => [part.node, part.index]))
    const styleOwnerOf = (object: Object3D | null): number =>
      object ? (styled.get(object) ?? styleOwnerOf(object.parent)) : index
    materials.apply(colors.parse(this.#renderers.columns.color[index]), styleOwnerOf)
  }

  #sort(): void {
    const { hierarchy } = this.view.world
    const depthOf = (index: number): number => {
      let depth = 0
      for (let above = index; above >= 0; above = hierarchy.parent(above)) depth++
      return depth
    }
    this.#inOrder = [...this.#instances.values()].toSorted((a, b) => depthOf(a.index) - depthOf(b.index))
    this.#isInOrder = true
  }
}
