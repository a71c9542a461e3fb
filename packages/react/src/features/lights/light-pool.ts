import type { Component, Entity, Query } from '#core'
import type { Drawer, View } from '../../engine.js'
import { Bank, type BankLimits, type PooledLight } from './bank.js'
import { Ranking } from './ranking.js'
import { shadowsOf, type Shadows } from './shadows.js'

/** three's materials divide by π. With it undone, an intensity of 1 shows a surface's full colour. */
export const THREE_INTENSITY = Math.PI

/** Whether a light is on. One that is no finite number would spread to every lit pixel. */
export function shines(visible: boolean, intensity: number): boolean {
  return visible && intensity !== 0 && Number.isFinite(intensity)
}

export interface PoolLimits {
  readonly plain: BankLimits
  readonly casting: BankLimits
  readonly castsByDefault: boolean
}

type Switches = { intensity: number; visible: boolean; castShadow: boolean; reserve: number }

/** Hands the three.js lights of one kind to the entities that matter most, anew in each frame. */
export abstract class LightPool<Kind extends PooledLight> implements Drawer {
  /** Whether there is room for a light even before the first one comes. */
  keepsSpare = true
  /** How many of its entities are not hidden, on or off. */
  present = 0
  protected readonly shadows: Shadows
  readonly #query: Query
  readonly #plain: Bank<Kind>
  readonly #casting: Bank<Kind>
  readonly #ranking: Ranking
  readonly #castersRanking: Ranking
  #programCount = -1

  constructor(
    protected readonly view: View,
    private readonly component: Component,
    private readonly limits: PoolLimits,
  ) {
    this.shadows = shadowsOf(view)
    this.#query = view.world.query(component)
    this.#plain = new Bank(view.root, limits.plain, () => this.create(false))
    this.#casting = new Bank(view.root, limits.casting, () => this.shadows.adopt(this.create(true)))
    this.#ranking = new Ranking(limits.plain.most + limits.casting.most)
    this.#castersRanking = new Ranking(limits.casting.most)
  }

  protected abstract create(casts: boolean): Kind
  /** How much a light that is on matters to the picture. */
  protected abstract relevance(entity: Entity, index: number): number
  protected abstract show(light: Kind, entity: Entity, index: number): void
  /** Puts an unused light where its shadow map takes in the whole scene. */
  protected park?(light: Kind): void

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

  /** The spare light, in a frame in which no entity has it. */
  protected takeDefault(): Kind {
    return (this.#casting.isFull ? this.#plain : this.#casting).take()
  }

  #rankAndMakeRoom(): void {
    const { world, poses } = this.view
    const { entities, indices } = this.#query
    const { isOn } = this.shadows
    const spare = Number(this.keepsSpare)
    const isSpareCasting = isOn && this.limits.castsByDefault
    let plain = 0
    let casting = 0
    let plainReserve = isSpareCasting ? 0 : spare
    let castingReserve = isSpareCasting ? spare : 0
    this.present = this.#ranking.size = this.#castersRanking.size = 0
    for (let i = 0; i < entities.length; i++) {
      const { intensity, visible, castShadow, reserve } = world.get(entities[i], this.component) as Switches
      const casts = isOn && castShadow
      // Those that are off get room too, so that switching them on changes no shader.
      if (casts) casting++
      else plain++
      if (casts && reserve > castingReserve) castingReserve = reserve
      if (!casts && reserve > plainReserve) plainReserve = reserve
      if (poses.isHidden(indices[i])) continue
      this.present++
      if (!shines(visible, intensity)) continue
      const relevance = this.relevance(entities[i], indices[i])
      this.#ranking.offer(i, relevance)
      if (casts) this.#castersRanking.offer(i, relevance)
    }
    casting = Math.max(casting, castingReserve)
    if (!isOn) this.#casting.clear()
    this.#casting.begin(casting)
    this.#plain.begin(Math.max(plain, plainReserve) + Math.max(0, casting - this.limits.casting.most))
  }

  /** Draws the unused shadow maps once whenever new shaders have come, so that their depth shaders come with them. */
  #warmUpSpareCasters(): void {
    const { lights, used } = this.#casting
    if (lights.length === 0) return
    const programCount = this.view.renderer.info.programs?.length ?? 0
    for (let i = used; i < lights.length; i++) {
      if (programCount === this.#programCount && lights[i].shadow.map) continue
      this.park?.(lights[i])
      lights[i].shadow.needsUpdate = true
    }
    this.#programCount = programCount
  }
}
