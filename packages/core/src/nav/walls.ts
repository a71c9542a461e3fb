import type { Outline } from './outline.js'

/** A straight way. It is passed whole because a call would box its numbers. */
export class Segment {
  x = 0.5
  y = 0.5
  toX = 0.5
  toY = 0.5
  /** After a clip: the shares of the way at which it enters and leaves the wall. */
  enter = 0.5
  leave = 0.5
  /** Where in `Walls.faces` the face is that it enters by; -1 where it starts inside. */
  face = -1

  set(x: number, y: number, toX: number, toY: number): this {
    this.x = x
    this.y = y
    this.toX = toX
    this.toY = toY
    return this
  }
}

/** Outlines in a tree of boxes, laid out flat: most of an agent's tick is spent in here. */
export class Walls {
  /** The faces of all outlines. */
  readonly faces: Float64Array
  /** By tree node, the root first: the centre of its box, then half its extent. */
  readonly boxes: Float64Array
  /** The walls that the last `search` found. */
  readonly found: Int32Array
  readonly #firstFace: Int32Array
  /** By tree node: the node after its subtree, then its wall, or -1 for a branch. */
  readonly #links: Int32Array

  constructor(
    readonly outlines: readonly Outline[],
    readonly skin: number,
  ) {
    const count = outlines.length
    this.#firstFace = new Int32Array(count + 1)
    outlines.forEach(({ faces }, i) => (this.#firstFace[i + 1] = this.#firstFace[i] + faces.length))
    this.faces = new Float64Array(this.#firstFace[count])
    outlines.forEach(({ faces }, i) => this.faces.set(faces, this.#firstFace[i]))
    this.found = new Int32Array(count)
    this.boxes = new Float64Array(Math.max(0, count * 2 - 1) * 4)
    this.#links = new Int32Array(this.boxes.length / 2)
    if (count > 0) this.#build([...outlines.keys()], 0)
  }

  /** Any wall that is in the way, or -1. With `all`, it fills `found` and gives how many are. */
  search(way: Segment, all: boolean): number {
    const { boxes } = this
    const links = this.#links
    const halfX = (way.toX - way.x) / 2
    const halfY = (way.toY - way.y) / 2
    const x = way.x + halfX
    const y = way.y + halfY
    const reachX = Math.abs(halfX)
    const reachY = Math.abs(halfY)
    let count = 0
    for (let at = 0; at < links.length;) {
      const dx = boxes[at * 2] - x
      const dy = boxes[at * 2 + 1] - y
      const width = boxes[at * 2 + 2]
      const height = boxes[at * 2 + 3]
      const misses =
        +(Math.abs(dx) > width + reachX) |
        +(Math.abs(dy) > height + reachY) |
        +(Math.abs(dx * halfY - dy * halfX) > width * reachY + height * reachX)
      if (misses) {
        at = links[at]
        continue
      }
      const wall = links[at + 1]
      at += 2
      if (wall < 0 || !this.clip(way, wall)) continue
      if (!all) return wall
      this.found[count++] = wall
    }
    return all ? count : -1
  }

  isClear(way: Segment): boolean {
    return this.search(way, false) < 0
  }

  /** Fills `found` with the walls whose boxes touch the box from one end of `diagonal` to the other. */
  within({ x, y, toX, toY }: Segment): number {
    const { boxes } = this
    const links = this.#links
    let count = 0
    for (let at = 0; at < links.length;) {
      const k = at * 2
      const touchesX = boxes[k] + boxes[k + 2] >= x && boxes[k] - boxes[k + 2] <= toX
      const touches = touchesX && boxes[k + 1] + boxes[k + 3] >= y && boxes[k + 1] - boxes[k + 3] <= toY
      if (touches && links[at + 1] >= 0) this.found[count++] = links[at + 1]
      at = touches ? at + 2 : links[at]
    }
    return count
  }

  /** Whether a way passes through a wall. If so, it is told where. */
  clip(way: Segment, wall: number): boolean {
    const { faces } = this
    const { x, y, toX, toY } = way
    let enter = 0
    let leave = 1
    let face = -1
    for (let f = this.#firstFace[wall], end = this.#firstFace[wall + 1]; f < end; f += 3) {
      const from = faces[f] * x + faces[f + 1] * y - faces[f + 2]
      const to = faces[f] * toX + faces[f + 1] * toY - faces[f + 2]
      if (from >= 0) {
        if (to >= 0) return false
        const share = from / (from - to)
        if (share < enter) continue
        enter = share
        face = f
      } else if (to > 0) {
        const share = from / (from - to)
        if (share < leave) leave = share
      }
    }
    way.enter = enter
    way.leave = leave
    way.face = face
    return enter < leave
  }

  /** The stretches of a way that are outside every wall, as pairs of shares. */
  freeSpans(way: Segment): number[] {
    const blocked: [number, number][] = []
    for (let i = 0, count = this.search(way, true); i < count; i++) {
      this.clip(way, this.found[i])
      blocked.push([way.enter, way.leave])
    }
    const spans: number[] = []
    let from = 0
    for (const [enter, leave] of blocked.toSorted((a, b) => a[0] - b[0])) {
      if (enter > from) spans.push(from, enter)
      from = Math.max(from, leave)
    }
    if (from < 1) spans.push(from, 1)
    return spans
  }

  #build(walls: number[], node: number): void {
    const { outlines } = this
    const all = [Infinity, Infinity, -Infinity, -Infinity]
    for (const wall of walls) {
      const { box } = outlines[wall]
      for (let k = 0; k < 2; k++) {
        all[k] = Math.min(all[k], box[k])
        all[k + 2] = Math.max(all[k + 2], box[k + 2])
      }
    }
    for (let k = 0; k < 2; k++) {
      this.boxes[node * 4 + k] = (all[k] + all[k + 2]) / 2
      this.boxes[node * 4 + k + 2] = (all[k + 2] - all[k]) / 2
    }
    this.#links[node * 2] = (node + walls.length * 2 - 1) * 2
    this.#links[node * 2 + 1] = walls.length === 1 ? walls[0] : -1
    if (walls.length === 1) return
    const axis = all[2] - all[0] >= all[3] - all[1] ? 0 : 1
    const middleOf = (wall: number): number => outlines[wall].box[axis] + outlines[wall].box[axis + 2]
    walls.sort((a, b) => middleOf(a) - middleOf(b))
    const half = walls.length >> 1
    this.#build(walls.slice(0, half), node + 1)
    this.#build(walls.slice(half), node + half * 2)
  }
}
