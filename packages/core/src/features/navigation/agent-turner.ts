import { MATRIX_SIZE, sineAndCosine, Transform, type Vec3, type World } from '../../engine.js'
import type { AgentTable } from './agent-table.js'

/** In radians. An agent that is within this of its heading is not turned. */
const MIN_TURN = 1e-3

/** What turning needs to know of the agents. */
export type Headings = Pick<AgentTable, 'count' | 'dt' | 'maxStep' | 'headingX' | 'headingY'>

/** Turns agents to their headings: +Z on the `xz` plane, and +X on the `xy` plane. */
export class AgentTurner {
  readonly #rotation: Readonly<Record<keyof Vec3, Float64Array>>
  readonly #angles = new Float64Array(2)
  readonly #matrix = new Float64Array(MATRIX_SIZE)

  constructor(
    private readonly world: World,
    private readonly turnSpeed: Float64Array,
    private readonly up: 1 | 2,
  ) {
    this.#rotation = world.store(Transform).columns.rotation
  }

  /** Says whether any turned. */
  turnAll(agents: Headings, indices: ArrayLike<number>): boolean {
    const { up, turnSpeed } = this
    const { hierarchy, poses } = this.world
    const { count, dt, maxStep, headingX, headingY } = agents
    const { x: aboutX, y: aboutY, z: aboutZ } = this.#rotation
    const angle = up === 1 ? aboutZ : aboutY
    const angles = this.#angles
    let hasTurned = false
    for (let row = 0; row < count; row++) {
      const index = indices[row]
      if (!(turnSpeed[index] > 0 && maxStep[row] > 0)) continue
      if (hierarchy.parent(index) >= 0) this.#makeHeadingLocal(agents, row, hierarchy.parent(index))
      const x = headingX[row]
      const y = headingY[row]
      poses.refreshRotation(index)
      // A turn about Y of more than a quarter comes out of a quaternion as half turns about X and Z.
      const isFlipped = up === 2 && Math.abs(aboutX[index]) > 3 && Math.abs(aboutZ[index]) > 3
      const from = isFlipped ? Math.PI - angle[index] : angle[index]
      angles[0] = from
      sineAndCosine(angles, 0)
      const sine = up === 1 ? y * angles[1] - x * angles[0] : x * angles[1] - y * angles[0]
      const cosine = up === 1 ? x * angles[1] + y * angles[0] : y * angles[1] + x * angles[0]
      // The sine stands in for a small angle, and the next ticks make up the difference.
      const wanted = cosine < 0 ? (sine < 0 ? -2 : 2) : sine
      if (!(Math.abs(wanted) > MIN_TURN)) continue
      const most = turnSpeed[index] * dt
      const to = from + (Math.abs(wanted) <= most ? wanted : Math.sign(wanted) * most)
      angle[index] = Math.abs(to) > Math.PI ? to - Math.sign(to) * Math.PI * 2 : to
      if (isFlipped) aboutX[index] = aboutZ[index] = 0
      poses.markRotationChanged(index)
      hasTurned = true
    }
    return hasTurned
  }

  #makeHeadingLocal({ headingX, headingY }: Headings, row: number, parent: number): void {
    const { up } = this
    const m = this.world.poses.worldMatrix(parent, this.#matrix)
    const x = headingX[row] * m[up * 4] - headingY[row] * m[up * 3]
    const y = headingY[row] * m[0] - headingX[row] * m[up]
    const scale = Math.sign(m[0] * m[up * 4] - m[up] * m[up * 3]) / Math.sqrt(x * x + y * y)
    headingX[row] = x * scale
    headingY[row] = y * scale
  }
}
