import {
  Animator,
  getFile,
  MATRIX_SIZE,
  Playback,
  savedRows,
  type Changes,
  type ClipSet,
  type Component,
  type ComponentStore,
  type Entity,
  type World,
  type WorldObserver,
} from '../../../engine.js'
import { outlineAsset, type GltfOutline } from '../gltf-outline.js'
import { MeshRenderer } from '../mesh-renderer.js'
import { mayBeGltf } from '../model-file.js'
import { ModelHooks } from '../model-hooks.js'
import type { ModelPose } from './pose.js'
import { PoseInput } from './pose-input.js'
import type { ModifierKind } from './pose-modifier.js'
import { RigBuilder } from './rig-builder.js'
import { bareRig, type CurrentRigs, type Rig } from './rig.js'
import { findPartNode, withAncestors } from './skeleton.js'

/** An entity that has parts or modifiers. */
interface Rigged {
  readonly clips: ClipSet | undefined
  /** `undefined` while it has no model. */
  readonly input: PoseInput | undefined
}

const isSameModel = (a: Rig | undefined, b: Rig | undefined): boolean =>
  a !== undefined && a.skeleton === b?.skeleton && a.piece === b.piece

/**
 * Puts each `Part` of a world on its node. Between ticks that pose follows from saved state alone, so nothing here is saved.
 * It is worked out as a tick ends, and again before the next if something was written in between.
 */
export class Rigs implements WorldObserver {
  /** By the index of the model's entity, as are the others. */
  readonly #rigged = new Map<number, Rigged>()
  readonly #current = { version: 0, byModel: new Map<number, Rig>() }
  /** Those whose parts, modifiers or model have changed. They are built again between ticks. */
  readonly #stale = new Set<number>()
  /** The parent of each part, by its entity index. */
  readonly #parents = new Map<number, number>()
  /** The parts that may have no parent. */
  readonly #orphans = new Set<number>()
  readonly #builder: RigBuilder
  readonly #parts: ComponentStore<{ name: string }>
  readonly #modelChanges: Changes
  readonly #matrix = new Float64Array(MATRIX_SIZE)

  constructor(
    private readonly world: World,
    private readonly part: Component<{ name: string; visible: boolean }>,
  ) {
    this.#parts = world.store(part)
    this.#builder = new RigBuilder(world, this.#parts)
    this.#modelChanges = world.changes(MeshRenderer)
    const hooks = world.service(ModelHooks)
    hooks.onModel = (entity) => this.#holdIfRigged(world.entities.indexOf(entity))
    hooks.currentRigs = () => this.#currentRigs()
    world.observe(this, { name: 'playset/parts', after: `${MeshRenderer.name} file`, before: 'playset/physics' })
  }

  addKind(kind: ModifierKind): void {
    this.#builder.kinds.set(kind.component.name, kind)
  }

  /** Follows a part that is new, or has another name or parent. */
  addPart(entity: Entity): void {
    const { world } = this
    const index = world.entities.indexOf(entity)
    const model = world.hierarchy.parent(index)
    this.removePart(entity)
    if (model < 0) return void this.#orphans.add(index)
    this.#parents.set(index, model)
    this.#noteChanged(model)
    // Only an Animator's file arrives at a tick that is the same in every run.
    const bare = !world.ticking || world.store(Animator).has(model) ? this.#bareRigOf(model) : undefined
    const node = bare && findPartNode(bare.skeleton, this.#parts.columns.name[index])
    if (!bare || node === undefined) return
    // So that it is in place for the rest of this tick.
    const known = this.#rigged.get(model)?.input?.rig
    const input = this.#inputOf(isSameModel(known, bare) ? known! : bare)
    input.read()
    const asked = [node, ...input.rig.modifiers.flatMap(({ bound }) => bound.nodes)]
    world.poses.setParentOffset(index, input.solve(withAncestors(bare.skeleton, asked)).matrixOf(node, this.#matrix))
    world.service(Playback).setLayer(entity, world.entities.at[model])
  }

  removePart(entity: Entity): void {
    const { world } = this
    const index = world.entities.indexOf(entity)
    this.#orphans.delete(index)
    if (!this.#parents.has(index)) return
    this.#stale.add(this.#parents.get(index)!)
    this.#parents.delete(index)
    world.poses.setParentOffset(index, undefined)
    world.service(Playback).setLayer(entity, undefined)
  }

  /** Follows a modifier that comes, changes or goes. */
  noteModifier(entity: Entity): void {
    const index = this.world.entities.indexOf(entity)
    const model = this.#parts.has(index) ? this.world.hierarchy.parent(index) : index
    if (model >= 0) this.#noteChanged(model)
  }

  wholePoseOf(model: number): ModelPose | undefined {
    if (!this.world.ticking) this.ready()
    const rig = this.#rigged.get(model)?.input?.rig
    if (!rig) return undefined
    // An input of its own, since reading the rig's would hide a change from the parts.
    const input = this.#inputOf(rig)
    input.read()
    const { skeleton, matrices } = input.solve(Int32Array.from(rig.skeleton.names.keys()))
    return { skeleton, matrices: matrices.slice() }
  }

  restore(): void {
    const { world } = this
    for (const index of this.#parents.keys()) world.poses.setParentOffset(index, undefined)
    for (const model of this.#rigged.keys()) this.#stale.add(model)
    this.#parents.clear()
    this.#orphans.clear()
    for (const index of world.query(this.part).indices) {
      const model = world.hierarchy.parent(index)
      if (model < 0) this.#orphans.add(index)
      else this.#parents.set(index, model)
      if (model >= 0) this.#noteChanged(model)
    }
    for (const { component } of this.#builder.kinds.values()) {
      for (const entity of world.query(component).entities) this.noteModifier(entity)
    }
    this.#rebuildStale()
  }

  reparented(entity: Entity): void {
    if (this.#parts.has(this.world.entities.indexOf(entity))) this.addPart(entity)
  }

  tickWillStart(): void {
    this.ready()
    for (const index of this.#orphans) this.#builder.noteMissingModel(-1, index)
    this.#orphans.clear()
    this.#builder.reportProblems()
  }

  tickWillEnd(): void {
    for (const [model, { input }] of this.#rigged) if (input && !this.#stale.has(model)) this.#pose(input, true)
  }

  betweenTicks(): void {
    this.#rebuildStale()
  }

  ready(): void {
    this.#rebuildStale()
    for (const { input } of this.#rigged.values()) if (input) this.#pose(input, false)
  }

  #currentRigs(): CurrentRigs {
    if (!this.world.ticking) this.#rebuildStale()
    return this.#current
  }

  #noteChanged(model: number): void {
    this.#stale.add(model)
    this.#holdIfRigged(model)
  }

  /** Holds the clock until the model has loaded. The `MeshRenderer` has a reference of its own, which the hold lasts for. */
  #holdIfRigged(model: number): void {
    const renderers = this.world.store(MeshRenderer)
    if (!renderers.has(model) || !(this.#stale.has(model) || this.#rigged.has(model))) return
    const src = renderers.columns.src[model]
    if (mayBeGltf(src)) this.world.load(outlineAsset, src, { hold: true }).release()
  }

  #rebuildStale(): void {
    const changed = this.#modelChanges.take()
    for (let i = 0; i < changed.size; i++) {
      const model = changed.items[i]
      const known = this.#rigged.get(model)
      if (!known) continue
      const isSame = isSameModel(known.input?.rig, this.#bareRigOf(model)) && known.clips === this.#clipsOf(model)
      if (!isSame) this.#stale.add(model)
    }
    if (this.#stale.size === 0) return
    for (const model of this.#stale) this.#rebuild(model)
    this.#stale.clear()
  }

  #rebuild(model: number): void {
    const { world } = this
    const { at } = world.entities
    const partIndices = at[model] ? this.#builder.partsIn(model) : []
    const rig = this.#builder.build(model, partIndices, this.#bareRigOf(model))
    const placed = new Set(rig?.parts.map(({ index }) => index))
    for (const index of partIndices) {
      if (!placed.has(index)) world.poses.setParentOffset(index, undefined)
      world.service(Playback).setLayer(at[index], rig && at[model])
    }
    this.#current.version++
    this.#current.byModel.delete(model)
    if (partIndices.length === 0 && !this.#builder.hasOwnModifier(model)) return void this.#rigged.delete(model)
    const input = rig && this.#inputOf(rig)
    this.#rigged.set(model, { clips: this.#clipsOf(model), input })
    if (!input) return
    this.#current.byModel.set(model, rig)
    this.#pose(input, false)
  }

  #pose(input: PoseInput, isTickEnd: boolean): void {
    const { parts, modifiers, nodes } = input.rig
    for (let i = 0; i < parts.length; i++) parts[i].transform.capture(isTickEnd)
    for (let i = 0; i < modifiers.length; i++) modifiers[i].values.capture(isTickEnd)
    if (!input.read() || parts.length === 0) return
    const pose = input.solve(nodes)
    for (let i = 0; i < parts.length; i++) {
      this.world.poses.setParentOffset(parts[i].index, input.offsetOf(pose, i, this.#matrix))
    }
  }

  /** All of a model that is only for show counts. */
  #inputOf(rig: Rig): PoseInput {
    const { world } = this
    return new PoseInput(world, rig, world.entities.at[rig.index] > 0 ? savedRows(world, this.part) : undefined)
  }

  #bareRigOf(model: number): Rig | undefined {
    const { world } = this
    const renderers = world.store(MeshRenderer)
    const outline = renderers.has(model)
      ? getFile<GltfOutline>(world, world.entities.at[model], MeshRenderer)
      : undefined
    return outline && bareRig(model, outline, renderers.columns.node[model])
  }

  #clipsOf(model: number): ClipSet | undefined {
    return this.world.service(Playback).clipSetAt(model)
  }
}
