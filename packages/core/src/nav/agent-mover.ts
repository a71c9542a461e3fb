import type { WorldPhysics } from '../collision/physics.js'
import type { Store } from '../ecs/store.js'
import type { Slot } from '../ecs/table.js'
import { MATRIX_SIZE } from '../scene/matrix.js'
import { sineAndCosine } from '../scene/sine-cosine.js'
import { ONLY_POSITION } from '../scene/transform.js'
import type { AgentColumns } from './agent-reader.js'
import { slide } from './slide.js'
import { ARRIVED, HAS_BODY, JOSTLED, REACHABLE, ROUNDS_CORNER, type Walkers } from './walkers.js'
import { Segment } from './walls.js'

/** The share of a knock-back that is spent per second. */
const KNOCKBACK_FADE = 8
/** In radians. Any nearer, and it faces its way. */
const FACING = 1e-3

/** Takes the steps that were planned, and writes what came of them to the components. */
export class AgentMover {
  /** Whether anything was written since it was last cleared. */
  hasWritten = false
  /** The length of a tick. */
  dt = 0.5
  readonly #way = new Segment()
  readonly #position: readonly Float64Array[]
  readonly #rotation: Slot
  readonly #angles = new Float64Array(2)
  readonly #matrix = new Float64Array(MATRIX_SIZE)

  constructor(
    private readonly physics: WorldPhysics,
    private readonly store: Store,
    private readonly columns: AgentColumns,
    private readonly up: 1 | 2,
  ) {
    const { table } = physics.world.registry.base
    this.#position = table.numbers('position')
    this.#rotation = table.slotNamed.get('rotation')!
  }

  move(walkers: Walkers, row: number, index: number): void {
    const { columns, dt, up } = this
    const { characters, world } = this.physics
    const traits = walkers.traits[row]
    const way = this.#way
    const knockX = columns.knockback.x
    const knockY = up === 1 ? columns.knockback.y : columns.knockback.z
    const terrain = walkers.terrains[row]
    const isKnocked = terrain !== undefined && (knockX[index] !== 0 || knockY[index] !== 0)
    let x = 0
    let y = 0
    if (terrain) {
      const isAtCorner = (traits & (ROUNDS_CORNER | JOSTLED)) === ROUNDS_CORNER
      way.x = isAtCorner ? walkers.cornerX[row] : walkers.x[row]
      way.y = isAtCorner ? walkers.cornerY[row] : walkers.y[row]
      way.toX = walkers.x[row] + walkers.stepX[row] + knockX[index] * dt
      way.toY = walkers.y[row] + walkers.stepY[row] + knockY[index] * dt
      if (walkers.clearings.hold(row, terrain.walls, way)) {
        way.x = way.toX
        way.y = way.toY
      } else if (way.toX !== way.x || way.toY !== way.y) {
        slide(terrain.walls, way)
      }
      x = way.x - walkers.x[row] + walkers.escapeX[row]
      y = way.y - walkers.y[row] + walkers.escapeY[row]
    }
    if (isKnocked) {
      const isSpent = Math.abs(knockX[index]) + Math.abs(knockY[index]) < walkers.radius[row] / 16
      const left = isSpent ? 0 : Math.max(0, 1 - KNOCKBACK_FADE * dt)
      knockX[index] = knockX[index] * left || 0
      knockY[index] = knockY[index] * left || 0
    }

    if (traits & HAS_BODY) {
      const { velocity } = characters.columns
      velocity.x[index] = x / dt
      ;(up === 1 ? velocity.y : velocity.z)[index] = y / dt
      characters.store.changes.mark(index)
    } else if (world.hierarchy.parent(index) >= 0) {
      characters.translate(index, x, up === 1 ? y : 0, up === 1 ? 0 : y)
    } else if (x !== 0 || y !== 0) {
      this.#position[0][index] = way.x
      this.#position[up][index] = way.y
      world.registry.base.changes.mark(index, ONLY_POSITION)
    }
    if (columns.turnSpeed[index] > 0 && walkers.stride[row] > 0) this.#turn(walkers, row, index)

    const velocityY = up === 1 ? columns.velocity.y : columns.velocity.z
    const arrived = traits & ARRIVED ? 1 : 0
    const reachable = traits & REACHABLE ? 1 : 0
    const wasStill = columns.velocity.x[index] === 0 && velocityY[index] === 0 && !isKnocked
    const isAsItWas = columns.arrived[index] === arrived && columns.reachable[index] === reachable
    if (x === 0 && y === 0 && wasStill && isAsItWas && columns.remainingDistance[index] === walkers.distance[row])
      return
    columns.velocity.x[index] = x / dt + 0
    velocityY[index] = y / dt + 0
    columns.arrived[index] = arrived
    columns.reachable[index] = reachable
    columns.remainingDistance[index] = walkers.distance[row]
    this.store.changes.mark(index)
    this.hasWritten = true
  }

  /** Turns +Z to its heading on the `xz` plane, and +X on the `xy` plane. */
  #turn(walkers: Walkers, row: number, index: number): void {
    const { up } = this
    const { hierarchy, poses, registry } = this.physics.world
    let x = walkers.headingX[row]
    let y = walkers.headingY[row]
    if (hierarchy.parent(index) >= 0) {
      const m = poses.worldMatrix(hierarchy.parent(index), this.#matrix)
      const localX = x * m[up * 4] - y * m[up * 3]
      const localY = y * m[0] - x * m[up]
      const scale = Math.sign(m[0] * m[up * 4] - m[up] * m[up * 3]) / Math.sqrt(localX * localX + localY * localY)
      x = localX * scale
      y = localY * scale
    }
    const rotation = this.#rotation
    const columns = rotation.columns as readonly Float64Array[]
    const angle = columns[3 - up]
    const angles = this.#angles
    rotation.refresh!(index)
    // A turn about Y of more than a quarter comes out of a quaternion as half turns about X and Z.
    const isFlipped = up === 2 && Math.abs(columns[0][index]) > 3 && Math.abs(columns[2][index]) > 3
    const from = (angles[0] = isFlipped ? Math.PI - angle[index] : angle[index])
    sineAndCosine(angles, 0)
    const sine = up === 1 ? y * angles[1] - x * angles[0] : x * angles[1] - y * angles[0]
    const cosine = up === 1 ? x * angles[1] + y * angles[0] : y * angles[1] + x * angles[0]
    // The sine stands in for a small angle, and the next ticks make up the difference.
    const wanted = cosine < 0 ? (sine < 0 ? -2 : 2) : sine
    if (!(Math.abs(wanted) > FACING)) return
    const most = this.columns.turnSpeed[index] * this.dt
    const to = from + Math.max(-most, Math.min(most, wanted))
    angle[index] = Math.abs(to) > Math.PI ? to - Math.sign(to) * Math.PI * 2 : to
    if (isFlipped) columns[0][index] = columns[2][index] = 0
    const { table, changes } = registry.base
    table.lastWritten![index] = table.slots.indexOf(rotation) + 1
    if (table.refreshesEagerly) table.settle(rotation, index)
    changes.mark(index, rotation.bit)
    this.hasWritten = true
  }
}
