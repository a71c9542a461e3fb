import { PlaysetError, type Asset, type Entity, type World } from '../../../engine.js'
import type { GltfPoints } from '../../../formats.js'
import { MeshRenderer } from '../../meshes/index.js'
import { pointsAsset } from './skin-points.js'

interface Request {
  readonly src: string
  readonly asset: Asset<GltfPoints[]>
  /** The first tick that may use it. One that asks must not, since only in some runs is the file there already. */
  readonly from: number
}

/** Loads the vertices of the models whose ragdolls have yet to start, and reports why one cannot. */
export class RagdollModels {
  readonly #requests = new Map<Entity, Request>()
  readonly #reported = new Set<string>()
  /** The ragdolls that could not start. They are tried again, but keep no host awake. */
  readonly failed = new Set<Entity>()

  constructor(private readonly world: World) {}

  request(entity: Entity): void {
    const { world } = this
    const src = world.tryGet(entity, MeshRenderer)?.src ?? ''
    const known = this.#requests.get(entity)
    if (known?.src === src) return
    this.release(entity)
    if (src === '') return
    const asset = world.load(pointsAsset, src, { hold: true })
    this.#requests.set(entity, { src, asset, from: world.tick + Number(world.ticking) })
  }

  /** `undefined` while they load, and if that failed. */
  pointsOf(entity: Entity): GltfPoints[] | undefined {
    this.request(entity)
    const request = this.#requests.get(entity)
    if (request && this.world.tick < request.from) return undefined
    if (!request?.asset.value) this.failed.add(entity)
    return request?.asset.value
  }

  release(entity: Entity): void {
    this.#requests.get(entity)?.asset.release()
    this.#requests.delete(entity)
    this.failed.delete(entity)
  }

  /** Follows a restore, which leaves these ragdolls waiting to start. */
  restore(waiting: readonly Entity[]): void {
    const before = [...this.#requests.values()]
    this.#requests.clear()
    this.failed.clear()
    for (const entity of waiting) this.request(entity)
    for (const { asset } of before) asset.release()
  }

  /** `problem` completes "The Ragdoll of entity 7 ...". A crowd with the same one gets one error. */
  report(entity: Entity, problem: string): void {
    const { world } = this
    this.failed.add(entity)
    if (this.#reported.has(problem)) return
    this.#reported.add(problem)
    world.report(new PlaysetError('INVALID_RIG', `The Ragdoll of ${world.describe(entity)} ${problem}`, { entity }))
  }
}
