import { PlaysetError, type Shared, type Skeleton, type SkeletonClip } from '#core'
import type { PoseInput } from '#core/features/meshes/skeleton/pose-input.js'
import { withAncestors } from '#core/features/meshes/skeleton/skeleton.js'
import type { View } from '../../../engine.js'
import type { Appearance, Drawing } from '../gltf/drawing.js'
import type { GltfSource } from '../gltf/gltf-source.js'
import type { MorphWeight } from '../gltf/morph-weights.js'
import { OWN_POSE } from './pose-store.js'
import type { Crowd, PosedBatches } from './posed-batches.js'

/** Fewer entities than this are each posed exactly, since baking would cost more than it saves. */
const MIN_BAKED_CROWD = 8

const address = /* @__PURE__ */ new Float32Array(3)
const reportedCrowds = /* @__PURE__ */ new WeakSet<Crowd>()

/** One entity's model in a batch. */
export class BatchedDrawing implements Drawing {
  readonly #crowd: Shared<Crowd>
  /** Where its pose is in the store, while it needs one of its own. */
  #ownAt: number | undefined
  #morphWeights: readonly MorphWeight[] = []
  /** The nodes to work out, for the input that they were listed for. */
  #nodes: Int32Array | undefined
  #input: PoseInput | undefined

  constructor(
    private readonly view: View,
    private readonly batches: PosedBatches,
    private readonly index: number,
    readonly source: GltfSource,
    readonly posed: Skeleton,
  ) {
    this.#crowd = batches.join(source, posed)
  }

  setAppearance({ styleOwnerOf, isVisible, morphWeights }: Appearance): void {
    const { meshes, nodes } = this.source
    const byOwner = new Map<number, number[]>()
    for (const [place, mesh] of meshes.entries()) {
      const owner = styleOwnerOf(nodes.get(mesh)!)
      if (owner === undefined) continue
      if (!byOwner.has(owner)) byOwner.set(owner, [])
      byOwner.get(owner)!.push(place)
    }
    const groups = Array.from(byOwner, ([styleOwner, shown]) => ({ styleOwner, meshes: shown }))
    this.batches.set(this.index, this.#crowd.value, groups, isVisible)
    this.#morphWeights = morphWeights
  }

  follow(input: PoseInput, hasNewPose: boolean): void {
    if (!hasNewPose) return
    const { store } = this.#crowd.value
    if (this.#findShared(input)) {
      this.#releaseOwn()
    } else {
      this.#ownAt ??= store.acquireOwn()
      if (this.#ownAt === undefined) return this.#reportFull()
      store.palette.write(input.solve(this.#nodesFor(input)), store.own.data, this.#ownAt)
      if (this.#morphWeights.length > 0) store.palette.writeWeights(this.#morphWeights, store.own.data, this.#ownAt)
      store.own.value.needsUpdate = true
      address[0] = this.#ownAt / 4
      address[1] = 0
      address[2] = OWN_POSE
    }
    this.batches.setAddress(this.index, address)
  }

  dispose(): void {
    this.#releaseOwn()
    this.batches.leave(this.index, this.#crowd)
  }

  /** Fills `address` where the pose is one that others can share. */
  #findShared({ isAdjusted, base }: PoseInput): boolean {
    if (isAdjusted || this.#morphWeights.length > 0 || base.count > 1) return false
    const { store, size } = this.#crowd.value
    if (base.count === 0) {
      address.fill(0)
      return true
    }
    const { clip, time, weight } = base.samples[0]
    return weight === 1 && size >= MIN_BAKED_CROWD && store.findBaked(clip as SkeletonClip, time, address)
  }

  #nodesFor(input: PoseInput): Int32Array {
    const { nodes } = this.#crowd.value.store.palette
    if (input.rig.modifiers.length === 0) return nodes
    if (input !== this.#input) this.#nodes = withAncestors(this.posed, [...nodes, ...input.rig.nodes])
    this.#input = input
    return this.#nodes!
  }

  #releaseOwn(): void {
    if (this.#ownAt !== undefined) this.#crowd.value.store.releaseOwn(this.#ownAt)
    this.#ownAt = undefined
  }

  #reportFull(): void {
    const crowd = this.#crowd.value
    if (reportedCrowds.has(crowd)) return
    reportedCrowds.add(crowd)
    const { world } = this.view
    const entity = world.entities.at[this.index]
    const cause = `The poses of ${this.source.url} are over the limit of 128 MiB, so ${world.describe(entity)} stands still.`
    world.report(
      new PlaysetError('INVALID_RIG', `${cause} Give fewer of its entities blends, layers or IK.`, { entity }),
    )
  }
}
