import { DataTexture, LinearFilter, LinearMipmapLinearFilter, Texture, Vector2, type WebGLRenderer } from 'three'
import { sizeOfImage, type Image } from './image-asset.js'

/** Images that share one texture, each with its top left corner there. */
export interface ImagePage {
  readonly places: Map<Image, Vector2>
  /** In pixels. */
  readonly size: Vector2
}

/** A page that holds one decoded image and no more. */
export function pageOf(image: Image): ImagePage {
  const { width, height } = sizeOfImage(image)!
  return { places: new Map([[image, new Vector2()]]), size: new Vector2(width, height) }
}

/** Lays decoded images in rows, tallest first, on pages of up to `side` pixels each way. One that is larger stays alone. */
export function packImages(images: readonly Image[], side: number): ImagePage[] {
  const pages: ImagePage[] = []
  const next = new Vector2()
  let page: ImagePage | undefined
  for (const image of images.toSorted((a, b) => sizeOfImage(b)!.height - sizeOfImage(a)!.height)) {
    const { width, height } = sizeOfImage(image)!
    if (width > side || height > side) {
      pages.push(pageOf(image))
      continue
    }
    if (page && next.x + width > side) next.set(0, page.size.y)
    if (!page || next.y + height > side) {
      page = pageOf(image)
      pages.push(page)
      next.set(0, 0)
    }
    page.places.set(image, next.clone())
    next.x += width
    page.size.max({ x: next.x, y: next.y + height })
  }
  return pages
}

/**
 * Images at their places in one texture for a `FlatMaterial`, which is clear elsewhere. They are copied on the GPU, since a
 * 2D canvas would round the colours of translucent pixels. Keep them loaded: they are copied again after a lost context.
 */
export class PageTexture extends DataTexture {
  readonly #renderer: WebGLRenderer
  readonly #places: readonly (readonly [Image, Vector2])[]

  constructor(renderer: WebGLRenderer, size: Vector2, places: Iterable<readonly [Image, Vector2]>) {
    super(null, size.x, size.y)
    this.#renderer = renderer
    this.#places = [...places]
    this.source.dataReady = false
    this.minFilter = LinearMipmapLinearFilter
    this.magFilter = LinearFilter
    if (this.#places.some(([image]) => image.bitmap)) this.#copyImages()
    renderer.domElement?.addEventListener?.('webglcontextrestored', this.#copyImages)
  }

  override dispose(): void {
    this.#renderer.domElement?.removeEventListener?.('webglcontextrestored', this.#copyImages)
    super.dispose()
  }

  readonly #copyImages = (): void => {
    this.generateMipmaps = true
    this.needsUpdate = true
    this.#renderer.initTexture(this)
    for (const [i, [image, place]] of this.#places.entries()) {
      // Mipmaps are made once, after the last copy.
      this.generateMipmaps = i === this.#places.length - 1
      this.#renderer.copyTextureToTexture(new Texture(image.bitmap), this, null, place)
    }
  }
}
