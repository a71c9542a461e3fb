import { EffectSettings, type World } from '#core'

/** Tells whether the player wants less motion, by the game's setting or else the system's. */
export class MotionPreference {
  readonly #system: MediaQueryList | undefined = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)')

  constructor(private readonly world: World) {}

  get isReduced(): boolean {
    const { motion } = this.world.resource(EffectSettings)
    return motion === 'auto' ? (this.#system?.matches ?? false) : motion === 'reduced'
  }
}
