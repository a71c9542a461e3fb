import { byAge, MATRIX_SIZE, savedRows, type Entity, type SavedRows, type Vec3, type World } from '../../../engine.js'
import { NavLink } from '../nav-link.js'

/** A `NavLink`, in world space. */
export interface Link {
  readonly entity: Entity
  readonly isLadder: boolean
  readonly oneWay: boolean
  readonly start: Vec3
  readonly end: Vec3
}

/** Follows the simulated links of a world. */
export class LinkReader {
  /** Oldest first. It is another list whenever a link has changed. */
  links: readonly Link[] = []
  #byEntity = new Map<Entity, Link>()
  readonly #rows: SavedRows
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  readonly #start = { x: 0.5, y: 0.5, z: 0.5 }
  readonly #end = { x: 0.5, y: 0.5, z: 0.5 }

  constructor(private readonly world: World) {
    this.#rows = savedRows(world, NavLink)
  }

  update(): void {
    const { world } = this
    const { indices } = world.query(NavLink)
    const { type, oneWay } = world.store(NavLink).columns
    let count = 0
    let isSame = true
    for (let i = 0; i < indices.length; i++) {
      const index = indices[i]
      if (!this.#readEnds(index)) continue
      const known = this.#byEntity.get(world.entities.at[index])
      count++
      isSame &&= known?.isLadder === (type[index] === 'ladder') && known.oneWay === (oneWay[index] !== 0)
      isSame &&= isAt(known!.start, this.#start) && isAt(known!.end, this.#end)
    }
    if (isSame && count === this.links.length) return
    const links: Link[] = []
    for (const index of indices) {
      if (!this.#readEnds(index)) continue
      const ends = { start: { ...this.#start }, end: { ...this.#end } }
      links.push({
        entity: world.entities.at[index],
        isLadder: type[index] === 'ladder',
        oneWay: oneWay[index] !== 0,
        ...ends,
      })
    }
    this.links = links.sort((a, b) => byAge(a.entity, b.entity))
    this.#byEntity = new Map(links.map((link) => [link.entity, link]))
  }

  /** Gives false for a link that does not count. */
  #readEnds(index: number): boolean {
    if (!this.#rows.has(index)) return false
    const m = this.world.poses.worldMatrix(index, this.#matrix)
    const { x, y, z } = this.world.store(NavLink).columns.to
    const start = this.#start
    const end = this.#end
    start.x = m[9]
    start.y = m[10]
    start.z = m[11]
    end.x = m[9] + m[0] * x[index] + m[3] * y[index] + m[6] * z[index]
    end.y = m[10] + m[1] * x[index] + m[4] * y[index] + m[7] * z[index]
    end.z = m[11] + m[2] * x[index] + m[5] * y[index] + m[8] * z[index]
    return Number.isFinite(end.x + end.y + end.z) && !isAt(start, end)
  }
}

function isAt(a: Vec3, b: Vec3): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z
}
