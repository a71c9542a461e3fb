import { Euler, type Scene, type Texture } from 'three'

/** Sets a scene's environment map, and remembers the host's own so that `restore` can put it back. */
export class SceneEnvironment {
  #scene: Scene | undefined
  #skyTexture: Texture | undefined
  #hostTexture: Texture | null = null
  #hostIntensity = 1
  readonly #hostRotation = new Euler()

  /** `rotation` is about +Y, in radians. */
  set(scene: Scene, texture: Texture, intensity: number, rotation: number): void {
    if (!this.#scene) {
      this.#hostIntensity = scene.environmentIntensity
      this.#hostRotation.copy(scene.environmentRotation)
    }
    // The host may set its own map at any time, as when its file arrives late.
    if (scene.environment !== this.#skyTexture) this.#hostTexture = scene.environment
    this.#scene = scene
    this.#skyTexture = texture
    // By this name, the views of other cameras know that it is not the host's map.
    texture.name = 'playset/sky'
    scene.environment = texture
    scene.environmentIntensity = intensity
    scene.environmentRotation.set(0, rotation, 0)
  }

  restore(): void {
    const scene = this.#scene
    if (!scene) return
    if (scene.environment === this.#skyTexture) scene.environment = this.#hostTexture
    scene.environmentIntensity = this.#hostIntensity
    scene.environmentRotation.copy(this.#hostRotation)
    this.#scene = undefined
    this.#skyTexture = undefined
  }
}
