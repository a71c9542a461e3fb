import type { Component, Entity, Query } from '#core'
import type { Drawer, View } from '../../engine.js'
import { LightPool, type PooledLight, type PoolLimits } from './light-pool.js'
import { Ranking } from './ranking.js'
import { shadowsOf, type Shadows } from './shadows.js'

/** three's materials divide by π. With it undone, an intensity of 1 shows a surface's full colour. */
export const THREE_INTENSITY = Math.PI

/** An intensity that is not finite counts as off, because it would spread to every lit pixel. */
export function isLightOn(visible: boolean, intensity: number): boolean {
  return visible && intensity !== 0 && Number.isFinite(intensity)
}

export interface LightLimits {
  /** For lights that cast no shadows. */
  readonly plain: PoolLimits
  /** For lights that do. */
  readonly casting: PoolLimits
  /** The default of the component's `castShadow`, which decides the pool in which room is kept for a first light. */
  readonly castsByDefault: boolean
}

/** The fields that directional, point and spot lights all have. */
type SharedValues = { intensity: number; visible: boolean; castShadow: boolean; reserve: number }

/** Draws one kind of light. In each frame it ranks the entities, and gives the pools' three.js lights to the best. */
export abstract class LightDrawer<Kind extends PooledLight> implements Drawer {
  /** Whether the pools keep room for one light while no entity needs it. */
  reservesOne = true
  /** How many of its entities are not hidden, on or off. */
  presentCount = 0
  protected readonly shadows: Shadows
  readonly #query: Query
  readonly #plain: LightPool<Kind>
  readonly #casting: LightPool<Kind>
  readonly #ranking: Ranking
  readonly #castersRanking: Ranking
  #programCount = -1

  constructor(
    protected readonly view: View,
    private readonly component: Component,
    private readonly limits: LightLimits,
  ) {
    this.shadows = shadowsOf(view)
    this.#query = view.world.query(component)
    this.#plain = new LightPool(view.root, limits.plain, () => this.create(false))
    this.#casting = new LightPool(view.root, limits.casting, () => this.shadows.enableCasting(this.create(true)))
    this.#ranking = new Ranking(limits.plain.max + limits.casting.max)
    this.#castersRanking = new Ranking(limits.casting.max)
  }

  protected abstract create(casts: boolean): Kind
  /** How much a light that is on matters to the picture. */
  protected abstract relevance(entity: Entity, index: number): number
  /** Copies an entity's values and pose into a three.js light. */
  protected abstract show(light: Kind, entity: Entity, index: number): void
  /** Puts an unused light where its shadow map takes in the whole scene. */
  protected prepareForWarmUp?(light: Kind): void

  draw(): void {
    const { entities, indices } = this.#query
    const casters = this.#castersRanking
    const all = this.#ranking
    this.#rankAndMakeRoom()
    for (let i = 0; i < casters.size; i++) {
      this.show(this.#casting.take(), entities[casters.items[i]], indices[casters.items[i]])
    }
    // A caster for which there is no shadow map still shines.
    for (let i = 0; i < all.size && !this.#plain.isFull; i++) {
      if (!casters.has(all.items[i])) this.show(this.#plain.take(), entities[all.items[i]], indices[all.items[i]])
    }
    this.#warmUpSpareCasters()
  }

  dispose(): void {
    this.#plain.clear()
    this.#casting.clear()
  }

  /** Takes the light that `reservesOne` keeps room for. Only for a frame in which no entity has been given one. */
  protected takeReserved(): Kind {
    return (this.#casting.isFull ? this.#plain : this.#casting).take()
  }

  #rankAndMakeRoom(): void {
    const { world, poses } = this.view
    const { entities, indices } = this.#query
    const { isOn } = this.shadows
    const reserved = this.reservesOne ? 1 : 0
    const isReservedCasting = isOn && this.limits.castsByDefault
    let plain = 0
    let casting = 0
    let plainReserve = isReservedCasting ? 0 : reserved
    let castingReserve = isReservedCasting ? reserved : 0
    this.presentCount = 0
    this.#ranking.size = 0
    this.#castersRanking.size = 0
    for (let i = 0; i < entities.length; i++) {
      const { intensity, visible, castShadow, reserve } = world.get(entities[i], this.component) as SharedValues
      const casts = isOn && castShadow
      // Lights that are off get room too, so that switching them on changes no shader.
      if (casts) casting++
      else plain++
      if (casts && reserve > castingReserve) castingReserve = reserve
      if (!casts && reserve > plainReserve) plainReserve = reserve
      if (poses.isAbsent(indices[i])) continue
      this.presentCount++
      if (!isLightOn(visible, intensity)) continue
      const relevance = this.relevance(entities[i], indices[i])
      this.#ranking.offer(i, relevance)
      if (casts) this.#castersRanking.offer(i, relevance)
    }
    casting = Math.max(casting, castingReserve)
    if (!isOn) this.#casting.clear()
    this.#casting.begin(casting)
    this.#plain.begin(Math.max(plain, plainReserve) + Math.max(0, casting - this.limits.casting.max))
  }

  /**
   * Draws the unused shadow maps once whenever the renderer has compiled new shaders. That compiles the matching depth
   * shaders at the same time, and not later when a light starts to cast.
   */
  #warmUpSpareCasters(): void {
    const { lights, used } = this.#casting
    if (lights.length === 0) return
    const programCount = this.view.renderer.info.programs?.length ?? 0
    for (let i = used; i < lights.length; i++) {
      if (programCount === this.#programCount && lights[i].shadow.map) continue
      this.prepareForWarmUp?.(lights[i])
      lights[i].shadow.needsUpdate = true
    }
    this.#programCount = programCount
  }
}
