import type { Shapes } from './shapes.js'

/** Where a character's shape was when it bounced off another, and the normal there. Shapes are entity indices. */
export interface Bounce {
  readonly mine: number
  readonly other: number
  readonly x: number
  readonly y: number
  readonly normalX: number
  readonly normalY: number
}

/** The bounces of this tick. A character turns back at one, so it is off the straight line that pairs are found by. */
export class Bounces {
  readonly #byShape = new Map<number, Bounce[]>()
  readonly #box = new Float64Array(4)

  constructor(private readonly shapes: Shapes) {}

  add(bounce: Bounce): void {
    this.#byShape.set(bounce.mine, [...(this.#byShape.get(bounce.mine) ?? []), bounce])
  }

  /** The first bounce of either shape off the other. */
  between(a: number, b: number): Bounce | undefined {
    return this.#byShape.size === 0 ? undefined : (this.#find(a, b) ?? this.#find(b, a))
  }

  /** Widens the loose box of each shape to where it bounced, so that those pairs are listed. Call it after all moves. */
  loosenShapes(): void {
    if (this.#byShape.size === 0) return
    const { extents } = this.shapes
    const box = this.#box
    for (const [mine, bounces] of this.#byShape) {
      const at = mine * 4
      const margin = (extents[at + 2] - extents[at]) / 100
      box[0] = Math.min(...bounces.map(({ x }) => x)) + extents[at] - margin
      box[1] = Math.min(...bounces.map(({ y }) => y)) + extents[at + 1] - margin
      box[2] = Math.max(...bounces.map(({ x }) => x)) + extents[at + 2] + margin
      box[3] = Math.max(...bounces.map(({ y }) => y)) + extents[at + 3] + margin
      this.shapes.loosen(mine, box)
    }
  }

  clear(): void {
    if (this.#byShape.size > 0) this.#byShape.clear()
  }

  #find(mine: number, other: number): Bounce | undefined {
    return this.#byShape.get(mine)?.find((bounce) => bounce.other === other)
  }
}
