import { grown } from '../../ecs/index-set.js'
import type { Shapes } from './shapes.js'

/** How many of a character's sizes round it are remembered. */
const MARGIN = 1

/** The static colliders round each character, kept from tick to tick, since searching for them costs most of a move. */
export class StaticCache {
  /** By character. */
  readonly #found: number[][] = []
  #counts: Int32Array = new Int32Array(0)
  #boxes: Float64Array = new Float64Array(0)
  /** The tree's version at each search, plus one. */
  #versions: Float64Array = new Float64Array(0)
  /** After `search`: how many of the indices that it gave count. */
  count = 0

  constructor(private readonly shapes: Shapes) {}

  /** Gives the indices of the static colliders in a box, and of some round it. `own` is the character's own box. */
  search(character: number, box: Float64Array, own: Float64Array): readonly number[] {
    if (character >= this.#found.length) this.#makeRoom(character + 1)
    const { staticTree } = this.shapes
    const found = this.#found[character]
    const boxes = this.#boxes
    const at = character * 4
    const holds = box[0] >= boxes[at] && box[1] >= boxes[at + 1] && box[2] <= boxes[at + 2] && box[3] <= boxes[at + 3]
    // What one long move found is too much to go through in every tick after it.
    const fits = boxes[at + 2] - boxes[at] + boxes[at + 3] - boxes[at + 1] < (box[2] - box[0] + box[3] - box[1]) * 8
    if (!holds || !fits || this.#versions[character] !== staticTree.version + 1) {
      const margin = Math.min(own[2] - own[0], own[3] - own[1]) * MARGIN
      for (let k = 0; k < 4; k++) boxes[at + k] = box[k] + (k < 2 ? -margin : margin)
      this.#versions[character] = staticTree.version + 1
      const count = (this.#counts[character] = staticTree.search(boxes, at))
      for (let i = 0; i < count; i++) found[i] = staticTree.found[i]
    }
    this.count = this.#counts[character]
    return found
  }

  #makeRoom(count: number): void {
    while (this.#found.length < count) this.#found.push([])
    this.#counts = grown(this.#counts, count)
    this.#versions = grown(this.#versions, count)
    this.#boxes = grown(this.#boxes, count * 4)
  }
}
