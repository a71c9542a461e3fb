import type { Claim, Component, IndexSet } from '#core'
import type { Color, Material } from 'three'
import type { Batch } from '../batching/batch.js'
import type { Look } from '../batching/look.js'
import type { Drawer } from '../view/drawer.js'
import type { Restyler } from '../view/restyler.js'
import type { View } from '../view/view.js'
import { MaterialShelf } from './material-shelf.js'
import { Amounts, type Style } from './style.js'
import { StyledLook } from './styled-look.js'
import { Styles } from './styles.js'

/** Restyles what other drawers draw. It catches up when the first of them asks, so their order does not matter. */
export class MaterialDrawer implements Drawer, Restyler {
  /** A model whose last style went in this frame is freed by its own drawer in the next. */
  isBusy = false
  readonly #shelf: Claim<MaterialShelf>
  readonly #styles: Styles
  /** By the look that they restyle, then by style and shadows. */
  readonly #looks = new Map<Look, Map<string, StyledLook>>()
  readonly #lastLooks = new WeakMap<Style, StyledLook>()
  #isCurrent = false

  constructor(private readonly view: View) {
    this.#shelf = view.gpu.claim(MaterialShelf, () => new MaterialShelf())
    this.#styles = new Styles(view, this.#shelf.resource)
    view.restyler = this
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
    return [lookKey(style), ...glow, ...finish].join()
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

  claim(index: number, own: Material): Claim<Material> {
    const style = this.#styleAt(index)
    if (!style) return { resource: own, release() {} }
    return this.#shelf.resource.claim(style, own, { amounts: this.#styles.amountsAt(index, new Amounts()) })
  }

  restyle<B extends Batch>(index: number, base: Look<B> | undefined): Look<B> | undefined {
    const style = base && this.#styleAt(index)
    if (!style) return base
    let look = this.#lastLooks.get(style)
    if (look?.base !== base || look.isDisposed) this.#lastLooks.set(style, (look = this.#lookOf(base, style)))
    // Its batches have all the attributes of the base's.
    return look as Look as Look<B>
  }

  draw(): void {
    if (!this.#isCurrent) this.#styles.update()
    this.#isCurrent = true
  }

  finish(): void {
    this.#styles.changed.clear()
    this.#isCurrent = this.isBusy = false
    this.#looks.forEach(this.#finishLooks)
  }

  dispose(): void {
    for (const looks of this.#looks.values()) for (const look of looks.values()) look.dispose()
    this.#styles.dispose()
    this.#shelf.release()
    this.view.restyler = undefined
  }

  readonly #finishLooks = (looks: Map<string, StyledLook>, base: Look): void => {
    looks.forEach(this.#finishLook)
    if (looks.size === 0) this.#looks.delete(base)
  }

  readonly #finishLook = (look: StyledLook, key: string, looks: Map<string, StyledLook>): void => {
    if (look.users > 0) return look.flush()
    looks.delete(key)
    look.dispose()
    this.isBusy = true
  }

  #styleAt(index: number): Style | undefined {
    return this.#styles.styleAt(index)
  }

  #lookOf(base: Look, style: Style): StyledLook {
    let looks = this.#looks.get(base)
    if (!looks) this.#looks.set(base, (looks = new Map()))
    const key = lookKey(style)
    let look = looks.get(key)
    if (!look) looks.set(key, (look = new StyledLook(this.view, this.#styles, this.#shelf.resource, base, style)))
    return look
  }
}

function lookKey({ key, castShadow, receiveShadow }: Style): string {
  return `${key} ${castShadow} ${receiveShadow}`
}
