import { FramebufferTexture, LinearFilter, Vector2 } from 'three'
import { defineService, type World } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { Drawer, View } from '../../engine.js'
import { Cover, COVER_ORDER, COVER_SHAPES } from './cover.js'
import { LabelCover } from './label-cover.js'
import { MotionPreference } from './motion-preference.js'

export interface TransitionLook {
  readonly kind: 'fade' | 'crossfade' | 'wipe' | 'iris'
  readonly color: string
  readonly duration: number
}

/** The first frames of a level compile shaders and are slow. No frame counts for more seconds than this, or they would skip the reveal. */
const MAX_STEP = 0.1

class TransitionRequests {
  /** The latest. Each is a new object, by which a drawer tells that it has yet to show it. */
  look: TransitionLook | undefined
  readonly drawers = new Set<TransitionDrawer>()

  constructor(private readonly world: World) {}

  start(look: TransitionLook): void {
    this.look = look
    this.world.wake()
  }
}

export const Transitions = /* @__PURE__ */ defineService('playset/Transitions', {
  create: (world) => new TransitionRequests(world),
})

/** Covers the last picture of a scene, waits until the next can be seen, and uncovers that. */
export class TransitionDrawer implements Drawer {
  #look: TransitionLook | undefined
  #phase: 'covering' | 'waiting' | 'uncovering' | 'done' = 'done'
  /** How much is covered, from 0 to 1. */
  #amount = 0
  /** The last picture of the scene that has left. */
  #picture: FramebufferTexture | undefined
  readonly #cover: Cover
  readonly #labels: LabelCover
  readonly #motion: MotionPreference

  constructor(private readonly view: View) {
    this.#cover = new Cover(view.overlay, COVER_ORDER.transition)
    this.#labels = new LabelCover(view, '--playset-transition')
    this.#motion = new MotionPreference(view.world)
    view.world.service(Transitions).drawers.add(this)
  }

  get isBusy(): boolean {
    return this.#phase !== 'done'
  }

  get hidesLevel(): boolean {
    return this.#phase === 'covering'
  }

  /** A canvas does not keep its picture, so this draws the last frame again, before React takes the scene apart. */
  keepPicture(): void {
    const { renderer, scene, camera, pictureSize: size, world } = this.view
    // Several scenes can leave in one commit, and the first has the whole picture.
    if (world.service(Transitions).look !== this.#look && this.#picture) return
    // The stand-in renderer draws nothing, and one that embeds share may be set up for another.
    const { x: width, y: height } = renderer.getDrawingBufferSize?.(new Vector2()) ?? { x: 0, y: 0 }
    if (!(width > 0 && Math.abs(width / height - size.width / size.height) < 0.02)) return
    if (renderer.getRenderTarget() || !renderer.getContextAttributes()?.alpha) return
    const picture = Object.assign(new FramebufferTexture(width, height), { magFilter: LinearFilter })
    const { autoClear } = renderer
    renderer.autoClear = true
    renderer.render(scene, camera)
    renderer.autoClear = autoClear
    renderer.copyFramebufferToTexture(picture)
    this.#picture?.dispose()
    this.#picture = picture
  }

  draw({ dt }: Frame): void {
    const { look } = this.view.world.service(Transitions)
    if (look && look !== this.#look) this.#begin(look)
    else if (this.#phase !== 'done') this.#advance(Math.min(dt, MAX_STEP))
    this.#labels.set(this.#phase === 'covering' ? 1 : this.#amount)
    if (this.#phase === 'done') return this.#cover.hide()
    const { kind, color } = this.#look!
    const isBlending = kind === 'crossfade' && this.#picture !== undefined
    const eased = this.#amount * this.#amount * (3 - 2 * this.#amount)
    this.#cover.show(this.view.colors.parse(color), isBlending ? 0 : eased, this.#shapeOf(kind))
    this.#cover.setPicture(this.#picture, isBlending ? eased : 1)
  }

  dispose(): void {
    this.view.world.tryService(Transitions)?.drawers.delete(this)
    this.#dropPicture()
    this.#cover.dispose()
    this.#labels.set(0)
  }

  #begin(look: TransitionLook): void {
    const hasFirstHalf = this.#picture !== undefined && look.kind !== 'crossfade'
    this.#look = look
    this.#phase = hasFirstHalf ? 'covering' : 'waiting'
    this.#amount = hasFirstHalf ? 0 : 1
  }

  #advance(seconds: number): void {
    const { world } = this.view
    const { kind, duration } = this.#look!
    const step = duration > 0 ? (seconds / duration) * (kind === 'crossfade' ? 1 : 2) : 1
    if (this.#phase === 'covering') {
      this.#amount = Math.min(1, this.#amount + step)
      if (this.#amount < 1) return
      this.#phase = 'waiting'
      this.#dropPicture()
    } else if (this.#phase === 'uncovering' || !(world.assets.starting || world.held)) {
      this.#amount = Math.max(0, this.#amount - step)
      this.#phase = this.#amount > 0 ? 'uncovering' : 'done'
      if (this.#phase === 'done') this.#dropPicture()
    }
  }

  #shapeOf(kind: TransitionLook['kind']): number {
    if (kind === 'fade' || kind === 'crossfade' || this.#motion.isReduced) return COVER_SHAPES.even
    if (kind === 'iris') return COVER_SHAPES.iris
    return this.#phase === 'covering' ? COVER_SHAPES.wipeOn : COVER_SHAPES.wipeOff
  }

  #dropPicture(): void {
    this.#picture?.dispose()
    this.#picture = undefined
  }
}
