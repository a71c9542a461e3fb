import { Vector3, type OrthographicCamera } from 'three'
import type { ParticleSettings } from '#core/features/particles/particle-settings.js'
import { flatOrderOf, type Drawer, type View } from '../../engine.js'
import { ParticleBatch } from './particle-batch.js'
import { MAX_PARTICLES } from './particle-buffer.js'
import { POSITION, type ParticleSource } from './particle-source.js'
import { ParticleSpawner } from './particle-spawner.js'

/** Beyond this many depths, particles of one image and blending join the nearest. */
const MAX_DEPTHS = 16

/** Empty batches that are kept, so that the next burst loads and compiles nothing. */
const MAX_SPARE = 16

/** The default sizes and speeds suit a view that is this many units high. */
const REFERENCE_VIEW_HEIGHT = 8

/** All the particles of one view, and the clock that they live by. */
export class ViewParticles implements Drawer {
  /** Game time in seconds as this frame draws it, which is between the last two ticks. */
  now = -Infinity
  readonly #batches: ParticleBatch[] = []
  readonly #origin = new Vector3()
  readonly #spawner: ParticleSpawner
  /** The ticks since the drawer started. `world.tick` will not do, since a restore may set it back. */
  #ticks = 0
  #openScopes: readonly number[] = []
  readonly #stopObserving: () => void

  constructor(private readonly view: View) {
    this.#spawner = new ParticleSpawner(view.colors)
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

  /** The birth time for something that happened as `tick` began. It is no later than the frame that shows that tick. */
  timeOf(tick: number): number {
    const { world } = this.view
    const ticksAgo = world.tick - tick
    return ticksAgo > 0 ? (this.#ticks - ticksAgo) / world.tickRate : this.#readClock()
  }

  /** Runs before the `draw` of emitters and bursts, because they start this drawer before their own is added. */
  draw(): void {
    this.#readClock()
    flatOrderOf(this.view).update()
    const open = this.view.world.openScopes
    // The list is replaced whenever a scene closes.
    const hasSceneClosed = open !== this.#openScopes
    this.#openScopes = open
    for (let i = this.#batches.length - 1, spare = 0; i >= 0; i--) {
      const batch = this.#batches[i]
      if (hasSceneClosed) batch.buffer.compact(this.now, open)
      batch.update(this.now)
      if (batch.buffer.count > 0) continue
      spare++
      if (hasSceneClosed || spare > MAX_SPARE) this.#batches.splice(i, 1)[0].free()
    }
  }

  finish(): void {
    for (let i = 0; i < this.#batches.length; i++) this.#batches[i].flush(this.now)
  }

  /** Gives birth to `count` particles, the first at the time `first` and the others `interval` seconds apart. */
  emit(settings: ParticleSettings, source: ParticleSource, count: number, first: number, interval: number): void {
    const { now } = this
    if (source.scope !== 0 && !this.#openScopes.includes(source.scope)) return
    const oldest = now - Math.max(settings.lifetime.min, settings.lifetime.max)
    const end = Math.floor(count)
    // Those that would have died by now are skipped.
    let dead = 0
    if (first <= oldest) dead = interval > 0 ? Math.ceil((oldest - first) / interval) : end
    if (dead >= end) return

    const camera = this.view.camera as OrthographicCamera
    const isOrthographic = camera.isOrthographicCamera === true
    const isFlat = settings.flat === 'auto' ? isOrthographic : settings.flat
    const unit = isOrthographic ? Math.abs(camera.top - camera.bottom) / camera.zoom / REFERENCE_VIEW_HEIGHT : 1
    const plane = isFlat ? this.#depthOf(source) : undefined
    const batch = plane === undefined ? this.#batchAt(settings, source) : this.#batchFor(settings, plane)
    const { buffer } = batch
    const born = Math.min(end - dead, MAX_PARTICLES - buffer.bornInFrame)
    buffer.reserve(born, now)
    this.#spawner.prepare(settings, source, isFlat, unit, interval > 0)
    this.#spawner.write(buffer, born, first + (end - born) * interval, interval, now)
    batch.update(now)
  }

  dispose(): void {
    this.#stopObserving()
    for (const batch of this.#batches.splice(0)) batch.free()
  }

  #readClock(): number {
    const { alpha, tickRate } = this.view.world
    this.now = Math.max(this.now, (this.#ticks - 1 + alpha) / tickRate)
    return this.now
  }

  /** A source's depth in the `FlatOrder`, or `undefined` unless the camera faces the XY plane. */
  #depthOf({ matrix }: ParticleSource): number | undefined {
    const order = flatOrderOf(this.view)
    order.update()
    const facesPlane = Math.abs(order.towardsCamera.z) > 0.9999
    return facesPlane ? order.depthOf(matrix[POSITION], matrix[POSITION + 1], matrix[POSITION + 2]) : undefined
  }

  /** In 3D: a batch with nothing painted between it and the source, or else as in `#batchFor`. */
  #batchAt({ src, blending }: ParticleSettings, { matrix }: ParticleSource): ParticleBatch {
    const origin = this.#origin.fromArray(matrix, POSITION)
    let found: ParticleBatch | undefined
    let empty: ParticleBatch | undefined
    let nearest: ParticleBatch | undefined
    let depths = 0
    for (let i = 0; i < this.#batches.length && !found; i++) {
      const batch = this.#batches[i]
      if (batch.src !== src || batch.blending !== blending || batch.plane !== undefined) continue
      depths++
      if (batch.buffer.count === 0) empty = batch
      else if (batch.depthBehind(origin) === batch.depthBehind(batch.origin)) found = batch
      if (!nearest || batch.origin.distanceTo(origin) < nearest.origin.distanceTo(origin)) nearest = batch
    }
    found ??= empty
    if (!found && nearest && depths >= MAX_DEPTHS) return nearest
    if (!found) {
      found = new ParticleBatch(this.view, src, blending, undefined)
      this.#batches.push(found)
    }
    found.origin.copy(origin)
    return found
  }

  /** The batch at this depth, or else an empty one moved there, or a new one, or beyond `MAX_DEPTHS` the nearest. */
  #batchFor({ src, blending }: ParticleSettings, depth: number): ParticleBatch {
    let empty: ParticleBatch | undefined
    let nearest: ParticleBatch | undefined
    let depths = 0
    for (let i = 0; i < this.#batches.length; i++) {
      const batch = this.#batches[i]
      if (batch.src !== src || batch.blending !== blending) continue
      if (batch.plane === depth) return batch
      if (batch.plane === undefined) continue
      depths++
      if (batch.buffer.count === 0) empty = batch
      if (!nearest || Math.abs(batch.plane - depth) < Math.abs(nearest.plane! - depth)) nearest = batch
    }
    if (empty) {
      empty.setPlane(depth)
      return empty
    }
    if (nearest && depths >= MAX_DEPTHS) return nearest
    const batch = new ParticleBatch(this.view, src, blending, depth)
    this.#batches.push(batch)
    return batch
  }
}

/** The particles of a view, which its emitters and bursts share. */
export function particlesOf(view: View): ViewParticles {
  return view.drawer(createViewParticles, 'playset/particle-batches')
}

const createViewParticles = (view: View): ViewParticles => new ViewParticles(view)
