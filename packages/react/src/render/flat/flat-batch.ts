import { Box3, Vector3, type IUniform, type Material } from 'three'
import { ONLY_POSITION, type Entity } from '#core'
import { InstanceBuffer } from '../instancing/instance-buffer.js'
import type { PickRay } from '../picking/pick-ray.js'
import type { View } from '../view/view.js'
import { FlatMaterial } from './flat-material.js'
import { FlatPose, type Billboard } from './flat-pose.js'
import { FlatQueue, type ExtentSpace, type FlatRun } from './flat-queue.js'
import { POSE_SHADING, PoseTexture } from './pose-texture.js'
import { QuadRun } from './quad-run.js'

/** What the quads of a `FlatBatch` hold. */
export interface FlatBatchOptions {
  /** The shader attributes of each quad, with the number of floats in each, from 1 to 4. They are stored in this order. */
  readonly attributes: Readonly<Record<string, number>>
  /** As for a `FlatQueue`. */
  readonly order?: number
  /** Whether the quads and boxes are in world space, as a trail's are. The entity's pose then gives only the depth. */
  readonly isInWorldSpace?: boolean
}

/** What one entity draws in a `FlatBatch`. */
export interface FlatItem {
  /** From the batch's `createMaterial`. Neighbours in the order share a draw call if they share this. */
  material: Material
  /** As on a `Sprite`. */
  sortY: boolean
  billboard: Billboard
  /** Round all its quads, in the entity's own space. */
  readonly box: Box3
  /** The attributes of its quads, one quad after another. They are painted in this order. */
  readonly floats: Float32Array
  readonly quadCount: number
}

interface Item extends FlatItem {
  floats: Float32Array
  quadCount: number
  /** Its row in the `PoseTexture`. */
  readonly row: number
  /** Its first quad in the buffers, or -1 if they do not hold it as it is. */
  start: number
  /** The material that the runs were last cut for. */
  drawnMaterial: Material | undefined
}

/**
 * Draws any number of quads for each entity, in the order that all flat things share and in as few draw calls as that
 * allows. It follows poses, blends them between ticks, turns billboards, and leaves out what is hidden. A drawer calls
 * `set` and `delete` and then `update` in its `draw`, and `finish` in its own. Indices are entity indices.
 */
export class FlatBatch {
  readonly #queue: FlatQueue
  readonly #items: (Item | undefined)[] = []
  /** The entities that were `set` since the last `update`. */
  readonly #written: number[] = []
  readonly #poses = new PoseTexture()
  readonly #lag: IUniform<number> = { value: 0 }
  readonly #quads: InstanceBuffer
  readonly #rows = new InstanceBuffer(1, 0)
  readonly #runs: QuadRun[] = []
  #runCount = 0
  #mustArrange = false

  constructor(
    private readonly view: View,
    private readonly options: FlatBatchOptions,
  ) {
    const size = Object.values(options.attributes).reduce((sum, floats) => sum + floats, 0)
    this.#quads = new InstanceBuffer(size, 0)
    this.#queue = new FlatQueue(view, { order: options.order, extentOf: (index, box) => this.#extentOf(index, box) })
  }

  /**
   * Makes a material for its items, which is yours to dispose of. In the vertex shader, `position.xy` is the quad's
   * corner, from (0, 0) to (1, 1), and `flatModelView()` gives the `mat4` from the entity's space to the camera's.
   * `flatLag` is `view.poses.lag`.
   */
  createMaterial(vertexShader: string, fragmentShader: string, uniforms: Record<string, IUniform> = {}): FlatMaterial {
    const all = { ...uniforms, flatPoses: this.#poses.uniform, flatLag: this.#lag }
    return new FlatMaterial(POSE_SHADING + vertexShader, fragmentShader, all)
  }

  /** Gives an entity's item, with room for `quadCount` quads, to fill in before `update`. It keeps what it held. */
  set(index: number, quadCount: number, material: Material): FlatItem {
    while (this.#items.length <= index) this.#items.push(undefined)
    const item = this.#items[index] ?? this.#createItem(material)
    const length = quadCount * this.#quads.itemSize
    if (length > item.floats.length) {
      const floats = new Float32Array(Math.max(length, item.floats.length * 2))
      floats.set(item.floats)
      item.floats = floats
    }
    if (quadCount !== item.quadCount) item.start = -1
    item.quadCount = quadCount
    item.material = material
    this.#items[index] = item
    this.#written.push(index)
    return item
  }

  /** Stops drawing an entity, if it was drawn. */
  delete(index: number): void {
    const item = this.#items[index]
    if (!item) return
    this.#poses.releaseRow(item.row)
    this.#queue.delete(index)
    this.#items[index] = undefined
  }

  /** Call it in each `draw`, after any `set`. */
  update(): void {
    const { changed, ticks } = this.view.poses
    const items = this.#items
    for (let i = 0; i < changed.size; i++) {
      const index = changed.items[i]
      const item = index < items.length ? items[index] : undefined
      if (!item) continue
      if (changed.flags[index] === ONLY_POSITION) this.#poses.writePosition(item.row, index, ticks)
      else this.#place(index, item)
    }
    this.#queue.followPoses()
    for (let i = 0; i < this.#written.length; i++) {
      const item = items[this.#written[i]]
      if (!item) continue
      this.#place(this.#written[i], item)
      if (item.start >= 0) this.#copy(item)
      if (item.start < 0 || item.material !== item.drawnMaterial) this.#mustArrange = true
    }
    this.#written.length = 0
  }

  /** Call it in the drawer's `finish`. */
  finish(): void {
    if (this.#queue.takeChange() || this.#mustArrange) this.#arrange()
    this.#mustArrange = false
    this.#lag.value = this.view.poses.lag
    this.#poses.flush()
    this.#quads.flush()
    this.#rows.flush()
  }

  /**
   * For a drawer's `pick`. The ray hits an entity where it meets the item's box on the entity's XY plane, unless `hits`
   * says otherwise. That is given the place in the entity's space, and returns whether anything is drawn there.
   */
  pick(ray: PickRay, hits?: (index: number, point: Vector3) => boolean): void {
    const point = new Vector3()
    this.pickEach(ray, (index, pose, { box: { min, max } }) => {
      const distance = pose.intersect(ray.ray, point)
      const isInBox = point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y
      return isInBox && (hits?.(index, point) ?? true) ? distance : NaN
    })
  }

  /** Like `pick`, for items that need not lie in one plane. `distanceTo` says where the ray meets one, or gives NaN. */
  pickEach(ray: PickRay, distanceTo: (index: number, pose: FlatPose, item: FlatItem) => number): void {
    if (ray.isSolidOnly) return
    const { poses, world } = this.view
    const { sorted, count } = this.#queue
    const pose = new FlatPose()
    for (let place = count - 1; place >= 0; place--) {
      const index = sorted[place]
      const item = this.#items[index]
      if (!item?.quadCount) continue
      const distance = distanceTo(index, pose.read(poses, index, item.billboard, ray.camera), item)
      ray.hitOverlay(distance, world.entities.at[index], this.#queue.rankOf(index))
    }
  }

  /** For a drawer's `bounds`. */
  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    const { poses, world, camera } = this.view
    const { sorted, count } = this.#queue
    const pose = new FlatPose()
    const own = new Box3()
    for (let place = 0; place < count; place++) {
      const index = sorted[place]
      const item = this.#items[index]
      if (!item?.quadCount || !includes(world.entities.at[index])) continue
      own.copy(item.box)
      box.union(this.options.isInWorldSpace ? own : pose.read(poses, index, item.billboard, camera).boxToWorld(own))
    }
  }

  dispose(): void {
    this.#queue.dispose()
    this.#poses.dispose()
    for (const run of this.#runs.splice(0)) run.free()
  }

  #createItem(material: Material): Item {
    const row = this.#poses.acquireRow()
    const floats = new Float32Array(0)
    const look = { material, sortY: false, billboard: false, box: new Box3() }
    return { ...look, floats, quadCount: 0, row, start: -1, drawnMaterial: undefined }
  }

  #extentOf(index: number, box: Box3): ExtentSpace {
    const { billboard, box: own } = this.#items[index]!
    box.copy(own)
    if (this.options.isInWorldSpace) return 'world'
    if (!billboard) return 'local'
    return billboard === 'upright' ? 'upright' : 'billboard'
  }

  #place(index: number, item: Item): void {
    const { poses } = this.view
    if (poses.isHidden(index) || item.quadCount === 0) {
      this.#queue.delete(index)
      item.start = -1
      return
    }
    this.#queue.set(index, item.sortY)
    this.#poses.write(item.row, index, poses.ticks, item.billboard)
  }

  #copy({ floats, quadCount, start, row }: Item): void {
    const { array, itemSize } = this.#quads
    const rows = this.#rows.array
    for (let from = 0, to = start * itemSize; from < quadCount * itemSize; from++, to++) array[to] = floats[from]
    for (let quad = start; quad < start + quadCount; quad++) rows[quad] = row
    this.#quads.noteWrittenRange(start, start + quadCount)
    this.#rows.noteWrittenRange(start, start + quadCount)
  }

  /** Lays the items out in the queue's order, and cuts its runs further where the material changes. */
  #arrange(): void {
    const { sorted, count, runs } = this.#queue
    const items = this.#items
    let total = 0
    for (let place = 0; place < count; place++) total += items[sorted[place]]!.quadCount
    if (total > this.#rows.array.length) this.#grow(Math.max(256, total * 2))
    this.#runCount = 0
    let next = 0
    for (const run of runs) {
      let start = next
      let { material } = items[sorted[run.start]]!
      for (let place = run.start; place < run.end; place++) {
        const item = items[sorted[place]]!
        if (item.material !== material) {
          this.#showRun(run, start, next, material)
          start = next
          material = item.material
        }
        item.drawnMaterial = material
        if (item.start !== next) {
          item.start = next
          this.#copy(item)
        }
        next += item.quadCount
      }
      this.#showRun(run, start, next, material)
    }
    for (let i = this.#runCount; i < this.#runs.length; i++) this.#runs[i].visible = false
  }

  #showRun({ depth, renderOrder }: FlatRun, start: number, end: number, material: Material): void {
    const position = this.#runCount++
    if (position === this.#runs.length) {
      this.#runs.push(new QuadRun(this.#quads, this.#rows, this.options.attributes, material))
      this.view.root.add(this.#runs[position])
    }
    const run = this.#runs[position]
    run.setDepth(depth)
    run.mesh.renderOrder = renderOrder + position
    run.mesh.material = material
    run.show(start, end)
  }

  #grow(capacity: number): void {
    for (const run of this.#runs.splice(0)) run.free()
    this.#quads.grow(capacity)
    this.#rows.grow(capacity)
  }
}
