import type { PlaysetError } from '#core'
import type { EmbedCore } from '../embed/embed-core.js'
import { createEmbedRenderer } from '../embed/embed-renderer.js'
import type { ModelProps } from './view-attributes.js'
import { ViewCanvas } from './view-canvas.js'
import { isMd2, ViewModel } from './view-model.js'
import { ViewWorld } from './view-world.js'

/** Text that differs for each model. */
export const modelKey = (props: ModelProps): string => `${props.src ?? ''} ${isMd2(props)}`

/** The world and canvas of a `<playset-view>` that has mounted. A model stays until the next has loaded or failed. */
export class ViewScene {
  readonly world: ViewWorld
  readonly #canvas: ViewCanvas | undefined
  readonly #stopWatching: () => void
  #key: string | undefined
  #shown: { readonly key: string; readonly model: ViewModel } | undefined
  #next: ViewModel | undefined
  /** Whether a frame has been drawn since the next model last changed, in which its drawers asked for their files. */
  #hasAskedForFiles = false

  constructor(
    private readonly core: EmbedCore,
    box: HTMLElement,
    canvas: HTMLCanvasElement,
    props: ModelProps,
  ) {
    this.world = new ViewWorld((error: PlaysetError) => core.reportFromWorld(error))
    this.#stopWatching = core.watchWorld(this.world)
    this.setProps(props)
    const renderer = createEmbedRenderer(canvas, core)
    this.#canvas = renderer && new ViewCanvas(core, this.world, renderer, box)
    if (!this.#canvas) return
    this.#canvas.onFrame = () => this.#update()
    this.#canvas.controller.setSuspended(this.#next !== undefined)
  }

  setProps(props: ModelProps): void {
    const key = modelKey(props)
    if (key !== this.#key) this.#replace(key, props)
    const model = this.#next ?? this.#shown?.model
    model?.setProps(props)
  }

  /** Writes the latest props to the world now, and not only in the next frame. */
  flush(): void {
    if (!this.#canvas || this.#next) return
    this.#shown?.model.update(this.#canvas.view)
    this.#canvas.controller.applyOptions()
  }

  dispose(): void {
    this.#stopWatching()
    this.#canvas?.dispose()
    this.world.dispose()
  }

  #replace(key: string, props: ModelProps): void {
    const { src } = props
    this.#key = key
    this.#next?.dispose()
    // A change back to the model that still shows needs no loading. One that failed is tried again.
    const isBack = key === this.#shown?.key && this.core.state.status === 'ready'
    if (!isBack && (!src || this.core.state.status !== 'ready')) this.#removeShown()
    this.#next = src && !isBack ? new ViewModel(this.world, { ...props, src }) : undefined
    this.#hasAskedForFiles = false
    this.#canvas?.controller.setSuspended(this.#next !== undefined)
  }

  #removeShown(): void {
    this.#shown?.model.dispose()
    this.#shown = undefined
  }

  #update(): void {
    const { view, controller, invalidate } = this.#canvas!
    const next = this.#next
    if (next) {
      const isComplete = !next.update(view) && this.#hasAskedForFiles && !this.world.assets.loading
      this.#hasAskedForFiles = true
      if (isComplete) {
        this.#removeShown()
        this.#shown = { key: this.#key!, model: next }
        this.#next = undefined
        next.show()
        this.core.viewer.forgetContent()
        controller.setSuspended(false)
        controller.frameAtOnce()
      } else if (!this.world.assets.loading) invalidate()
    }
    this.#shown?.model.update(view)
  }
}
