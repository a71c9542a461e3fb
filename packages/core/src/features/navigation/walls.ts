import type { Outline } from './outline.js'
import type { OutlineList } from './outline-list.js'
import { splitOf } from './wall-order.js'

/** In skins. That is three footprints. */
const CORRIDOR_MARGIN = 3072

/** A subtree of fewer walls is quicker to build than to look for. */
const MIN_COPIED = 8

/** What a walk through the tree looks for: any wall in the way, all of them, or all that are near. */
const ANY = 0
const ALL = 1
const BESIDE = 2

/** A line segment. It is passed as one object, because a call would box its numbers. */
export class Segment {
  x = 0.5
  y = 0.5
  toX = 0.5
  toY = 0.5
  /** After a clip: the shares of the segment at which it enters and leaves the wall. */
  enter = 0.5
  leave = 0.5
  /** After a clip: the offset in `Walls.faces` of the face that it enters by, or -1 where it starts inside. */
  face = -1

  set(x: number, y: number, toX: number, toY: number): this {
    this.x = x
    this.y = y
    this.toX = toX
    this.toY = toY
    return this
  }
}

/** Outlines in a bounding-box tree. It is laid out flat, since most of an agent's tick is spent in here. */
export class Walls {
  readonly outlines: readonly Outline[]
  /** The faces of all outlines. */
  readonly faces: Float64Array
  /** By tree node, the root first: the centre of its box, then half its extent. */
  readonly boxes: Float64Array
  /** The walls that the last `search` found. */
  readonly found: Int32Array
  /** How far, along each axis, the ends of a segment may move before `beside` has to be asked again. */
  readonly corridorMargin: number
  readonly #faceRanges: Int32Array
  readonly #circles: Float64Array
  /** By tree node: the node after its subtree, then its wall, or -1 for a branch. */
  readonly #links: Int32Array

  /** `before` has the list that `list` was edited from. The parts of its tree that still hold are copied. */
  constructor(
    readonly list: OutlineList,
    readonly skin: number,
    before?: Walls,
  ) {
    const count = list.outlines.length
    this.outlines = list.outlines
    this.faces = list.faces
    this.#faceRanges = list.faceRanges
    this.#circles = list.circles
    this.corridorMargin = skin * CORRIDOR_MARGIN
    this.found = new Int32Array(count)
    this.boxes = new Float64Array(Math.max(0, count * 2 - 1) * 4)
    this.#links = new Int32Array(this.boxes.length / 2)
    if (count > 0) this.#build(0, count, 0, before)
  }

  /** Any wall that blocks a segment, or -1. With `all`, it fills `found` and gives how many there are. */
  search(segment: Segment, all: boolean): number {
    return this.#walk(segment, all ? ALL : ANY)
  }

  isClear(segment: Segment): boolean {
    return this.#walk(segment, ANY) < 0
  }

  /**
   * Fills `found` with the walls that a segment could meet if its ends moved by `corridorMargin`, and gives their
   * count.
   */
  beside(segment: Segment): number {
    return this.#walk(segment, BESIDE)
  }

  #walk(segment: Segment, wanted: number): number {
    const { boxes } = this
    const margin = this.corridorMargin * +(wanted === BESIDE)
    const links = this.#links
    const halfX = (segment.toX - segment.x) / 2
    const halfY = (segment.toY - segment.y) / 2
    const x = segment.x + halfX
    const y = segment.y + halfY
    const reachX = Math.abs(halfX)
    const reachY = Math.abs(halfY)
    let count = 0
    for (let at = 0; at < links.length;) {
      const dx = boxes[at * 2] - x
      const dy = boxes[at * 2 + 1] - y
      const width = boxes[at * 2 + 2] + margin
      const height = boxes[at * 2 + 3] + margin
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
      if (wall < 0 || (wanted !== BESIDE && !this.clip(segment, wall))) continue
      if (wanted === ANY) return wall
      this.found[count++] = wall
    }
    return wanted === ANY ? -1 : count
  }

  /**
   * Fills `found` with the walls whose boxes touch the box that has a segment as its diagonal, and gives their count.
   */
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

  /** Like `clip`, without telling where. A wall's inner and outer circles decide most cases, with few branches. */
  blocks(segment: Segment, wall: number): boolean {
    const circles = this.#circles
    const alongX = segment.toX - segment.x
    const alongY = segment.toY - segment.y
    const x = circles[wall * 4] - segment.x
    const y = circles[wall * 4 + 1] - segment.y
    const foot = (x * alongX + y * alongY) / (alongX * alongX + alongY * alongY)
    const share = (Math.abs(foot) - Math.abs(foot - 1) + 1) / 2
    const gap = (x - alongX * share) * (x - alongX * share) + (y - alongY * share) * (y - alongY * share)
    if (gap < circles[wall * 4 + 2] && share >= 0 && share <= 1) return true
    // For a segment of almost no length, the nearest point to the centre is unreliable, so `clip` decides.
    return !(gap > circles[wall * 4 + 3] && Math.abs(foot) < 1e6) && this.clip(segment, wall)
  }

  /** Whether a segment passes through a wall. If so, its `enter`, `leave` and `face` say where. */
  clip(segment: Segment, wall: number): boolean {
    const { faces } = this
    const { x, y, toX, toY } = segment
    let enter = 0
    let leave = 1
    let face = -1
    for (let f = this.#faceRanges[wall * 2], end = this.#faceRanges[wall * 2 + 1]; f < end; f += 3) {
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
    segment.enter = enter
    segment.leave = leave
    segment.face = face
    return enter < leave
  }

  /** The stretches of a segment that are outside every wall, as pairs of shares of its length. */
  freeSpans(segment: Segment): number[] {
    const blocked: { enter: number; leave: number }[] = []
    for (let i = 0, count = this.search(segment, true); i < count; i++) {
      this.clip(segment, this.found[i])
      blocked.push({ enter: segment.enter, leave: segment.leave })
    }
    const spans: number[] = []
    let from = 0
    for (const { enter, leave } of blocked.toSorted((a, b) => a.enter - b.enter)) {
      if (enter > from) spans.push(from, enter)
      from = Math.max(from, leave)
    }
    if (from < 1) spans.push(from, 1)
    return spans
  }

  /** Copies the subtree of some walls from the tree before the edit, and says whether that had one of just those. */
  #copySubtree(first: number, end: number, node: number, before: Walls): boolean {
    const run = this.list.keptRuns.find(({ at, count }) => at <= first && end <= at + count)
    if (!run) return false
    const links = before.#links
    const shift = run.at - run.from
    const size = (end - first) * 2 - 1
    let old = 0
    let oldFirst = 0
    while (links[old * 2] / 2 - old > size) {
      const second = links[old * 2 + 2] / 2
      const split = oldFirst + (second - old) / 2
      const isInSecond = first - shift >= split
      old = isInSecond ? second : old + 1
      if (isInSecond) oldFirst = split
    }
    if (oldFirst !== first - shift || links[old * 2] / 2 - old !== size) return false
    this.boxes.set(before.boxes.subarray(old * 4, (old + size) * 4), node * 4)
    const own = this.#links
    for (let from = old * 2, to = node * 2, last = (old + size) * 2; from < last; from += 2, to += 2) {
      own[to] = links[from] + (to - from)
      own[to + 1] = links[from + 1] + (shift & ~(links[from + 1] >> 31))
    }
    return true
  }

  #build(first: number, end: number, node: number, before: Walls | undefined): void {
    if (before && end - first >= MIN_COPIED && this.#copySubtree(first, end, node, before)) return
    const { boxes } = this
    const { cells, boxes: leaves } = this.list
    const isLeaf = end - first === 1
    this.#links[node * 2] = (node + (end - first) * 2 - 1) * 2
    this.#links[node * 2 + 1] = isLeaf ? first : -1
    const split = isLeaf ? end : splitOf(cells, first, end)
    const second = node + (split - first) * 2
    if (!isLeaf) {
      this.#build(first, split, node + 1, before)
      this.#build(split, end, second, before)
    }
    for (let k = 0, a = node * 4 + 4, b = second * 4; k < 2; k++, a++, b++) {
      const low = isLeaf ? leaves[first * 4 + k] : Math.min(boxes[a] - boxes[a + 2], boxes[b] - boxes[b + 2])
      const high = isLeaf ? leaves[first * 4 + k + 2] : Math.max(boxes[a] + boxes[a + 2], boxes[b] + boxes[b + 2])
      boxes[node * 4 + k] = (low + high) / 2
      boxes[node * 4 + k + 2] = (high - low) / 2
    }
  }
}
