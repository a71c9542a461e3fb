import { Color, Matrix4, Vector2, Vector3, Vector4, type Box3 } from 'three'
import { Extents, type Asset } from '#core'
import { TileGrid } from '#core/features/tile-maps/grid.js'
import { LAYER_SPACING, type LoadedMap, type MapLayer } from '#core/features/tile-maps/loaded-map.js'
import { flatLightingOf, type View } from '../../../engine.js'
import { BackgroundContent } from './background-content.js'
import { DrawnLayer, type LayerContent, type MapFrame } from './drawn-layer.js'
import { FreeTileContent } from './free-tile-content.js'
import { ImageContent } from './image-content.js'
import { imagesAssetOf, type MapImages } from './map-images.js'
import { ObjectContent } from './object-content.js'
import { TileContent } from './tile-content.js'
import { TileNormals } from './tile-normals.js'
import { TileSheets } from './tile-sheets.js'
import { ValueContent } from './value-content.js'

/** The fields of `TileMap` that drawing follows. */
interface Settings {
  readonly visible: boolean
  readonly smooth: boolean
  readonly tint: string
  readonly opacity: number
  readonly lit: boolean
  readonly normalMaps: Readonly<Record<string, string>>
}

/** One entity's map in one view. */
export class DrawnMap {
  isAnimating = false
  readonly #images: Asset<MapImages>
  readonly #frame: MapFrame
  readonly #right = new Vector3()
  readonly #down = new Vector3()
  readonly #forward = new Vector3()
  #sheets: TileSheets | undefined
  #layers: DrawnLayer[] = []
  #normals: TileNormals | undefined
  readonly #sources = new WeakMap<DrawnLayer, MapLayer>()
  #isVisible = true
  #isLit = true

  constructor(
    private readonly view: View,
    readonly index: number,
    readonly loaded: LoadedMap,
  ) {
    this.#images = view.world.load(imagesAssetOf(loaded), loaded.url)
    this.#frame = {
      toWorld: new Matrix4(),
      normal: new Vector3(),
      parallaxOrigin: loaded.map.parallaxOrigin,
      tint: new Vector4(),
      zScale: 1,
      isSmooth: false,
      milliseconds: 0,
      lights: undefined,
      normals: undefined,
    }
  }

  configure({ visible, smooth, tint, opacity, lit, normalMaps }: Settings): void {
    const { r, g, b } = new Color().copyLinearToSRGB(this.view.colors.parse(tint))
    this.#frame.tint.set(r, g, b, Math.min(opacity, 1))
    this.#frame.isSmooth = smooth
    this.#isVisible = visible && opacity > 0
    this.#isLit = lit
    const earlier = this.#normals
    if (earlier?.urls === normalMaps) return
    this.#normals = new TileNormals(this.view, normalMaps)
    earlier?.dispose()
  }

  draw(): void {
    const { world, poses } = this.view
    if (!this.#sheets && this.#images.value) this.#build(this.#images.value)
    const isShown = this.#isVisible && !poses.isHidden(this.index) && this.#followPose()
    this.#frame.milliseconds = Math.floor((world.tick * 1000) / world.tickRate)
    if (this.#sheets) this.#normals?.update(this.#sheets)
    this.#frame.normals = this.#normals?.textures
    this.#frame.lights = this.#isLit ? flatLightingOf(this.view).lights : undefined
    this.isAnimating = false
    for (let i = 0; i < this.#layers.length; i++) {
      const layer = this.#layers[i]
      if (isShown && !this.loaded.hiddenLayers.has(this.#sources.get(layer)!)) layer.draw(this.#frame)
      else layer.show(false)
      this.isAnimating ||= layer.isAnimating
    }
  }

  /** Grows a box round the map's cells, in world space. */
  addBounds(box: Box3): void {
    const { world, poses } = this.view
    const extent = world.service(Extents).get(world.entities.at[this.index])
    if (!extent || poses.isHidden(this.index) || !(extent.minX < extent.maxX)) return
    const toWorld = new Matrix4()
    poses.copyMatrix(this.index, toWorld.elements)
    for (const x of [extent.minX, extent.maxX]) {
      for (const y of [extent.minY, extent.maxY]) box.expandByPoint(new Vector3(x, y, 0).applyMatrix4(toWorld))
    }
  }

  /** Frees all that is on the GPU. The next `draw` makes it again. */
  freeGpuResources(): void {
    for (const layer of this.#layers.splice(0)) layer.dispose()
    this.#normals?.freeGpuResources()
    this.#sheets?.dispose()
    this.#sheets = undefined
  }

  dispose(): void {
    this.freeGpuResources()
    this.#normals?.dispose()
    this.#images.release()
  }

  /**
   * Reads the entity's pose, and says whether the map has any area. The normal replaces the z axis, which may be scaled
   * to 0.
   */
  #followPose(): boolean {
    const { toWorld, normal } = this.#frame
    this.view.poses.copyMatrix(this.index, toWorld.elements)
    const right = this.#right.setFromMatrixColumn(toWorld, 0)
    const down = this.#down.setFromMatrixColumn(toWorld, 1).negate()
    const forward = this.#forward.setFromMatrixColumn(toWorld, 2)
    normal.crossVectors(down, right).normalize()
    this.#frame.zScale = forward.dot(normal)
    const { elements } = toWorld
    down.toArray(elements, 4)
    normal.toArray(elements, 8)
    return normal.lengthSq() > 0
  }

  #build(images: MapImages): void {
    const { view, loaded } = this
    const sheets = new TileSheets(view, loaded, images)
    this.#sheets = sheets
    const grid = new TileGrid(loaded.map)
    const tint = loaded.map.backgroundColor
    if (tint) {
      const plain = { visible: true, opacity: 1, tint, offset: { x: 0, y: 0 }, parallax: { x: 1, y: 1 } }
      const z = (loaded.layers[0]?.z ?? 0) - LAYER_SPACING
      this.#layers.push(new DrawnLayer(view, new BackgroundContent(loaded, grid), plain, z))
    }
    for (const layer of loaded.layers) {
      const { combined } = layer.data
      const content = combined.visible && combined.opacity > 0 && this.#contentOf(layer, grid, sheets)
      if (!content) continue
      const drawn = new DrawnLayer(view, content, combined, layer.z, layer.data.properties.lit !== false)
      this.#layers.push(drawn)
      this.#sources.set(drawn, layer)
    }
  }

  #contentOf(layer: MapLayer, grid: TileGrid, sheets: TileSheets): LayerContent | undefined {
    const { data } = layer
    if (data.type === 'image') {
      const image = data.image && sheets.usable(data.image)
      if (!image) return undefined
      const size = new Vector2(image.bitmap!.width, image.bitmap!.height)
      return new ImageContent(
        sheets.acquireTexture(image),
        size,
        new Vector2(Number(data.repeatX), Number(data.repeatY)),
        data.crop,
      )
    }
    if (data.type === 'tile' && data.values && !data.freeTiles) return ValueContent.of(layer, data.values, sheets)
    if (sheets.textures.length === 0) return undefined
    if (data.type === 'tile' && data.freeTiles) return new FreeTileContent(layer, this.loaded, sheets)
    if (data.type === 'tile') return new TileContent(layer, layer.grid, sheets)
    const hasTiles = data.objects.some(({ shape, entity }) => shape === 'tile' || entity?.picture)
    return hasTiles ? new ObjectContent(data, this.loaded, grid, sheets) : undefined
  }
}
