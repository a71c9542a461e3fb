import { DataArrayTexture, HalfFloatType, LinearFilter, RedFormat, type IUniform, type WebGLRenderer } from 'three'
import { MAX_PICTURE_SIDE as SIDE } from '../fonts/font.js'

/** The most memory that an atlas takes, both on the GPU and off it. */
const MAX_BYTES = 64 * 2 ** 20
/** Shelves come in multiples of this height, so that pictures of nearly one height share them. */
const SHELF_STEP = 4

/** Where a picture is in an atlas, in pixels. Its layer is -1 once it is there no more. */
export interface Region {
  x: number
  y: number
  layer: number
  readonly width: number
  readonly height: number
}

/** A row of pictures. `x` is where the next goes. */
interface Shelf {
  x: number
  readonly y: number
  readonly layer: number
  readonly height: number
}

type Pixels = Uint8Array | Uint16Array

/**
 * Pictures in the layers of one array texture, as RGBA bytes or as one half float a pixel. It keeps a copy of its pixels,
 * from which it repacks, and from which three.js fills a restored context.
 */
export class Atlas {
  readonly uniform: IUniform<DataArrayTexture | null> = { value: null }
  readonly #channels: number
  readonly #maxLayers: number
  #pixels: Pixels = new Uint8Array(0)
  #layers = 0
  #shelves: Shelf[] = []

  constructor(private readonly kind: 'colors' | 'distances') {
    this.#channels = kind === 'colors' ? 4 : 1
    this.#maxLayers = MAX_BYTES / (SIDE * SIDE * (kind === 'colors' ? 4 : 2))
  }

  /** Whether it can grow no more. */
  get isAtLimit(): boolean {
    return this.#layers === this.#maxLayers
  }

  /** Stores a picture, if there is room. */
  add(pixels: Pixels, width: number, height: number): Region | undefined {
    if (this.#layers === 0) this.#allocate(1)
    const region = { x: 0, y: 0, layer: -1, width, height }
    if (!this.#place(region, this.#layers)) return undefined
    this.#write(region, pixels, 0, width)
    this.uniform.value!.addLayerUpdate(region.layer)
    this.uniform.value!.needsUpdate = true
    return region
  }

  /**
   * Drops all other pictures and moves these together. It takes the size that leaves half of it free, or its largest. The
   * free half has room for a picture of `nextHeight`.
   */
  repack(regions: readonly Region[], nextHeight: number): void {
    if (this.#layers === 0) return
    const old = this.#pixels
    const moves = regions.toSorted((a, b) => b.height - a.height).map((to) => ({ to, from: this.#startOf(to) }))
    this.#shelves = []
    for (const { to } of moves) if (!this.#place(to, this.#maxLayers)) to.layer = -1
    const last = this.#shelves.at(-1)
    const filled = last ? last.layer * SIDE + last.y + last.height : 0
    this.#allocate(Math.min(this.#maxLayers, Math.ceil((2 * filled + nextHeight + SHELF_STEP) / SIDE)))
    for (const { to, from } of moves) if (to.layer >= 0) this.#write(to, old, from, SIDE)
  }

  /** Call it just before drawing. Of a texture that a context does not have yet, three.js would upload only the new layers. */
  prepareFor(renderer: WebGLRenderer): void {
    const texture = this.uniform.value
    if (texture && texture.layerUpdates.size > 0 && !renderer.properties.has(texture)) texture.clearLayerUpdates()
  }

  dispose(): void {
    this.uniform.value?.dispose()
  }

  #place(region: Region, layers: number): boolean {
    const height = Math.ceil(region.height / SHELF_STEP) * SHELF_STEP
    const fits = (shelf: Shelf): boolean =>
      shelf.height >= height && shelf.height <= height * 1.5 && shelf.x + region.width <= SIDE
    let shelf = this.#shelves.find(fits)
    if (!shelf) {
      const last = this.#shelves.at(-1) ?? { y: 0, height: 0, layer: 0 }
      const y = last.y + last.height
      shelf =
        y + height <= SIDE ? { x: 0, y, layer: last.layer, height } : { x: 0, y: 0, layer: last.layer + 1, height }
      if (shelf.layer >= layers) return false
      this.#shelves.push(shelf)
    }
    region.x = shelf.x
    region.y = shelf.y
    region.layer = shelf.layer
    shelf.x += region.width
    return true
  }

  #startOf({ x, y, layer }: Region): number {
    return (layer * SIDE + y) * SIDE + x
  }

  /** `start` and `stride` are in pixels of the source. */
  #write(region: Region, source: Pixels, start: number, stride: number): void {
    const channels = this.#channels
    for (let row = 0; row < region.height; row++) {
      const from = (start + row * stride) * channels
      const to = (this.#startOf(region) + row * SIDE) * channels
      this.#pixels.set(source.subarray(from, from + region.width * channels), to)
    }
  }

  #allocate(layers: number): void {
    this.dispose()
    const length = layers * SIDE * SIDE * this.#channels
    const pixels = this.kind === 'colors' ? new Uint8Array(length) : new Uint16Array(length)
    const texture = new DataArrayTexture(pixels, SIDE, SIDE, layers)
    if (this.kind === 'distances') Object.assign(texture, { format: RedFormat, type: HalfFloatType })
    texture.minFilter = LinearFilter
    texture.magFilter = LinearFilter
    texture.needsUpdate = true
    this.#layers = layers
    this.#pixels = pixels
    this.uniform.value = texture
  }
}
