import { Vector3 } from 'three'
import {
  grown,
  IndexSet,
  Lod,
  MeshRenderer,
  PlaysetError,
  SharedCache,
  type Changes,
  type ComponentStore,
  type Shared,
} from '#core'
import type { Drawer, View } from '../../engine.js'
import { DistanceWatch } from './distance-watch.js'
import { drawnModelsOf, type DrawnModels } from './drawn-models.js'
import { LodLevels } from './lod-levels.js'
import { createMeshDrawer, type MeshDrawer } from './mesh-drawer.js'

/** A level, or being out of sight, holds until the distance has fallen to this share of the one at which it began. */
const HAND_BACK = 0.95

/** Chooses the level of each entity with a `Lod`, and hides those that are too far away. */
export class LodDrawer implements Drawer {
  /** After the camera has its place, and before anything is drawn. */
  readonly order = -1.5
  /** Set in the frame in which a level has loaded, as it shows only in the next. */
  isBusy = false
  readonly #lods: ComponentStore<typeof Lod.schema>
  readonly #lodChanges: Changes
  readonly #meshChanges: Changes
  readonly #meshes: MeshDrawer
  readonly #models: DrawnModels
  readonly #shared = new SharedCache<LodLevels>()
  readonly #loading = new Set<LodLevels>()
  /** The JSON of each list of levels. Most entities share their list with many others. */
  readonly #texts = new WeakMap<object, string>()
  // By entity index.
  readonly #levelsOf: (Shared<LodLevels> | undefined)[] = []
  #level: Uint8Array = new Uint8Array(0)
  #isTooFar: Uint8Array = new Uint8Array(0)
  readonly #due: IndexSet
  /** The entities whose piece of a model has loaded, and so has another key. */
  readonly #rekeyed: IndexSet
  readonly #watch = new DistanceWatch()
  readonly #reported = new Set<string>()
  readonly #eye = new Vector3()

  constructor(private readonly view: View) {
    const { world } = view
    this.#lods = world.store(Lod)
    this.#lodChanges = world.changes(Lod)
    this.#meshChanges = world.changes(MeshRenderer)
    this.#meshes = view.drawer(createMeshDrawer, MeshRenderer.name)
    this.#models = drawnModelsOf(view)
    this.#due = new IndexSet(world.capacity)
    this.#rekeyed = new IndexSet(world.capacity)
    this.#models.onNewKey = (index) => this.#rekeyed.add(index)
  }

  draw(): void {
    const { camera, poses } = this.view
    const due = this.#due
    this.#takeChanges(this.#lodChanges.take())
    this.#takeChanges(this.#meshChanges.take())
    this.#takeChanges(this.#rekeyed)
    this.#rekeyed.clear()
    const levelsOf = this.#levelsOf
    for (let i = 0, { items, size } = poses.changed; i < size; i++) {
      if (items[i] < levelsOf.length && levelsOf[items[i]]) due.add(items[i])
    }
    camera.updateWorldMatrix(true, false)
    this.#watch.moveEye(this.#eye.setFromMatrixPosition(camera.matrixWorld), due)
    if (due.size === 0) return
    for (let i = 0; i < due.size; i++) this.#choose(due.items[i])
    due.clear()
    poses.update()
  }

  finish(): void {
    this.isBusy = this.#rekeyed.size > 0
    if (this.#loading.size === 0) return
    for (const levels of this.#loading) {
      if (levels.takeLoaded()) this.isBusy = true
      if (!levels.isLoading) this.#loading.delete(levels)
    }
    for (let index = 0; this.isBusy && index < this.#levelsOf.length; index++)
      if (this.#levelsOf[index]) this.#due.add(index)
  }

  dispose(): void {
    this.#lodChanges.dispose()
    this.#meshChanges.dispose()
    this.#shared.dispose()
  }

  #takeChanges({ items, size }: IndexSet): void {
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const before = this.#levelsOf[index]
      if (!before && !this.#lods.has(index)) continue
      while (this.#levelsOf.length < index) this.#levelsOf.push(undefined)
      this.#level = grown(this.#level, index + 1)
      this.#isTooFar = grown(this.#isTooFar, index + 1)
      this.#levelsOf[index] = this.#lods.has(index) ? this.#acquireLevels(index) : undefined
      if (this.#levelsOf[index]?.value !== before?.value) this.#level[index] = 0
      before?.release()
      this.#due.add(index)
      if (this.#lods.has(index)) this.#check(index)
    }
  }

  /** Reports the first mistake of each kind that a field cannot refuse by itself. */
  #check(index: number): void {
    const { world } = this.view
    const { levels, maxDistance } = this.#lods.columns
    let problem: string | undefined
    if (!(maxDistance[index] >= 0))
      problem = 'a maxDistance that is negative or not a number. Give 0 or more, or leave it out'
    else if (levels[index].length > 0 && !this.#models.ownKeyAt(index)) {
      problem = 'levels, but the entity has no MeshRenderer. Put the levels on the entity that has the model'
    }
    if (problem === undefined || this.#reported.has(problem)) return
    this.#reported.add(problem)
    const entity = world.entities.at[index]
    world.report(new PlaysetError('INVALID_VALUE', `The Lod of ${world.describe(entity)} has ${problem}.`, { entity }))
  }

  #acquireLevels(index: number): Shared<LodLevels> {
    const levels = this.#lods.columns.levels[index]
    if (!this.#texts.has(levels)) this.#texts.set(levels, JSON.stringify(levels))
    const key = `${this.#texts.get(levels)} ${this.#models.ownNameAt(index)}`
    const shared = this.#shared.acquire(
      key,
      () => new LodLevels(this.#meshes, this.#models, this.#models.ownKeyAt(index), levels),
    )
    if (shared.value.isLoading) this.#loading.add(shared.value)
    return shared
  }

  #choose(index: number): void {
    const { poses } = this.view
    const levels = this.#levelsOf[index]?.value
    if (!levels) {
      this.#isTooFar[index] = 0
      this.#watch.forget(index)
      this.#models.setStandIn(index, undefined)
      poses.setCulled(index, false)
      return
    }
    const { positions } = poses.ticks
    const x = positions[index * 3] - this.#eye.x
    const y = positions[index * 3 + 1] - this.#eye.y
    const z = positions[index * 3 + 2] - this.#eye.z
    const distance = Math.sqrt(x * x + y * y + z * z)

    const { distances } = levels
    let level = this.#level[index]
    while (distance < distances[level] * HAND_BACK) level--
    while (level + 1 < distances.length && distance >= distances[level + 1]) level++
    const given = this.#lods.columns.maxDistance[index]
    const maxDistance = given >= 0 ? given : Infinity
    const isTooFar = distance > maxDistance * (this.#isTooFar[index] === 0 ? 1 : HAND_BACK)
    this.#level[index] = level
    this.#isTooFar[index] = Number(isTooFar)
    this.#models.setStandIn(index, levels.standInAt(level))
    poses.setCulled(index, isTooFar)

    const next = level + 1 < distances.length ? distances[level + 1] : Infinity
    const outwards = isTooFar ? Infinity : Math.min(next, maxDistance) - distance
    const inwards = distance - HAND_BACK * (isTooFar ? maxDistance : distances[level])
    this.#watch.watch(index, Math.min(outwards, inwards))
  }
}
