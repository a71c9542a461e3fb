import {
  Animator,
  Freeze,
  getFile,
  IndexSet,
  MeshRenderer,
  Part,
  Playback,
  type Changes,
  type ComponentStore,
  type Entity,
} from '#core'
import type { GltfOutline } from '#core/features/meshes/gltf-outline.js'
import { ModelHooks } from '#core/features/meshes/model-hooks.js'
import { bareRig, type CurrentRigs, type Rig } from '#core/features/meshes/skeleton/rig.js'
import type { Box3 } from 'three'
import type { Frame } from '../../../bindings/index.js'
import { addObjectBounds, type Drawer, type PickRay, type View } from '../../../engine.js'
import { drawnModelsOf, type DrawnModels } from '../drawn-models.js'
import type { PieceKey } from '../drawn-pieces.js'
import type { PosedModels } from '../model-asset.js'
import { BatchedDrawing } from '../posed/batched-drawing.js'
import { createPosedBatches, type PosedBatches } from '../posed/posed-batches.js'
import { appearanceOf } from './appearance.js'
import { GltfInstance } from './gltf-instance.js'
import type { GltfSource } from './gltf-source.js'
import { MorphChecker } from './morph-weights.js'
import { PosedEntity } from './posed-entity.js'

export const createGltfDrawer = (view: View): GltfDrawer => new GltfDrawer(view)

/** Poses the glTF models that are not still, has them drawn, and places their `Part`s. */
class GltfDrawer implements Drawer, PosedModels {
  /** It runs before the other drawers, since they draw the entities that it places on bones. */
  readonly order = -1
  /** Whether some entities have to be set up again in the next frame. */
  #hasPending = false
  /** Whether `control` has moved the clips that play for show in this frame. */
  #hasAdvanced = false
  /** By URL. The references are weak, since `MeshDrawer` decides how long a file stays loaded. */
  readonly #sources = new Map<string, WeakRef<GltfSource>>()
  /** By entity index. */
  readonly #entities = new Map<number, PosedEntity>()
  /** Ancestors first, since a model can be attached to a part of another. */
  #inOrder: PosedEntity[] = []
  #isInOrder = true
  #hierarchyVersion = -1
  #rigs: CurrentRigs | undefined
  #rigsVersion = -1
  #usesBatches = true
  readonly #renderers: ComponentStore<typeof MeshRenderer.schema>
  readonly #rendererChanges: Changes
  readonly #partChanges: Changes
  /** The models that have to be set up again. */
  readonly #changed: IndexSet
  readonly #models: DrawnModels
  readonly #batches: PosedBatches
  readonly #morphChecker: MorphChecker
  readonly #stopListening: () => void

  constructor(private readonly view: View) {
    const { world } = view
    this.#renderers = world.store(MeshRenderer)
    this.#rendererChanges = world.changes(MeshRenderer)
    this.#partChanges = world.changes(Part)
    this.#changed = new IndexSet(world.capacity)
    this.#models = drawnModelsOf(view)
    this.#batches = view.drawer(createPosedBatches, 'playset/gltf batches')
    this.#morphChecker = new MorphChecker(world)
    // One node of a file is still until it gets an Animator.
    this.#stopListening = world.service(Playback).onClipChange((index) => {
      if (this.#renderers.has(index) && !this.#entities.get(index)?.drawing) this.#changed.add(index)
    })
  }

  get isBusy(): boolean {
    if (this.#hasPending || (this.#usesBatches && this.#batches.isOverridden)) return true
    return this.#showSpeed > 0 && this.#inOrder.some((entity) => entity.playsForShow)
  }

  /** The pace of the clips that play for show. They follow the game's time, but no tick waits for them or sees them. */
  get #showSpeed(): number {
    const { world } = this.view
    return world.paused || world.resource(Freeze).active ? 0 : world.timeScale
  }

  drawsEntityAt(index: number): boolean {
    return this.#entities.get(index)?.drawing !== undefined
  }

  pick(ray: PickRay): void {
    const { at } = this.view.world.entities
    for (const [index, { drawing }] of this.#entities)
      if (drawing instanceof GltfInstance) ray.intersect(drawing.root, at[index])
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    const { at } = this.view.world.entities
    for (const [index, { drawing }] of this.#entities) {
      if (drawing instanceof GltfInstance && includes(at[index])) addObjectBounds(box, drawing.root, this.view)
    }
  }

  previewClips(share: number | undefined): boolean {
    const playing = this.#inOrder.filter((entity) => entity.previewClips(share))
    if (playing.length > 0) this.#batches.draw()
    return playing.length > 0
  }

  /**
   * `MeshDrawer` calls this when a file has loaded, after this drawer's turn in the frame. So the file's users are set up
   * at once, to show in this frame, and again in the next, when all drawers see where their parts are.
   */
  addSource(source: GltfSource): void {
    if (this.#sources.get(source.url)?.deref() === source) return
    this.#sources.set(source.url, new WeakRef(source))
    const users = this.view.world.query(MeshRenderer).indices.filter((index) => this.#sourceAt(index) === source)
    for (const index of users) this.#changed.add(index)
    this.#redraw()
    for (const index of users) this.#changed.add(index)
    this.#hasPending = true
  }

  /** Places the parts before the camera is read, since it may be attached to a bone. */
  control({ dt }: Frame): void {
    const { views } = this.view
    for (let i = 0; i < views.length; i++) {
      const drawer = views[i].findDrawer(createGltfDrawer)
      if (drawer) drawer.#placeEarly(dt, this)
    }
  }

  #placeEarly(dt: number, main: GltfDrawer): void {
    this.#advanceShow(dt)
    this.#hasAdvanced = true
    // A camera that came later shows the same moment of a clip that plays for show.
    for (let i = 0; main !== this && i < this.#inOrder.length; i++) {
      const { show, rig } = this.#inOrder[i]
      const original = main.#entities.get(rig.index)
      if (show.length > 0 && original?.playsForShow) show[0].time = original.show[0].time
    }
    if (!this.view.world.tryService(ModelHooks)?.currentRigs) return
    this.#setUpChanged()
    const entities = this.#inOrder
    for (let i = 0; i < entities.length; i++) if (entities[i].rig.parts.length > 0) entities[i].placeParts()
  }

  draw({ dt }: Frame): void {
    // Only one of a world's views runs `control`.
    if (!this.#hasAdvanced) this.#advanceShow(dt)
    this.#hasAdvanced = false
    this.#hasPending = false
    this.#redraw()
  }

  dispose(): void {
    this.#rendererChanges.dispose()
    this.#partChanges.dispose()
    this.#stopListening()
    for (const { drawing } of this.#entities.values()) if (drawing instanceof GltfInstance) drawing.dispose()
  }

  #advanceShow(dt: number): void {
    const seconds = dt * this.#showSpeed
    for (let i = 0; seconds > 0 && i < this.#inOrder.length; i++) this.#inOrder[i].advanceShow(seconds)
  }

  #redraw(): void {
    const restyled = this.view.styler?.changed
    for (let i = 0; restyled && i < restyled.size; i++) {
      if (this.#entities.has(restyled.items[i])) this.#changed.add(restyled.items[i])
      this.#addModelOfPart(restyled.items[i])
    }
    this.#setUpChanged()
    const entities = this.#inOrder
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i]
      entity.placeParts()
      // A still model leaves its batch when a part first moves.
      if (!entity.drawing && entity.input.isAdjusted && this.#sourceAt(entity.rig.index)) this.#setUp(entity.rig.index)
      entity.draw()
    }
  }

  #addModelOfPart(index: number): void {
    const { world } = this.view
    const model = world.hierarchy.parent(index)
    if (model >= 0 && this.#entities.has(model) && world.store(Part).has(index)) this.#changed.add(model)
  }

  #setUpChanged(): void {
    const { world } = this.view
    const changed = this.#changed
    changed.addAll(this.#rendererChanges.take())
    changed.addAll(this.#models.changed)
    const parts = this.#partChanges.take()
    for (let i = 0; i < parts.size; i++) this.#addModelOfPart(parts.items[i])
    const rigs = world.tryService(ModelHooks)?.currentRigs?.()
    this.#rigs = rigs
    if (rigs && rigs.version !== this.#rigsVersion) {
      this.#rigsVersion = rigs.version
      for (const [index, rig] of rigs.byModel) if (this.#entities.get(index)?.rig !== rig) changed.add(index)
      for (const [index, { rig }] of this.#entities)
        if (rig.nodes.length > 0 && !rigs.byModel.has(index)) changed.add(index)
    }
    if (this.#usesBatches && this.#batches.isOverridden) {
      this.#usesBatches = false
      for (const index of this.#entities.keys()) changed.add(index)
    }
    // All parts are let go of first, since an index that one has left may now be another model's part.
    for (let i = 0; i < changed.size; i++) {
      const entity = this.#entities.get(changed.items[i])
      if (entity && entity.rig !== rigs?.byModel.get(changed.items[i])) entity.releaseParts()
    }
    for (let i = 0; i < changed.size; i++) this.#setUp(changed.items[i])
    changed.clear()
    if (!this.#isInOrder || (rigs && this.#hierarchyVersion !== world.hierarchy.version)) this.#sort()
  }

  /** The piece that an entity takes of its file, where it does not draw a level of detail. */
  #pieceAt(index: number): PieceKey | undefined {
    const key = this.#models.keyAt(index)
    return typeof key === 'object' && 'src' in key ? key : undefined
  }

  #sourceAt(index: number): GltfSource | undefined {
    const key = this.#pieceAt(index)?.src ?? this.#models.keyAt(index)
    const source = typeof key === 'string' ? this.#sources.get(key)?.deref() : undefined
    return source?.isDisposed ? undefined : source
  }

  /** Makes, updates or removes what is kept for the model at an entity index. */
  #setUp(index: number): void {
    const source = this.#sourceAt(index)
    const known = this.#entities.get(index)
    const rig = this.#rigs?.byModel.get(index)
    if (!source && !known && !rig) return
    const { world } = this.view
    const { src, node, morphs } = this.#renderers.columns
    // A model that stays while the next file loads keeps its own nodes, unless an Animator already plays the next one's clips.
    const isOld = this.#models.isKeptAt(index) && !world.store(Animator).has(index)
    const own =
      this.#renderers.has(index) && !isOld
        ? getFile<GltfOutline>(world, world.entities.at[index], MeshRenderer)
        : undefined
    const outline = own?.skeleton.names.length ? own : source?.outline
    const isPosed = source !== undefined && this.#needsPose(index, source, known, rig)
    if (own) this.#morphChecker.check(index, src[index], own.skeleton, morphs[index])

    let entity: PosedEntity | undefined
    if (outline && (rig || isPosed)) {
      const isSame = rig
        ? known?.rig === rig
        : known?.rig.nodes.length === 0 && known.rig.skeleton === outline.skeleton && known.rig.piece === node[index]
      entity = isSame
        ? known!
        : new PosedEntity(this.view, rig ?? bareRig(index, outline, node[index]), outline, known?.show[0]?.time ?? 0)
    }
    const hadDrawing = known?.drawing !== undefined
    const drawing = known?.drawing
    const isBatched = source?.canPoseInBatch && this.#usesBatches
    const fits =
      isPosed &&
      drawing?.source === source &&
      drawing.posed === entity?.rig.skeleton &&
      drawing instanceof BatchedDrawing === isBatched
    if (!fits) drawing?.dispose()
    if (entity) {
      entity.drawing = fits ? drawing : undefined
      if (isPosed) this.#draw(entity, source, isBatched!)
      this.#entities.set(index, entity)
    } else {
      this.#entities.delete(index)
    }
    if (entity !== known) this.#isInOrder = false
    // This has `MeshDrawer` add the entity to its batch of still models, or take it out.
    if (hadDrawing !== this.drawsEntityAt(index)) this.#models.changed.add(index)
  }

  #draw(entity: PosedEntity, source: GltfSource, isBatched: boolean): void {
    const { view } = this
    const { index, skeleton } = entity.rig
    entity.drawing ??= isBatched
      ? new BatchedDrawing(view, this.#batches, index, source, skeleton)
      : new GltfInstance(view, index, source, skeleton)
    const appearance = appearanceOf(view, entity.rig, source, this.#pieceAt(index))
    entity.drawing.setAppearance(appearance)
    entity.isVisible = appearance.isVisible
    entity.hasNewPose = true
  }

  /** Whether a batch of still models cannot show it. */
  #needsPose(index: number, source: GltfSource, known: PosedEntity | undefined, rig: Rig | undefined): boolean {
    const { world, styler } = this.view
    const { node, morphs } = this.#renderers.columns
    const piece = this.#pieceAt(index)
    if (piece && !piece.selection) return false
    const isAnimated =
      world.store(Animator).has(index) && (world.service(Playback).clipSetAt(index)?.byName.size ?? 0) > 0
    const playsForShow = source.outline.clips.own.size > 0 && (!piece || node[index] === '')
    if (isAnimated || playsForShow || (!piece && !source.isStill) || Object.keys(morphs[index]).length > 0) return true
    const { visible } = world.store(Part).columns
    if (rig?.parts.some((part) => !visible[part.index] || styler?.keyAt(part.index))) return true
    return rig !== undefined && known !== undefined && known.input.isAdjusted
  }

  #sort(): void {
    const { hierarchy } = this.view.world
    const depthOf = ({ rig }: PosedEntity): number => {
      let depth = 0
      for (let above = rig.index; above >= 0; above = hierarchy.parent(above)) depth++
      return depth
    }
    this.#inOrder = [...this.#entities.values()]
    if (this.#rigs) this.#inOrder.sort((a, b) => depthOf(a) - depthOf(b))
    this.#hierarchyVersion = hierarchy.version
    this.#isInOrder = true
  }
}
