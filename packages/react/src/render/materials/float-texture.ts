import { DataTexture, FloatType, RGBAFormat, type Texture } from 'three'

/** Every device takes a texture of this many texels a side. */
const MAX_WIDTH = 2048
const MAX_HEIGHT = 4096

/** The most floats that a `FloatTexture` can hold, which are 128 MiB. */
export const MAX_FLOATS = MAX_WIDTH * MAX_HEIGHT * 4

/** GLSL that declares `texelAt`, which gives a texel of a `FloatTexture` by its number. */
export const FETCH_TEXEL = /* glsl */ `
vec4 texelAt(highp sampler2D floats, int at) {
  int width = textureSize(floats, 0).x;
  return texelFetch(floats, ivec2(at % width, at / width), 0);
}`

/** A list of floats that a shader reads, four to a texel. It is a uniform whose texture is replaced as it grows. */
export class FloatTexture {
  /** The floats. After a write, call `upload` or set `value.needsUpdate`. */
  data: Float32Array = new Float32Array(0)
  value!: DataTexture
  /** The texture, while the GPU has all that was written to it. */
  #uploaded: Texture | undefined

  constructor(floats: number = 4) {
    this.#allocate(floats)
  }

  /** Makes room for this many floats, up to `MAX_FLOATS`, and keeps what was written. */
  reserve(floats: number): void {
    if (floats <= this.data.length) return
    this.dispose()
    this.#allocate(Math.min(MAX_FLOATS, Math.max(floats, this.data.length * 1.5)))
  }

  /** Has three.js upload the floats from `start` up to `end`, or all of them if an earlier upload is still to come. */
  upload(start: number, end: number): void {
    const texture = this.value
    const line = texture.image.width * 4
    texture.clearUpdateRanges()
    // A range has to lie within one line of the texture.
    for (let at = start; texture === this.#uploaded && at < end; at += line - (at % line))
      texture.addUpdateRange(at, Math.min(end - at, line - (at % line)))
    this.#uploaded = undefined
    texture.onUpdate = this.#noteUploaded
    texture.needsUpdate = true
  }

  dispose(): void {
    this.value.dispose()
  }

  readonly #noteUploaded = (texture: Texture): void => {
    this.#uploaded = texture
  }

  #allocate(floats: number): void {
    const texels = Math.ceil(floats / 4)
    const width = Math.min(MAX_WIDTH, texels)
    const height = Math.ceil(texels / width)
    const data = new Float32Array(width * height * 4)
    data.set(this.data)
    this.data = data
    this.value = new DataTexture(data, width, height, RGBAFormat, FloatType)
    this.value.needsUpdate = true
  }
}
