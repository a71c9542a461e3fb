import { Vector3 } from 'three'

/** Ring n holds what has a slack of at least `2 * radiusOf(n)`. Ring 0 is due after any move at all. */
const RING_COUNT = 48
const radiusOf = (ring: number): number => (ring === 0 ? 0 : 2 ** (ring - 12))

interface Ring {
  readonly members: Set<number>
  /** The eye has been within the ring's radius of this point ever since its oldest member joined. */
  readonly anchor: Vector3
}

/**
 * Tells which entities need another look now that the eye has moved, with no work for the others. Each has a slack: how far
 * the eye can move before anything changes for it. Those whose slacks are about the same fall due together.
 */
export class DistanceWatch {
  readonly #eye = new Vector3()
  readonly #rings: Ring[] = Array.from({ length: RING_COUNT }, () => ({ members: new Set(), anchor: new Vector3() }))
  /** By entity index. */
  readonly #ringOf: (Ring | undefined)[] = []

  /** Has an entity fall due before the eye is further than `slack` from where it is now. */
  watch(index: number, slack: number): void {
    const fitting = Math.floor(Math.log2(slack)) + 11
    const ring = this.#rings[fitting > 0 ? Math.min(fitting, RING_COUNT - 1) : 0]
    if (this.#ringOf[index] === ring) return
    this.forget(index)
    if (ring.members.size === 0) ring.anchor.copy(this.#eye)
    ring.members.add(index)
    while (this.#ringOf.length < index) this.#ringOf.push(undefined)
    this.#ringOf[index] = ring
  }

  forget(index: number): void {
    if (this.#ringOf[index]?.members.delete(index)) this.#ringOf[index] = undefined
  }

  /** Moves the eye, and adds to `due` the entities that need another look. The caller watches or forgets each anew. */
  moveEye(eye: Vector3, due: { add(index: number): void }): void {
    if (this.#eye.equals(eye)) return
    this.#eye.copy(eye)
    for (let n = 0; n < RING_COUNT; n++) {
      const { members, anchor } = this.#rings[n]
      if (members.size === 0 || anchor.distanceTo(eye) <= radiusOf(n)) continue
      anchor.copy(eye)
      for (const index of members) due.add(index)
    }
  }
}
