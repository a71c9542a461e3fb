import { cos, hypot, MATRIX_SIZE, sin } from '../../engine.js'
import type { ColliderValues } from './shared/collider-schema.js'
import { is2D, type DrawLine } from './shared/space.js'

/** Draws the outline of a collider under a matrix, as lines. */
export class ShapeOutliner {
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  readonly #lastPoint = new Float64Array(3)
  readonly #cos: number[]
  readonly #sin: number[]
  #draw!: DrawLine

  constructor(
    private readonly sides: number,
    private readonly upAxis: number,
  ) {
    const angles = Array.from({ length: sides + 1 }, (_, i) => (i / sides) * Math.PI * 2)
    this.#cos = angles.map(cos)
    this.#sin = angles.map(sin)
  }

  outline(values: Readonly<ColliderValues>, matrix: Float64Array, draw: DrawLine): void {
    const { shape, size, radius, height, points } = values
    this.#draw = draw
    this.#place(values, matrix)
    if (shape === 'circle') {
      for (let i = 0; i <= this.sides; i++) this.#lineTo(i, this.#cos[i] * radius, this.#sin[i] * radius, 0)
    } else if (shape === 'polygon') {
      for (let i = 0; i <= points.length; i++) {
        const point = points[i % points.length]
        if ('x' in point) this.#lineTo(i, point.x, point.y, 0)
        else this.#lineTo(i, point[0], point[1], 0)
      }
    } else if (shape === 'rect') {
      this.#rectangle(size.x / 2, size.y / 2, 0)
    } else if (shape === 'box') {
      this.#box(size.x / 2, size.y / 2, size.z / 2)
    } else if (shape === 'sphere' || shape === 'capsule') {
      // Spheres and capsules stay round, and take the greatest scale across them.
      const [x, y, z] = this.#takeScale()
      const across = radius * Math.max(x, z, shape === 'sphere' ? y : 0)
      this.#capsule(across, shape === 'sphere' ? 0 : Math.max(0, (height * y) / 2 - across))
    }
  }

  #place({ shape, offset }: Readonly<ColliderValues>, matrix: Float64Array): void {
    const m = this.#matrix
    m.set(matrix)
    if (is2D(shape)) {
      // A 2D shape lies flat on the collision plane, however its entity is tilted.
      const across = 3 - this.upAxis
      m.copyWithin(3, this.upAxis * 3, this.upAxis * 3 + 3)
      m[across] = m[3 + across] = m[6] = m[7] = m[8] = 0
    }
    for (let i = 0; i < 3; i++) m[9 + i] += m[i] * offset.x + m[3 + i] * offset.y + m[6 + i] * offset.z
  }

  /** Leaves the matrix unscaled, and gives the scale that it had. */
  #takeScale(): number[] {
    const m = this.#matrix
    return [0, 3, 6].map((at) => {
      const length = hypot(m[at], m[at + 1], m[at + 2])
      for (let i = at; i < at + 3; i++) m[i] /= length || 1
      return length
    })
  }

  #rectangle(x: number, y: number, z: number): void {
    for (let i = 0; i <= 4; i++) this.#lineTo(i, (i + 1) & 2 ? x : -x, i & 2 ? y : -y, z)
  }

  #box(x: number, y: number, z: number): void {
    this.#rectangle(x, y, -z)
    this.#rectangle(x, y, z)
    for (let i = 0; i < 8; i++) this.#lineTo(i & 1, i & 2 ? x : -x, i & 4 ? y : -y, i & 1 ? z : -z)
  }

  /** `reach` is from the middle to the centre of each cap. */
  #capsule(radius: number, reach: number): void {
    const { sides } = this
    const cos = this.#cos
    const sin = this.#sin
    for (const y of reach > 0 ? [-reach, reach] : [0]) {
      for (let i = 0; i <= sides; i++) this.#lineTo(i, cos[i] * radius, y, sin[i] * radius)
    }
    for (const x of [0, 1]) {
      for (let i = 0; i <= sides + 2; i++) {
        const isTop = i <= sides / 2 || i === sides + 2
        const k = i <= sides / 2 ? i : (i - 1) % (sides + 1)
        this.#lineTo(i, cos[k] * radius * x, sin[k] * radius + (isTop ? reach : -reach), cos[k] * radius * (1 - x))
      }
    }
  }

  /** Draws a line from the last point to a point of the shape. A `step` of 0 starts a new line, and draws nothing. */
  #lineTo(step: number, x: number, y: number, z: number): void {
    const m = this.#matrix
    const last = this.#lastPoint
    const toX = m[0] * x + m[3] * y + m[6] * z + m[9]
    const toY = m[1] * x + m[4] * y + m[7] * z + m[10]
    const toZ = m[2] * x + m[5] * y + m[8] * z + m[11]
    if (step > 0) this.#draw(last[0], last[1], last[2], toX, toY, toZ)
    last[0] = toX
    last[1] = toY
    last[2] = toZ
  }
}
