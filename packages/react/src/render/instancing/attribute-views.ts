import { InterleavedBufferAttribute, type InstancedBufferAttribute, type InterleavedBuffer } from 'three'

type InstanceAttributes = Readonly<Record<string, InstancedBufferAttribute | InterleavedBufferAttribute>>

/** The most starts whose views are kept. */
const MAX_KEPT = 1024

/** The attributes of instances from any slot on, since WebGL 2 cannot start a draw at any other than 0. */
export class AttributeViews {
  readonly #byStart = new Map<number, InstanceAttributes>()

  constructor(readonly whole: Readonly<Record<string, InstancedBufferAttribute>>) {}

  from(start: number): InstanceAttributes {
    if (start === 0) return this.whole
    const known = this.#byStart.get(start)
    if (known) return known
    const views: Record<string, InterleavedBufferAttribute> = {}
    for (const name in this.whole) {
      // three.js lets an interleaved attribute view a plain one, whose buffer it then shares.
      const { itemSize } = this.whole[name]
      const data = this.whole[name] as unknown as InterleavedBuffer
      views[name] = new InterleavedBufferAttribute(data, itemSize, start * itemSize)
    }
    if (this.#byStart.size === MAX_KEPT) this.#byStart.clear()
    this.#byStart.set(start, views)
    return views
  }
}
