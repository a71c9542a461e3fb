import { Vector3, type WebGLProgramParametersWithUniforms } from 'three'
import { addToShader, PhongMaterial, type DeformingMaterial } from '../../engine.js'
import type { Keyframes } from './keyframes.js'

/**
 * What each instance has besides its matrix and tint. `pose` and `fadingPose` hold two clips each, as `pose-writer.ts`
 * packs them; `fit` is the model's origin and scale.
 */
export const MD2_ATTRIBUTES = { pose: 4, fadingPose: 4, fit: 4 }

const DECLARATIONS = /* glsl */ `
uniform highp usampler2D keyframes;
uniform vec3 keyframeMin;
uniform vec3 keyframeSize;
uniform int vertexCount;
uniform float frameCount;
attribute float storedVertex;
attribute vec4 pose;
attribute vec4 fadingPose;
attribute vec4 fit;

// The weights add up in place.w, so that a frame which a weapon lacks can simply be left out.
void addKeyframe(float frame, float weight, inout vec4 place, inout vec3 facing) {
  if (weight <= 0.0 || frame >= frameCount) return;
  int at = int(frame) * vertexCount + int(storedVertex);
  int width = textureSize(keyframes, 0).x;
  uvec4 texel = texelFetch(keyframes, ivec2(at % width, at / width), 0);
  vec2 folded = vec2(texel.w & 255u, texel.w >> 8) / 127.0 - 1.0;
  float z = 1.0 - abs(folded.x) - abs(folded.y);
  folded -= (step(0.0, folded) * 2.0 - 1.0) * max(-z, 0.0);
  place += vec4(vec3(texel.xyz) / 65535.0, 1.0) * weight;
  facing += normalize(vec3(folded, z)) * weight;
}

void addClip(vec2 clip, inout vec4 place, inout vec3 facing) {
  float weight = fract(clip.y) * 2.0;
  addKeyframe(floor(clip.x), weight * (1.0 - fract(clip.x)), place, facing);
  addKeyframe(floor(clip.y), weight * fract(clip.x), place, facing);
}`

const BLEND_KEYFRAMES = /* glsl */ `
  vec4 place = vec4(0.0);
  vec3 facing = vec3(0.0, 1e-6, 0.0);
  addClip(pose.xy, place, facing);
  addClip(pose.zw, place, facing);
  addClip(fadingPose.xy, place, facing);
  addClip(fadingPose.zw, place, facing);
  bool isShown = pose.x < frameCount && place.w > 0.0;
  vec3 posed = isShown ? (keyframeMin + keyframeSize * place.xyz / place.w - fit.xyz) * fit.w : vec3(0.0);
  // These hide the attributes from the rest of main, whoever wrote that.
  vec3 position = posed;
  vec3 normal = facing;
`

/** The same Phong as meshes, with positions and normals blended between keyframes in the vertex shader. */
export class Md2Material extends PhongMaterial implements DeformingMaterial {
  constructor(private readonly keyframes: Keyframes) {
    super({ alphaTest: 0.5 })
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    super.onBeforeCompile(shader)
    this.deform(shader)
  }

  deform(shader: WebGLProgramParametersWithUniforms): void {
    const { texture, bounds, model } = this.keyframes
    // A copy, as those of a ShaderMaterial are its owner's.
    shader.uniforms = {
      ...shader.uniforms,
      keyframes: { value: texture },
      keyframeMin: { value: bounds.min },
      keyframeSize: { value: bounds.getSize(new Vector3()) },
      vertexCount: { value: model.vertexCount },
      frameCount: { value: model.frameCount },
    }
    shader.vertexShader = addToShader(shader.vertexShader, { declarations: DECLARATIONS, mainStart: BLEND_KEYFRAMES })
  }

  override customProgramCacheKey(): string {
    return 'playset/md2'
  }
}
