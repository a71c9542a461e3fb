import type { Camera, IUniform } from 'three'
import type { View } from '../view/view.js'

/** How a `FlatMaterial` takes part in 2D lighting. */
export interface FlatLights {
  /**
   * For the fragment shader. It declares two functions:
   *
   * - `vec3 flatLight(vec3 position, vec3 right, vec3 up, vec3 bump, bool isBillboard)` gives the linear light that falls on
   *   a point of a picture with those axes, all in world space. `bump` is `vec3(0, 0, 1)` where there is no normal map.
   * - `vec3 flatBump(vec4 texel, float scale)` gives that from a pixel of a normal map. A clear one is flat.
   */
  readonly glsl: string
  /** Add these to the material's own. */
  readonly uniforms: Readonly<Record<string, IUniform>>
  /** Chooses the lights that a camera can see. Call it in the mesh's `onBeforeRender`. It is cheap to repeat. */
  prepare(camera: Camera): void
}

/** Where the drawers of a view find its 2D lighting. */
export interface FlatLighting {
  /** `undefined` while flat things show their own colours. `Lighting2D` sets it, ahead of drawers of the default `order`. */
  lights: FlatLights | undefined
}

const lightings = /* @__PURE__ */ new WeakMap<View, FlatLighting>()

/** The `FlatLighting` that all the drawers of a view share. */
export function flatLightingOf(view: View): FlatLighting {
  const lighting = lightings.get(view) ?? { lights: undefined }
  lightings.set(view, lighting)
  return lighting
}
