import { LinearMipmapLinearFilter, SRGBColorSpace, WebGLRenderTarget, type Texture } from 'three'
import { isDevelopment, type Asset } from '#core'
import type { View } from '../view/view.js'
import { imageAsset, type Image } from './image-asset.js'

/** What the URL of a camera's texture starts with. */
const SCHEME = 'camera:'

/** The seconds of play that a camera gets to turn up in. */
const WAIT_SECONDS = 5

/** What the camera with one `texture` name draws, as an image. It outlasts the camera, and then keeps the last picture. */
export class CameraPicture {
  /** One for each texture that shows it. The `TextureRenderer` draws into them. */
  readonly copies = new Set<WebGLRenderTarget>()
  /** It is replaced when the size changes. */
  image: Image = this.#createImage(1, 1)
  hasHadCamera = false
  isWatched = false

  setSize({ width, height }: View['size']): void {
    const { bitmap } = this.image
    this.hasHadCamera = true
    if (width === bitmap!.width && height === bitmap!.height) return
    this.image = this.#createImage(width, height)
    for (const copy of this.copies) copy.setSize(width, height)
  }

  #createImage(width: number, height: number): Image {
    return { bitmap: { width, height, close() {} }, createTexture: () => this.#createTexture() }
  }

  #createTexture(): Texture {
    const { width, height } = this.image.bitmap!
    const copy = new WebGLRenderTarget(width, height, {
      depthBuffer: false,
      colorSpace: SRGBColorSpace,
      generateMipmaps: true,
      minFilter: LinearMipmapLinearFilter,
      anisotropy: 4,
    })
    this.copies.add(copy)
    copy.texture.addEventListener('dispose', () => {
      if (this.copies.delete(copy)) copy.dispose()
    })
    return copy.texture
  }
}

const pictures = /* @__PURE__ */ new WeakMap<View, Map<string, CameraPicture>>()

/** The picture of a name, which a main view shares with its further views. */
export function cameraPictureOf({ main }: View, name: string): CameraPicture {
  const byName = pictures.get(main) ?? new Map<string, CameraPicture>()
  const picture = byName.get(name) ?? new CameraPicture()
  pictures.set(main, byName.set(name, picture))
  return picture
}

/**
 * Like `world.load(imageAsset, url)`, but also takes `camera:` and the name of a camera's `texture`. That is settled at
 * once, and its `value` becomes another image when the texture's size changes.
 */
export function loadImage(view: View, url: string): Asset<Image> {
  if (!url.startsWith(SCHEME)) return view.world.load(imageAsset, url)
  const name = url.slice(SCHEME.length)
  const picture = cameraPictureOf(view, name)
  if (isDevelopment() && !picture.hasHadCamera && !picture.isWatched) warnIfNeverDrawn(view, picture, name)
  return {
    get value() {
      return picture.image
    },
    isSettled: true,
    settled: Promise.resolve(),
    release() {},
  }
}

function warnIfNeverDrawn({ world }: View, picture: CameraPicture, name: string): void {
  let ticksLeft = WAIT_SECONDS * world.tickRate
  picture.isWatched = true
  const stop = world.observe({
    tickEnded() {
      ticksLeft--
      if (ticksLeft > 0) return
      stop()
      if (picture.hasHadCamera) return
      console.warn(
        `Playset: something shows "${SCHEME}${name}", but in ${WAIT_SECONDS} seconds no camera has drawn it. ` +
          `Unless one comes later, give a Camera or Camera2D the texture="${name}".`,
      )
    },
  })
}
