import { Color, DataTexture, FloatType, Frustum, Matrix4, RGBAFormat, Vector3, type Camera } from 'three'
import { grown } from '#core'
import type { FlatLights } from '../../engine.js'
import { Ranking } from './ranking.js'

/** How many lights shine in one camera's picture. */
const MAX_LIGHTS = 256
const TEXELS_PER_LIGHT = 4
const LIGHT_SIZE = TEXELS_PER_LIGHT * 4
/** The place of a light's `distance` among its floats, after its position. */
const DISTANCE = 3
/** The first planes of a `Frustum` are its sides. Its depth does not count, since a light's z is only its layer. */
const SIDE_PLANES = 4

/** The `distance` of a directional light. */
export const DIRECTIONAL = -1

/** One light, in world space. */
export class FlatLight {
  readonly position = new Vector3()
  /** 0 is no limit. */
  distance = 0
  /** Linear, and multiplied by the intensity. */
  readonly color = new Color()
  decay = 0
  /** The unit vector along which it shines, or zero for a light that shines all round. */
  readonly direction = new Vector3()
  /** The cosines of the angles at which a cone's edge ends and begins to fade. */
  outerCosine = 0
  innerCosine = 0
}

// The first line of the texture has the ambient light and the number of lights, then the height. Each other is a light.
const GLSL = /* glsl */ `
uniform highp sampler2D flatLights;

vec3 flatBump(vec4 texel, float scale) {
  vec3 bump = (texel.rgb * 255.0 - 128.0) / 127.0;
  return mix(vec3(0.0, 0.0, 1.0), vec3(bump.xy * scale, max(bump.z, 0.01)), texel.a);
}

vec3 flatLight(vec3 position, vec3 right, vec3 up, vec3 bump, bool isBillboard) {
  vec3 toEye = isOrthographic ? transpose(mat3(viewMatrix))[2] : cameraPosition - position;
  vec3 face = normalize(cross(right, up));
  if (dot(face, toEye) < 0.0) face = -face;
  vec3 normal = normalize(normalize(right) * bump.x + normalize(up) * bump.y + face * bump.z);
  // Seen as in a 2D game, z only puts things in order, so it takes a light no further away.
  bool ignoresDepth = isOrthographic && !isBillboard && dot(face, toEye) > 0.999;
  vec4 ambient = texelFetch(flatLights, ivec2(0, 0), 0);
  float height = texelFetch(flatLights, ivec2(1, 0), 0).x;
  vec3 sum = ambient.rgb;
  for (int line = 1; line <= int(ambient.w); line++) {
    vec4 place = texelFetch(flatLights, ivec2(0, line), 0);
    vec3 toLight = place.xyz - position;
    if (ignoresDepth) toLight -= face * dot(toLight, face);
    float distance = length(toLight);
    if (place.w > 0.0 && distance >= place.w) continue;
    vec4 shine = texelFetch(flatLights, ivec2(1, line), 0);
    vec3 aim = texelFetch(flatLights, ivec2(2, line), 0).xyz;
    float share = 1.0;
    if (place.w < 0.0) {
      toLight = -aim;
    } else {
      if (ignoresDepth) aim -= face * dot(aim, face);
      vec2 cone = texelFetch(flatLights, ivec2(3, line), 0).xy;
      if (dot(aim, aim) > 1e-6) share = smoothstep(cone.x, cone.y, -dot(normalize(aim), toLight) / max(distance, 1e-6));
      toLight /= place.w > 0.0 ? place.w : max(distance, 1e-6);
      if (place.w > 0.0) share *= pow(max(1.0 - dot(toLight, toLight), 1e-6), 2.0 * shine.w);
    }
    // Relative to a flat surface, so that pictures with a normal map and without one are equally bright.
    float depth = dot(toLight, face);
    float lift = max(abs(depth), height);
    sum += shine.rgb * share * clamp(dot(normal, toLight + face * (lift - depth)) / lift, 0.0, 2.0);
  }
  return max(sum, 0.0);
}
`

/** The lights of one frame, of which those that a camera can see go into a texture. Their number compiles no shader. */
export class FlatLightTable implements FlatLights {
  readonly glsl = GLSL
  /** Linear. */
  readonly ambient = new Color()
  height = 0
  readonly #shown = new Float32Array((MAX_LIGHTS + 1) * LIGHT_SIZE)
  readonly #texture = new DataTexture(this.#shown, TEXELS_PER_LIGHT, MAX_LIGHTS + 1, RGBAFormat, FloatType)
  readonly uniforms = { flatLights: { value: this.#texture } }
  #all: Float32Array = new Float32Array(0)
  #count = 0
  /** The camera that the texture was filled for in this frame. */
  #camera: Camera | undefined
  readonly #ranking = new Ranking(MAX_LIGHTS)
  readonly #frustum = new Frustum()
  readonly #matrix = new Matrix4()
  readonly #eye = new Vector3()
  readonly #position = new Vector3()

  /** Starts a frame with no lights. */
  clear(): void {
    this.#count = 0
    this.#camera = undefined
    this.ambient.setScalar(0)
  }

  /** Copies a light in. */
  add(light: FlatLight): void {
    const at = this.#count++ * LIGHT_SIZE
    this.#all = grown(this.#all, at + LIGHT_SIZE)
    const all = this.#all
    light.position.toArray(all, at)
    all[at + DISTANCE] = light.distance
    light.color.toArray(all, at + 4)
    all[at + 7] = light.decay
    light.direction.toArray(all, at + 8)
    all[at + 12] = light.outerCosine
    all[at + 13] = light.innerCosine
  }

  prepare(camera: Camera): void {
    if (camera === this.#camera) return
    this.#camera = camera
    this.#rank(camera)
    const { items, size } = this.#ranking
    const shown = this.#shown
    this.ambient.toArray(shown, 0)
    shown[3] = size
    shown[4] = this.height
    for (let i = 0; i < size; i++) {
      const from = items[i] * LIGHT_SIZE
      for (let part = 0; part < LIGHT_SIZE; part++) shown[(i + 1) * LIGHT_SIZE + part] = this.#all[from + part]
    }
    this.#texture.needsUpdate = true
  }

  dispose(): void {
    this.#texture.dispose()
  }

  /** Ranks the lights that reach into view, those that reach furthest past the camera first. */
  #rank(camera: Camera): void {
    const { planes } = this.#frustum
    const position = this.#position
    this.#matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
    this.#frustum.setFromProjectionMatrix(this.#matrix, camera.coordinateSystem, camera.reversedDepth)
    this.#eye.setFromMatrixPosition(camera.matrixWorld)
    this.#ranking.size = 0
    for (let light = 0; light < this.#count; light++) {
      const distance = this.#all[light * LIGHT_SIZE + DISTANCE]
      const reach = distance > 0 ? distance : Infinity
      position.fromArray(this.#all, light * LIGHT_SIZE)
      let isInView = true
      for (let side = 0; side < SIDE_PLANES; side++) isInView &&= planes[side].distanceToPoint(position) > -reach
      if (isInView) this.#ranking.offer(light, reach - position.distanceTo(this.#eye))
    }
  }
}
