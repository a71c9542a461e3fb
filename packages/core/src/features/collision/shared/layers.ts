import type { Mask } from './collider-schema.js'

/** The id of the mask that covers every layer. */
const EVERY_LAYER = 0

/** Layers beyond 32 share bits, so bits can only rule a meeting out. */
export const layerBit = (layer: number): number => 1 << (layer & 31)

/** A tree of the masks so far, one level per layer, so that a query finds its mask without allocating. */
interface MaskNode {
  /** By the id of the next layer. */
  readonly longer: (MaskNode | undefined)[]
  /** -1 until a mask ends here. */
  id: number
}

/** Numbers the names of layers and the masks made of them, so that a test is a look-up. Neither has a limit. */
export class Layers {
  readonly #layerIds = new Map<string, number>()
  readonly #masks: MaskNode = { longer: [], id: -1 }
  /** By mask id, then layer id. */
  readonly #covered: Uint8Array[] = [new Uint8Array(0)]
  readonly #bits = [-1]

  layerId(name: string): number {
    let id = this.#layerIds.get(name)
    if (id === undefined) this.#layerIds.set(name, (id = this.#layerIds.size))
    return id
  }

  /** Takes one name too, which is what people write for a mask of one layer. */
  maskId(mask: Mask | string | undefined): number {
    if (mask == null) return EVERY_LAYER
    const names: readonly string[] = Array.isArray(mask) ? mask : [mask]
    let node = this.#masks
    for (let i = 0; i < names.length; i++) node = node.longer[this.layerId(names[i])] ??= { longer: [], id: -1 }
    if (node.id < 0) node.id = this.#addMask(names)
    return node.id
  }

  /** The `layerBit` of each layer that a mask covers. */
  bitsOf(mask: number): number {
    return this.#bits[mask]
  }

  covers(mask: number, layer: number): boolean {
    return mask === EVERY_LAYER || (layer < this.#covered[mask].length && this.#covered[mask][layer] === 1)
  }

  #addMask(names: readonly string[]): number {
    const layers = names.map((name) => this.layerId(name))
    const covered = new Uint8Array(this.#layerIds.size)
    for (const layer of layers) covered[layer] = 1
    this.#bits.push(layers.reduce((bits, layer) => bits | layerBit(layer), 0))
    return this.#covered.push(covered) - 1
  }
}
