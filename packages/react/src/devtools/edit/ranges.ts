import type { Field } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'

/** A slider's least value, greatest value and step. */
type Range = readonly [number, number, number]

const SHARE: Range = [0, 1, 0.01]

/** By a built-in component's name and its field, or else by the field alone. */
const RANGES = /* @__PURE__ */ new Map<string, Range>([
  ['opacity', SHARE],
  ['roughness', SHARE],
  ['metalness', SHARE],
  ['penumbra', SHARE],
  ['blur', SHARE],
  ['volume', SHARE],
  ['intensity', [0, 5, 0.01]],
  ['emissiveIntensity', [0, 5, 0.01]],
  ['normalScale', [0, 3, 0.01]],
  ['decay', [0, 3, 0.01]],
  ['playset/AmbientLight.intensity', [0, 2, 0.01]],
  ['playset/PointLight.distance', [0, 100, 0.1]],
  ['playset/SpotLight.distance', [0, 100, 0.1]],
  ['playset/SpotLight.angle', [0.01, 1.57, 0.01]],
  ['playset/Skybox.intensity', [0, 3, 0.01]],
  ['playset/Skybox.lighting', [0, 2, 0.01]],
  ['playset/Skybox.rotation', [-3.14, 3.14, 0.01]],
  ['playset/Fog.near', [0, 200, 0.1]],
  ['playset/Fog.far', [0, 500, 0.1]],
  ['playset/Fog.density', [0, 0.2, 0.001]],
  ['playset/Camera.fov', [10, 120, 0.1]],
])

/** The Leva settings that give a built-in field its slider. The range binds only that: a typed value may leave it. */
export function sliderFor(component: string, name: string, { initial, kind }: Field): AnyValues | undefined {
  if (!component.startsWith('playset/') || typeof initial !== 'number' || !/^f(32|64)$/.test(kind)) return undefined
  const range = RANGES.get(`${component}.${name}`) ?? RANGES.get(name)
  return range && { min: range[0], max: range[1], step: range[2], pad: range[2] < 0.01 ? 3 : 2 }
}
