import type { Color, Material } from 'three'
import type { IndexSet, Shared } from '#core'
import {
  preloadSeeThrough,
  type Drawer,
  type FlatCode,
  type InstancedModel,
  type ShadowMaterials,
  type Styler,
  type View,
} from '../../engine.js'
import { EntityStyles } from './entity-styles.js'
import { flatCodeOf } from './flat-tag-code.js'
import { MaterialCache } from './material-cache.js'
import type { MaterialDefinition } from './material-definition.js'
import { SurfaceValues, type Style } from './style.js'
import { StyledModel } from './styled-model.js'

/**
 * The view's `Styler`. It reads a frame's changes when the first drawer asks for them, so drawers may run in any order.
 */
export class MaterialDrawer implements Drawer, Styler {
  readonly #cache: Shared<MaterialCache>
  readonly #styles: EntityStyles
  #isCurrent = false

  constructor(private readonly view: View) {
    this.#cache = view.gpu.acquire(MaterialCache, () => new MaterialCache())
    this.#styles = new EntityStyles(view, this.#cache.value)
    view.styler = this
    preloadSeeThrough()
  }

  get changed(): IndexSet {
    this.draw()
    return this.#styles.changed
  }

  get isBusy(): boolean {
    return this.#styles.customTags.isAnimated
  }

  /** Starts to follow a tag from `defineMaterial`. Gives that tag's drawer, whose `dispose` stops it again. */
  addCustomTag(definition: MaterialDefinition): Drawer {
    return { dispose: this.#styles.customTags.add(definition) }
  }

  keyAt(index: number): string {
    const style = this.#styles.styleAt(index)
    if (!style) return ''
    const { glow, finish } = this.#styles.surfaceValuesAt(index, new SurfaceValues())
    return [batchKey(style), ...glow, ...finish].join()
  }

  colorAt(index: number): Readonly<Color> {
    return this.#styles.colorAt(index)
  }

  castsShadowAt(index: number): boolean {
    return this.#styles.styleAt(index)?.castShadow ?? true
  }

  receivesShadowAt(index: number): boolean {
    return this.#styles.styleAt(index)?.receiveShadow ?? true
  }

  flatCodeAt(index: number): FlatCode | undefined {
    const custom = this.#styles.styleAt(index)?.custom
    return custom && flatCodeOf(custom)
  }

  acquireMaterial(index: number, own: Material): Shared<Material> {
    const style = this.#styles.styleAt(index)
    if (!style) return { value: own, release() {} }
    return this.#cache.value.acquire(style, own, { values: this.#styles.surfaceValuesAt(index, new SurfaceValues()) })
  }

  createShadows(index: number, own: Material, surface: Material): Shared<ShadowMaterials> | undefined {
    const style = this.#styles.styleAt(index)
    const values = this.#styles.surfaceValuesAt(index, new SurfaceValues())
    return style && this.#cache.value.createShadows(style, own, surface, { values })
  }

  disposeCopy(copy: Material): void {
    this.#cache.value.disposeMaterial(copy)
  }

  batchKeyAt(index: number): string {
    this.draw()
    const style = this.#styles.styleAt(index)
    return style ? batchKey(style) : ''
  }

  restyle(base: InstancedModel, index: number): InstancedModel {
    return new StyledModel(this.#styles, this.#cache.value, base, this.#styles.styleAt(index)!)
  }

  draw(): void {
    if (!this.#isCurrent) this.#styles.update()
    this.#isCurrent = true
  }

  finish(): void {
    this.#styles.changed.clear()
    this.#isCurrent = false
  }

  dispose(): void {
    this.#styles.dispose()
    this.#cache.release()
    this.view.styler = undefined
  }
}

function batchKey({ key, castShadow, receiveShadow }: Style): string {
  return `${key} ${castShadow} ${receiveShadow}`
}
