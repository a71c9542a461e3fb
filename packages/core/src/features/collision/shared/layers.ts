import type { Mask } from './collider-schema.js'

/** The id of the mask that covers every layer. */
const EVERY_LAYER = 0

/** Layers beyond 32 share bits, so a test of bits can only rule a pair out. */
export const layerBit = (layer: number): number => 1 << (layer & 31)

/** A tree of the masks so far, one level per layer, so that a query finds its mask without allocating. */
interface MaskNode {
  /** By the id of the next layer. */
  readonly longer: (MaskNode | undefined)[]
  /** -1 until a mask ends here. */
  id: number
}

/**
 * Gives ids to layers and masks, so that testing one against the other is a look-up. There may be any number of each.
 */
export class Layers {
  readonly #layerIds = new Map<string, number>()
  readonly #masks: MaskNode = { longer: [], id: -1 }
  /** By mask id, then layer id. */
  readonly #covered: Uint8Array[] = [new Uint8Array(0)]
  readonly #bits = [-1]

  layerId(name: string): number {
    let id = this.#layerIds.get(name)
    if (id === undefined) {
      id = this.#layerIds.size
      this.#layerIds.set(name, id)
    }
    return id
  }

  /** It also takes a single name, which is what people write for a mask of one layer. */
  maskId(mask: Mask | string | undefined): number {
    if (mask == null) return EVERY_LAYER
    const names: readonly string[] = Array.isArray(mask) ? mask : [mask]
    let node = this.#masks
    for (let i = 0; i < names.length; i++) {
      const layer = this.layerId(names[i])
      node.longer[layer] ??= { longer: [], id: -1 }
      node = node.longer[layer]
    }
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
