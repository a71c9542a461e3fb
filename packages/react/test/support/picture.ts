import type { WebGLRenderer, WebGLRenderTarget } from 'three'

export type Rgb = [red: number, green: number, blue: number]

/** Pixels that were drawn, from 0 to 255. `x` runs right and `y` down from the top left corner. */
export class Picture {
  constructor(
    readonly width: number,
    readonly height: number,
    /** As WebGL gives them, bottom row first. */
    private readonly rgba: Uint8Array,
  ) {}

  /** Reads a target, or the canvas, which holds its picture only in the task that drew it. */
  static read(renderer: WebGLRenderer, target?: WebGLRenderTarget): Picture {
    const { width, height } = target ?? renderer.domElement
    const rgba = new Uint8Array(width * height * 4)
    const gl = renderer.getContext()
    if (target) renderer.readRenderTargetPixels(target, 0, 0, width, height, rgba)
    else gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba)
    return new Picture(width, height, rgba)
  }

  at(x: number, y: number): Rgb {
    const start = this.#start(x, y)
    return [this.rgba[start], this.rgba[start + 1], this.rgba[start + 2]]
  }

  get centre(): Rgb {
    return this.at(this.width / 2, this.height / 2)
  }

  isCovered(x: number, y: number): boolean {
    return this.rgba[this.#start(x, y) + 3] > 0
  }

  /** The number of pixels that anything was drawn on. */
  get covered(): number {
    return this.count((x, y) => this.isCovered(x, y))
  }

  count(matches: (x: number, y: number) => boolean): number {
    let count = 0
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) if (matches(x, y)) count++
    return count
  }

  /** The number of pixels that differ by more than `tolerance` in some channel. */
  differences(other: Picture, tolerance = 2): number {
    return this.count((x, y) => distance(this.at(x, y), other.at(x, y)) > tolerance)
  }

  #start(x: number, y: number): number {
    return ((this.height - 1 - Math.floor(y)) * this.width + Math.floor(x)) * 4
  }
}

/** The largest difference in any channel. */
export function distance(a: readonly number[], b: readonly number[]): number {
  return Math.max(...a.map((value, channel) => Math.abs(value - b[channel])))
}
