import { pow } from '../../engine.js'
import type { GltfCamera, GltfLight } from '../../formats.js'
import type { NodeCamera, NodeLight } from './model-node.js'

const FORWARD = { x: 0, y: 0, z: -1 }
/** The format's light falls with the square of the distance, and Playset's is measured 2 units away. */
const CANDELA_PER_INTENSITY = Math.PI * 4
const LUX_PER_INTENSITY = Math.PI
/** A camera with no far plane sees this many times as far as its near one. */
const ENDLESS_DEPTH = 1e6

const positiveOr = (value: number | undefined, otherwise: number): number =>
  Number.isFinite(value) && value! > 0 ? value! : otherwise

/** `undefined` for no light, or one of an unknown type. */
export function nodeLightOf(light: GltfLight | undefined): NodeLight | undefined {
  if (!light) return undefined
  const linear = [0, 1, 2].map((channel) => positiveOr(light.color?.[channel] ?? 1, 0))
  // A CSS colour has 8 bits a channel, so its brightness goes into the intensity.
  const brightest = Math.max(...linear)
  const color = `#${linear.map((channel) => srgbHexOf(channel / brightest || 0)).join('')}`
  const strength = positiveOr(light.intensity ?? 1, 0) * brightest
  if (light.type === 'directional') {
    return { type: 'directional', props: { color, intensity: strength / LUX_PER_INTENSITY, direction: FORWARD } }
  }
  const props = { color, intensity: strength / CANDELA_PER_INTENSITY, distance: positiveOr(light.range, 0), decay: 2 }
  if (light.type === 'point') return { type: 'point', props }
  if (light.type !== 'spot') return undefined
  const angle = Math.min(positiveOr(light.spot?.outerConeAngle, Math.PI / 4), Math.PI / 2)
  const penumbra = Math.max(0, 1 - positiveOr(light.spot?.innerConeAngle, 0) / angle)
  return { type: 'spot', props: { ...props, direction: FORWARD, angle, penumbra } }
}

/** `undefined` for no camera, or one of an unknown type. */
export function nodeCameraOf(camera: GltfCamera | undefined): NodeCamera | undefined {
  if (camera?.type === 'orthographic') {
    return { type: 'orthographic', props: { height: 2 * positiveOr(camera.orthographic?.ymag, 1) } }
  }
  if (camera?.type !== 'perspective') return undefined
  const { yfov, znear, zfar } = camera.perspective ?? {}
  const near = positiveOr(znear, 0.1)
  const fov = Math.min(179, (positiveOr(yfov, Math.PI / 3) * 180) / Math.PI)
  return {
    type: 'perspective',
    props: { fov, near, far: zfar! > near ? positiveOr(zfar, near) : near * ENDLESS_DEPTH },
  }
}

function srgbHexOf(linear: number): string {
  const encoded = linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055
  return Math.round(encoded * 255)
    .toString(16)
    .padStart(2, '0')
}
