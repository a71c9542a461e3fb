import type { OrthographicCamera } from 'three'
import type { ParticleSettings } from '#core/features/particles/particle-settings.js'
import { OpenScopes } from '#core/kernel/scene/scopes.js'
import type { Drawer, View } from '../../engine.js'
import { painterOf } from '../../render/flat/painter.js'
import { Births } from './births.js'
import type { Nozzle } from './nozzle.js'
import { ParticleBatch } from './particle-batch.js'
import { MAX_PARTICLES } from './particle-buffer.js'

/** Beyond this many depths in 2D, particles of one image and blending join the nearest. */
const MAX_DEPTHS = 16

/** Empty batches that are kept, so that the next burst loads and compiles nothing. */
const MAX_SPARE = 16

/** The default sizes and speeds suit a view that is this many units high. */
const USUAL_VIEW_HEIGHT = 8

/** All the particles of one view, and the clock that they live by. */
export class ViewParticles implements Drawer {
  /** Game time in seconds as this frame draws it, which is between the last two ticks. */
  now = -Infinity
  readonly #batches: ParticleBatch[] = []
  readonly #births: Births
  /** Counted here, since a restore may set the world's back. */
  #ticks = 0
  #openScopes: readonly number[] = []
  readonly #stopObserving: () => void

  constructor(private readonly view: View) {
    this.#births = new Births(view.colors)
    this.#stopObserving = view.world.observe({ tickEnded: () => this.#ticks++ })
    this.#readClock()
  }

  get isTimePassing(): boolean {
    return !this.view.world.paused && this.view.world.timeScale > 0
  }

  get isBusy(): boolean {
    for (let i = 0; i < this.#batches.length; i++) if (this.#batches[i].buffer.count > 0) return this.isTimePassing
    return false
  }

  /** When something that happened as `tick` began is first seen: no later than the frame that shows its cause. */
  timeOf(tick: number): number {
    const { world } = this.view
    const ticksAgo = world.tick - tick
    return ticksAgo > 0 ? (this.#ticks - ticksAgo) / world.tickRate : this.#readClock()
  }

  /** Runs before any emitter's. */
  draw(): void {
    this.#readClock()
    const { open } = this.view.world.service(OpenScopes)
    // The list is replaced whenever a scene closes.
    const hasSceneClosed = open !== this.#openScopes
    this.#openScopes = open
    for (let i = this.#batches.length - 1, spare = 0; i >= 0; i--) {
      const batch = this.#batches[i]
      if (hasSceneClosed) batch.buffer.compact(this.now, open)
      batch.age(this.now)
      if (batch.buffer.count === 0 && (hasSceneClosed || ++spare > MAX_SPARE)) this.#batches.splice(i, 1)[0].free()
    }
  }

  finish(): void {
    for (let i = 0; i < this.#batches.length; i++) this.#batches[i].flush(this.now)
  }

  /** Gives birth to `count` particles, the first at the time `first` and the others `interval` seconds apart. */
  emit(settings: ParticleSettings, nozzle: Nozzle, count: number, first: number, interval: number): void {
    const { now } = this
    if (nozzle.scope !== 0 && !this.#openScopes.includes(nozzle.scope)) return
    const oldest = now - Math.max(settings.lifetime.min, settings.lifetime.max)
    const end = Math.floor(count)
    const dead = first > oldest ? 0 : interval > 0 ? Math.ceil((oldest - first) / interval) : end
    if (dead >= end) return

    const camera = this.view.camera as OrthographicCamera
    const isOrthographic = camera.isOrthographicCamera === true
    const isFlat = settings.flat === 'auto' ? isOrthographic : settings.flat
    const unit = isOrthographic ? Math.abs(camera.top - camera.bottom) / camera.zoom / USUAL_VIEW_HEIGHT : 1
    const batch = this.#batchFor(settings, isFlat ? this.#depthOf(nozzle) : undefined)
    const { buffer } = batch
    const born = Math.min(end - dead, MAX_PARTICLES - buffer.bornInFrame)
    buffer.makeRoom(born, now)
    this.#births.prepare(settings, nozzle, isFlat, unit, interval > 0)
    this.#births.write(buffer, born, first + (end - born) * interval, interval, now)
    batch.age(now)
  }

  dispose(): void {
    this.#stopObserving()
    for (const batch of this.#batches.splice(0)) batch.free()
  }

  #readClock(): number {
    const { alpha, tickRate } = this.view.world
    return (this.now = Math.max(this.now, (this.#ticks - 1 + alpha) / tickRate))
  }

  /** Its place in the painter's order, where the camera faces the XY plane. */
  #depthOf({ pose }: Nozzle): number | undefined {
    const painter = painterOf(this.view)
    painter.aim()
    return Math.abs(painter.back.z) > 0.9999 ? painter.depthOf(pose[9], pose[10], pose[11]) : undefined
  }

  #batchFor({ src, blending }: ParticleSettings, depth: number | undefined): ParticleBatch {
    let empty: ParticleBatch | undefined
    let nearest: ParticleBatch | undefined
    let depths = 0
    for (let i = 0; i < this.#batches.length; i++) {
      const batch = this.#batches[i]
      if (batch.src !== src || batch.blending !== blending) continue
      if (batch.plane === depth) return batch
      if (batch.plane === undefined || depth === undefined) continue
      depths++
      if (batch.buffer.count === 0) empty = batch
      if (!nearest || Math.abs(batch.plane - depth) < Math.abs(nearest.plane! - depth)) nearest = batch
    }
    if (empty) empty.setPlane(depth)
    else if (depths >= MAX_DEPTHS) return nearest!
    else this.#batches.push((empty = new ParticleBatch(this.view, src, blending, depth)))
    return empty
  }
}

export function particlesOf(view: View): ViewParticles {
  return view.drawer(createViewParticles, 'playset/particle-batches')
}

const createViewParticles = (view: View): ViewParticles => new ViewParticles(view)
