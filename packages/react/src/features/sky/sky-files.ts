import * as THREE from 'three'
import { fileError, type Asset } from '#core'
import { imageAsset, textureOf, type View } from '../../engine.js'
import { horizonOfBitmaps, horizonOfHdr } from './horizon-color.js'
import { panoramaAsset, type Panorama } from './panorama-asset.js'
import { shrunkToFit } from './shrink-hdr.js'
import { drawsFloats } from './sky-light.js'
import type { SkyKind } from './sky-shaders.js'

/** A sky's files, ready to draw. */
interface SkyPicture {
  readonly kind: SkyKind
  readonly texture: THREE.Texture
  readonly horizon: THREE.Color
  readonly isHdr: boolean
  /** How many of its pixels span a quarter turn. */
  readonly faceSize: number
}

/** The files of one sky, which may be none. They load without holding the clock. */
export class SkyFiles {
  /** Set by `createPicture`, unless there is no file or one has failed. */
  picture: SkyPicture | undefined
  readonly #assets: Asset<Panorama>[]

  constructor(
    private readonly view: View,
    private readonly src: string,
    private readonly faces: readonly string[],
  ) {
    this.#assets = faces.map((url) => view.world.load(imageAsset, url))
    if (src && faces.length === 0) this.#assets.push(view.world.load(panoramaAsset, src))
  }

  get isSettled(): boolean {
    return this.#assets.every((asset) => asset.isSettled)
  }

  matches(src: string, faces: readonly string[]): boolean {
    if (src !== this.src || faces.length !== this.faces.length) return false
    for (let i = 0; i < faces.length; i++) if (faces[i] !== this.faces[i]) return false
    return true
  }

  /** Call it once, when the files have settled. */
  createPicture(): void {
    const images = this.#assets.map((asset) => asset.value)
    if (images.length === 0 || !images.every((image) => image?.bitmap ?? image?.hdr)) return
    this.picture =
      images.length === 1
        ? panoramaOf(images[0]!, this.view.renderer)
        : this.#cubeOf(images.map((image) => image!.bitmap!))
  }

  dispose(): void {
    this.picture?.texture.dispose()
    for (const asset of this.#assets) asset.release()
  }

  #cubeOf(bitmaps: ImageBitmap[]): SkyPicture | undefined {
    const side = bitmaps[0].width
    const odd = bitmaps.findIndex(({ width, height }) => width !== side || height !== side)
    if (odd >= 0) {
      const { width, height } = bitmaps[odd]
      const problem = `this face of a Skybox is ${width} by ${height} pixels, not ${side} by ${side}. Make all six squares of one size.`
      this.view.world.report(fileError('INVALID_SKYBOX', { file: this.faces[odd] }, problem))
      return undefined
    }
    const texture = new THREE.CubeTexture(bitmaps)
    texture.colorSpace = THREE.SRGBColorSpace
    texture.needsUpdate = true
    // The top and bottom faces have no horizon.
    const sides = bitmaps.toSpliced(2, 2)
    return { kind: 'FACES', texture, horizon: horizonOfBitmaps(sides), isHdr: false, faceSize: side }
  }
}

function panoramaOf(panorama: Panorama, renderer: THREE.WebGLRenderer): SkyPicture {
  // The test kit's renderer draws nothing, and so has no limits.
  const isReal = 'capabilities' in renderer
  const hdr = panorama.hdr && isReal ? shrunkToFit(panorama.hdr, renderer.capabilities.maxTextureSize) : panorama.hdr
  const texture = hdr
    ? new THREE.DataTexture(hdr.halves, hdr.width, hdr.height, THREE.RGBAFormat, THREE.HalfFloatType)
    : textureOf(panorama)
  texture.generateMipmaps = !hdr || (isReal && drawsFloats(renderer))
  texture.wrapS = THREE.RepeatWrapping
  texture.magFilter = THREE.LinearFilter
  texture.minFilter = texture.generateMipmaps ? THREE.LinearMipmapLinearFilter : THREE.LinearFilter
  texture.anisotropy = 1
  texture.needsUpdate = true
  const horizon = hdr ? horizonOfHdr(hdr) : horizonOfBitmaps([panorama.bitmap!])
  return { kind: 'PANORAMA', texture, horizon, isHdr: hdr !== undefined, faceSize: (hdr ?? panorama.bitmap!).width / 4 }
}
