import { Vector4, type IUniform, type Material, type WebGLRenderer, type WebGLRenderTarget } from 'three'
import type { ToneMapping, Values } from '#core'
import { chainCallback } from '../view/chain-callback.js'
import type { Drawer } from '../view/drawer.js'
import { sceneOf } from '../view/scene-of.js'
import type { View } from '../view/view.js'

type Curve = Values<typeof ToneMapping.schema>['curve']

/** How one view lights and tone maps its PBR surfaces. The drawers of lights, the sky and `ToneMapping` write it. */
export interface Look {
  curve: Curve
  exposure: number
  /** Whether the default lights shine. Otherwise the studio only shows in reflections, as bright as the scene's lights. */
  hasDefaultLights: boolean
  /** Whether the sky has asked for the default lights to be off. */
  isLitBySkyAlone: boolean
}

/** three.js's functions for the curves, in the order of their numbers in the shader. */
const CURVES: readonly { readonly curve: Curve; readonly name: string }[] = [
  { curve: 'neutral', name: 'Neutral' },
  { curve: 'aces', name: 'ACESFilmic' },
  { curve: 'agx', name: 'AgX' },
  { curve: 'cineon', name: 'Cineon' },
  { curve: 'reinhard', name: 'Reinhard' },
  { curve: 'linear', name: 'Linear' },
]
const NO_CURVE = -1

/** How the default lights are divided on a PBR surface. The sun needs a share only to cast shadows. */
const WITHOUT_SHADOWS = { studio: 1.1, sun: 0 }
const WITH_SHADOWS = { studio: 0.33, sun: 0.9 }
const OWN_LIGHTS = { studio: 0, sun: 1 }

/**
 * GLSL that declares the uniform `playsetLook` and `vec3 applyLook(vec3)`, which exposes and tone maps a linear colour. Put it
 * before `#include <tonemapping_fragment>`: where the renderer has a curve of its own, it leaves the mapping to that.
 */
export const lookCode = (): string => /* glsl */ `
uniform vec4 playsetLook;
#define LOOK_STUDIO playsetLook.x
#define LOOK_SUN playsetLook.y
#define LOOK_EXPOSURE playsetLook.z
#define LOOK_CURVE int(playsetLook.w)
#ifndef TONE_MAPPING
  #include <tonemapping_pars_fragment>
#endif

vec3 applyLook(vec3 color) {
  color *= LOOK_EXPOSURE;
  #ifndef TONE_MAPPING
    ${CURVES.map(({ name }, i) => `if (LOOK_CURVE == ${i}) color = ${name}ToneMapping(color);`).join('\nelse ')}
  #endif
  return color;
}`

/** The renders that are under way on each renderer, the innermost last. Views share materials, which look here. */
const renders = /* @__PURE__ */ new WeakMap<WebGLRenderer, { look: ViewLook; target: WebGLRenderTarget | null }[]>()

class ViewLook implements Look, Drawer {
  curve: Curve = 'neutral'
  exposure = 1
  hasDefaultLights = false
  isLitBySkyAlone = false
  readonly #stops: (() => void)[] = []
  /** The list that it was last on. */
  #renders: unknown[] = []

  constructor(readonly view: View) {}

  finish(): void {
    // A render that threw has not taken itself off.
    this.#renders.length = 0
    const scene = this.#stops.length === 0 && sceneOf(this.view)
    if (!scene) return
    this.#stops.push(
      chainCallback(scene, 'onBeforeRender', (renderer) => this.#begin(renderer)),
      chainCallback(scene, 'onAfterRender', () => this.#renders.pop()),
    )
  }

  dispose(): void {
    for (const stop of this.#stops) stop()
  }

  #begin(renderer: WebGLRenderer): void {
    const list = renders.get(renderer) ?? []
    renders.set(renderer, list)
    list.push({ look: this, target: renderer.getRenderTarget() })
    this.#renders = list
  }
}

const createLook = (view: View): ViewLook => new ViewLook(view)

/** The look of a view. */
export function lookOf(view: View): Look {
  return view.drawer(createLook, 'playset/look')
}

/** The uniform that `lookCode` declares, for a material's `onBeforeCompile`. It follows whichever view is being rendered. */
export function lookUniform(renderer: WebGLRenderer, material: Material): IUniform<Vector4> {
  const value = new Vector4()
  return {
    get value() {
      const render = renders.get(renderer)?.at(-1)
      if (!render) return value.set(OWN_LIGHTS.studio, OWN_LIGHTS.sun, 1, NO_CURVE)
      const { look, target } = render
      const defaults = renderer.shadowMap.enabled ? WITH_SHADOWS : WITHOUT_SHADOWS
      const { studio, sun } = look.hasDefaultLights ? defaults : OWN_LIGHTS
      // What is behind glass is first drawn to a target of three's own, and is exposed and mapped with the glass.
      const isMapped = material.toneMapped && look.curve !== 'none' && renderer.getRenderTarget() === target
      // Any other target, such as an effect composer's, gets the light itself, and whoever reads it does the mapping.
      const isPicture = !target || 'isXRRenderTarget' in target || look.view.settings.texture !== ''
      const curve = isMapped && isPicture ? numberOf(look.curve) : NO_CURVE
      return value.set(studio, sun, isMapped ? look.exposure : 1, curve)
    },
  }
}

function numberOf(curve: Curve): number {
  for (let i = 0; i < CURVES.length; i++) if (CURVES[i].curve === curve) return i
  return NO_CURVE
}
