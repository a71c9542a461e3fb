import type { Light, LightShadow, Object3D } from 'three'

export type PooledLight = Light & { shadow: LightShadow }

export interface PoolLimits {
  /** How many lights are added at a time. */
  readonly step: number
  readonly max: number
}

/**
 * three.js lights of one kind that stay in the scene, dark while unused. Shaders are compiled for the number of lights,
 * so that number must change as seldom as it can.
 */
export class LightPool<Kind extends PooledLight> {
  readonly lights: Kind[] = []
  /** How many have been taken in this frame. */
  used = 0

  constructor(
    private readonly root: Object3D,
    private readonly limits: PoolLimits,
    private readonly create: () => Kind,
  ) {}

  get isFull(): boolean {
    return this.used === this.lights.length
  }

  /** Starts a frame with every light dark, and with room for `count` if the limit allows. */
  begin(count: number): void {
    const { lights, limits } = this
    const size = Math.min(limits.max, Math.ceil(count / limits.step) * limits.step)
    while (lights.length < size) {
      const light = this.create()
      lights.push(light)
      this.root.add(light)
    }
    for (let i = 0; i < lights.length; i++) {
      lights[i].intensity = 0
      lights[i].shadow.autoUpdate = false
    }
    this.used = 0
  }

  take(): Kind {
    const light = this.lights[this.used++]
    light.shadow.autoUpdate = true
    return light
  }

  clear(): void {
    if (this.lights.length === 0) return
    for (const light of this.lights.splice(0)) {
      light.removeFromParent()
      light.dispose()
    }
  }
}
