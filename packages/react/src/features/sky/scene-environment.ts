import { Euler, type Scene, type Texture } from 'three'

/** Borrows a scene's environment, and gives it back as it was. */
export class SceneEnvironment {
  #scene: Scene | undefined
  #lent: Texture | undefined
  #hostTexture: Texture | null = null
  #hostIntensity = 1
  readonly #hostRotation = new Euler()

  /** `rotation` is about +Y, in radians. */
  set(scene: Scene, texture: Texture, intensity: number, rotation: number): void {
    if (!this.#scene) {
      this.#hostIntensity = scene.environmentIntensity
      this.#hostRotation.copy(scene.environmentRotation)
    }
    // Also one that the host has set since, as when its own file arrives late.
    if (scene.environment !== this.#lent) this.#hostTexture = scene.environment
    this.#scene = scene
    scene.environment = this.#lent = texture
    scene.environmentIntensity = intensity
    scene.environmentRotation.set(0, rotation, 0)
  }

  restore(): void {
    const scene = this.#scene
    if (!scene) return
    if (scene.environment === this.#lent) scene.environment = this.#hostTexture
    scene.environmentIntensity = this.#hostIntensity
    scene.environmentRotation.copy(this.#hostRotation)
    this.#scene = this.#lent = undefined
  }
}
