import type { Color, Material } from 'three'
import type { Component, IndexSet, Shared } from '#core'
import type { Drawer, InstancedModel, Styler, View } from '../../engine.js'
import { MaterialShelf } from './material-shelf.js'
import { Amounts, type Style } from './style.js'
import { StyledLook } from './styled-look.js'
import { Styles } from './styles.js'

/** Restyles what other drawers draw. It catches up when the first of them asks, so their order does not matter. */
export class MaterialDrawer implements Drawer, Styler {
  readonly #shelf: Shared<MaterialShelf>
  readonly #styles: Styles
  #isCurrent = false

  constructor(private readonly view: View) {
    this.#shelf = view.gpu.acquire(MaterialShelf, () => new MaterialShelf())
    this.#styles = new Styles(view, this.#shelf.value)
    view.styler = this
  }

  get changed(): IndexSet {
    this.draw()
    return this.#styles.changed
  }

  plugIn(tag: Component): Drawer {
    return { dispose: this.#styles.plugIn(tag) }
  }

  keyAt(index: number): string {
    const style = this.#styleAt(index)
    if (!style) return ''
    const { glow, finish } = this.#styles.amountsAt(index, new Amounts())
    return [batchKey(style), ...glow, ...finish].join()
  }

  colorAt(index: number): Readonly<Color> {
    return this.#styles.colorAt(index)
  }

  castsShadowAt(index: number): boolean {
    return this.#styleAt(index)?.castShadow ?? true
  }

  receivesShadowAt(index: number): boolean {
    return this.#styleAt(index)?.receiveShadow ?? true
  }

  acquireMaterial(index: number, own: Material): Shared<Material> {
    const style = this.#styleAt(index)
    if (!style) return { value: own, release() {} }
    return this.#shelf.value.claim(style, own, { amounts: this.#styles.amountsAt(index, new Amounts()) })
  }

  batchKeyAt(index: number): string {
    this.draw()
    const style = this.#styleAt(index)
    return style ? batchKey(style) : ''
  }

  restyle(base: InstancedModel, index: number): InstancedModel {
    return new StyledLook(this.view, this.#styles, this.#shelf.value, base, this.#styleAt(index)!)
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
    this.#shelf.release()
    this.view.styler = undefined
  }

  #styleAt(index: number): Style | undefined {
    return this.#styles.styleAt(index)
  }
}

function batchKey({ key, castShadow, receiveShadow }: Style): string {
  return `${key} ${castShadow} ${receiveShadow}`
}
