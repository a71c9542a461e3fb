import { Transform, type Entity, type PlaysetError, type World } from '../../engine.js'
import { Collider } from '../collision/index.js'
import { colliderProps, planeOf } from './collider-props.js'
import { collisionRules } from './collision-rules.js'
import { keyOf, type EditableLayer } from './editable-layer.js'
import { LayerSolids } from './layer-solids.js'
import { chunkOf } from './loaded-map.js'
import type { PlacedMap } from './placed-map.js'
import type { SavedColliders } from './saved-map.js'
import { centerOf, type Solid } from './solids.js'
import type { MapCollision } from './tile-map.js'

/** The solids that one chunk of a layer should have colliders for. */
interface Plan {
  /** The layer's position and the chunk's key. */
  readonly id: string
  readonly source: LayerSolids
  readonly solids: readonly PlannedSolid[]
}

interface PlannedSolid {
  readonly solid: Solid
  readonly collisionLayer: string
}

/** Keeps a map's child entities with a `Collider` in step with its cells. Those whose shape stays are left alone. */
export class MapColliders {
  readonly #sources = new Map<EditableLayer, LayerSolids>()
  /** By the id of a plan: its entities, by the description of their shape. */
  #chunks = new Map<string, Map<string, Entity>>()
  /** The `collide` value that the sources were made for, as JSON. */
  collide: string | undefined
  #count = 0

  constructor(
    private readonly world: World,
    private readonly placed: PlacedMap,
  ) {}

  /** Takes up entities that a restore has put back, and makes or destroys none. */
  restore(saved: SavedColliders, collide: MapCollision): void {
    this.#chunks = new Map(saved.map(([id, made]) => [id, new Map(made)]))
    this.#count = saved.reduce((count, [, made]) => count + made.length, 0)
    if (this.collide !== JSON.stringify(collide)) this.#findSources(collide)
  }

  save(): SavedColliders {
    return Array.from(this.#chunks, ([id, made]) => [id, [...made]])
  }

  /** Makes the colliders that `collide` asks for, or none if the world has no room for them all. With `revives`, that includes those which the game has destroyed. */
  build(collide: MapCollision, { revives }: { readonly revives: boolean }): void {
    const room = this.#freeRows() + this.#count
    const plans: Plan[] = []
    let needed = 0
    if (this.collide !== JSON.stringify(collide)) this.#findSources(collide)
    for (const source of this.#sources.values()) {
      for (const chunk of source.chunks()) {
        const plan = this.#plan(source, chunk)
        needed += plan.solids.length
        // Plans that do not fit are only counted, for the error.
        if (needed <= room) plans.push(plan)
      }
    }
    if (needed > room) {
      this.clear()
      this.world.report(this.#tooMany(needed, room))
      return
    }
    const planned = new Set(plans.map(({ id }) => id))
    for (const id of this.#chunks.keys()) if (!planned.has(id)) this.#drop(id)
    // All that goes is destroyed first, to make room for what comes.
    const missing = plans.map((plan) => this.#prune(plan, revives))
    plans.forEach((plan, i) => this.#fill(plan, missing[i]))
    if (needed > 0) this.#warnIfEdgeOn()
  }

  /** Follows a cell that has changed from `before`. Throws, and changes nothing, if the world has no room. */
  update(layer: EditableLayer, x: number, y: number, before: number): void {
    const source = this.#sources.get(layer)
    if (!source?.differ(before, layer.cellAt(x, y))) return
    const plan = this.#plan(source, keyOf(chunkOf(x), chunkOf(y)))
    const more = plan.solids.length - (this.#chunks.get(plan.id)?.size ?? 0)
    if (this.world.entities.at.length + more > this.world.capacity && more > this.#freeRows()) {
      throw this.#tooMany(this.#count + more, this.#count + this.#freeRows())
    }
    this.#fill(plan, this.#prune(plan, true))
  }

  clear(): void {
    this.collide = undefined
    this.#sources.clear()
    for (const id of this.#chunks.keys()) this.#drop(id)
  }

  #findSources(collide: MapCollision): void {
    const { world, placed } = this
    const report = (error: PlaysetError): void => world.report(error)
    const rules = collisionRules(placed, collide, report)
    this.collide = JSON.stringify(collide)
    this.#sources.clear()
    for (const layer of placed.layers.filter((candidate) => rules.has(candidate))) {
      const refuse = (problem: string): void => report(placed.error('INVALID_MAP_SHAPE', problem, layer))
      this.#sources.set(layer, new LayerSolids(layer, rules.get(layer)!, refuse))
    }
  }

  #plan(source: LayerSolids, chunk: number): Plan {
    const solids = [...source.solidsIn(chunk)].flatMap(([collisionLayer, list]) =>
      list.map((solid) => ({ solid, collisionLayer })),
    )
    return { id: `${this.placed.layers.indexOf(source.layer)} ${chunk}`, source, solids }
  }

  /** Destroys what the plan does not have, and gives what is yet to be made. */
  #prune({ id, solids }: Plan, revives: boolean): Map<string, PlannedSolid> {
    const missing = new Map(solids.map((planned) => [describe(planned.solid, planned.collisionLayer), planned]))
    const made = this.#chunks.get(id)
    for (const [shape, entity] of made ?? []) {
      if ((!revives || this.world.isAlive(entity)) && missing.delete(shape)) continue
      made!.delete(shape)
      this.#count--
      this.world.destroy(entity)
    }
    return missing
  }

  #fill({ id, source: { layer } }: Plan, missing: Map<string, PlannedSolid>): void {
    if (missing.size === 0) return
    const { world, placed } = this
    const plane = planeOf(world)
    const { offset } = layer.data.combined
    const made = this.#chunks.get(id) ?? new Map<string, Entity>()
    this.#chunks.set(id, made)
    for (const [shape, { solid, collisionLayer }] of missing) {
      const { x, y } = centerOf(solid)
      const pose = { position: [x + offset.x, 0 - y - offset.y, 0], rotation: [plane.tilt, 0, 0] }
      const values = { ...colliderProps(solid, plane), layer: collisionLayer }
      made.set(shape, world.spawnChild(placed.entity, [Transform, pose], [Collider, values]))
      this.#count++
    }
  }

  #drop(id: string): void {
    const made = this.#chunks.get(id)!
    this.#chunks.delete(id)
    this.#count -= made.size
    for (const entity of made.values()) this.world.destroy(entity)
  }

  #freeRows(): number {
    return this.world.entities.at.reduce((free, entity) => (entity === 0 ? free : free - 1), this.world.capacity)
  }

  #tooMany(needed: number, room: number): PlaysetError {
    const problem = `it needs ${needed} colliders, and the world has room for ${room}. Raise the "capacity" option, or give "collide" simpler layers.`
    return this.placed.error('MAP_TOO_MANY_COLLIDERS', problem)
  }

  /** On the xz plane, the shapes of a map that was left upright have no area, and nothing else would say so. */
  #warnIfEdgeOn(): void {
    const { world, placed } = this
    if (planeOf(world).tilt === 0) return
    const matrix = world.worldMatrix(placed.entity)
    if (
      Math.abs(matrix[0] * matrix[6] - matrix[2] * matrix[4]) >
      1e-9 * (matrix[0] * matrix[0] + matrix[2] * matrix[2])
    )
      return
    console.warn(
      `Playset: the TileMap of ${world.describe(placed.entity)} stands upright, so on the xz plane nothing meets it. ` +
        'Lay it down with <Transform rotation={[-Math.PI / 2, 0, 0]} />.',
    )
  }
}

/** Identifies a collider among those of its chunk. Saves hold these strings, so they must not change. */
function describe({ shape, minX, minY, maxX, maxY, oneWay, corners = [] }: Solid, layer: string): string {
  return [shape, minX, minY, maxX, maxY, Number(oneWay), ...corners.map(({ x, y }) => `${x},${y}`), layer].join(' ')
}
