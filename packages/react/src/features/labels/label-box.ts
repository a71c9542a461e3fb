import type { ReactNode } from 'react'
import { Vector3 } from 'three'
import { axisOf, type World } from '#core'
import type { EntityRef } from '../../bindings/index.js'
import type { LabelProps } from './label-props.js'
import type { LabelLayer } from './label-layer.js'

/** One axis of a vector prop, or `otherwise` where that is missing or not finite. */
const numberAt = (vector: object | undefined, axis: number, otherwise: number): number => {
  const value = Number((vector ? axisOf(vector, 'xyz'[axis], axis) : undefined) ?? otherwise)
  return Number.isFinite(value) ? value : otherwise
}

/** One label's element. Its style is written only when it changes. */
export class LabelBox {
  readonly element: HTMLElement
  readonly offset = new Vector3()
  occludes = false
  fullSizeAt = 0
  content: ReactNode
  /** Set by the layer that shows it. */
  onChange: (() => void) | undefined
  /** Its longer side in CSS pixels, when last shown. */
  size = 0
  /** How far ahead of the camera it was when last placed, in units. */
  depth = 0
  /** The same label in the layers of further cameras, each made when that camera first sees it. */
  readonly copies = new Map<LabelLayer, LabelBox>()
  #props: LabelProps = {}
  #anchor = ''
  #x = NaN
  #y = NaN
  #scale = NaN
  #zIndex = -1
  #isShown = false

  constructor(
    readonly world: World,
    readonly entity: EntityRef,
    document: Document,
  ) {
    this.element = document.createElement('div')
    this.element.style.cssText = 'position:absolute;left:0;top:0;width:max-content;transform-origin:0 0;display:none'
  }

  /** Makes a copy in another layer, which follows this one's placement and content. */
  copyTo(layer: LabelLayer): LabelBox {
    const copy = new LabelBox(this.world, this.entity, this.element.ownerDocument)
    copy.setPlacement(this.#props)
    copy.setContent(this.content)
    this.copies.set(layer, copy)
    layer.add(copy)
    return copy
  }

  setPlacement(props: LabelProps): void {
    const { offset, anchor, occlude, fullSizeAt, className } = props
    this.#props = props
    for (const copy of this.copies.values()) copy.setPlacement(props)
    this.offset.set(numberAt(offset, 0, 0), numberAt(offset, 1, 0), numberAt(offset, 2, 0))
    this.#anchor = `translate(${numberAt(anchor, 0, 0.5) * -100}%,${numberAt(anchor, 1, 0.5) * 100 - 100}%)`
    // Makes the next `moveTo` write the transform, which holds the anchor.
    this.#x = NaN
    this.occludes = Boolean(occlude)
    this.fullSizeAt = fullSizeAt ?? 0
    this.element.className = className ?? ''
  }

  setContent(content: ReactNode): void {
    this.content = content
    this.onChange?.()
    for (const copy of this.copies.values()) copy.setContent(content)
  }

  setShown(isShown: boolean): void {
    if (isShown !== this.#isShown) this.element.style.display = isShown ? '' : 'none'
    this.#isShown = isShown
  }

  /** In CSS pixels from the viewport's top left. */
  moveTo(x: number, y: number, scale: number): void {
    if (x === this.#x && y === this.#y && scale === this.#scale) return
    this.#x = x
    this.#y = y
    this.#scale = scale
    this.element.style.transform = `translate(${x}px,${y}px) scale(${scale}) ${this.#anchor}`
  }

  setZIndex(zIndex: number): void {
    if (zIndex === this.#zIndex) return
    this.#zIndex = zIndex
    this.element.style.zIndex = String(zIndex)
  }
}
