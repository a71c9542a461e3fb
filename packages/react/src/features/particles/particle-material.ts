import * as THREE from 'three'

// `vPaint` and `vStyle` are the same at every corner, but not `flat`, which is slow on Metal and Direct3D.
const VERTEX = /* glsl */ `
attribute vec4 birth;      // place, time
attribute vec4 launch;     // velocity, lifetime
attribute vec4 forces;     // gravity, drag
attribute vec4 body;       // size, end size, angle, spin
attribute vec4 startPaint; // sRGB, opacity
attribute vec4 endPaint;
attribute vec4 style;      // fade in, stretch, intensity, shape (dot, square, paper) plus 4 if crisp
uniform float time;
uniform sampler2D image;
varying vec2 vCorner;
varying vec4 vPaint;
varying vec2 vStyle;
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>

void main() {
  float age = max(time - birth.w, 0.0);
  // A dead particle is put outside the picture.
  if (age >= launch.w) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  float progress = age / launch.w;

  // The exact path under gravity and drag. With little drag, 32 bits are too few for it, so its Taylor series is used.
  float slowed = forces.w * age;
  float kept = exp(-slowed);
  float coasted = slowed < 0.03 ? age * (1.0 - slowed / 2.0 + slowed * slowed / 6.0) : (1.0 - kept) / forces.w;
  float fallen = slowed < 0.03 ? age * age * (0.5 - slowed / 6.0) : (age - coasted) / forces.w;
  vec4 mvPosition = viewMatrix * vec4(birth.xyz + launch.xyz * coasted + forces.xyz * fallen, 1.0);

  vCorner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
  vec2 extent = vec2(mix(body.x, body.y, progress));
  #ifdef HAS_IMAGE
    vec2 pixels = vec2(textureSize(image, 0));
    extent.y *= pixels.y / pixels.x;
  #endif
  float angle = body.z + body.w * age;
  vec2 right = vec2(cos(angle), sin(angle));
  vec4 paint = mix(startPaint, endPaint, progress);
  // Paper tumbles: it narrows and darkens as it turns edge on.
  if ((int(style.w) & 3) == 2) {
    float facing = cos(body.z * 5.0 + body.w * age * 1.7);
    extent.y *= 0.6 * facing;
    paint.rgb *= 0.75 + 0.25 * abs(facing);
  }
  vec3 velocity = mat3(viewMatrix) * (launch.xyz * kept + forces.xyz * coasted);
  // A streak lies along the velocity as the camera sees it.
  vec2 seen = isOrthographic ? velocity.xy : velocity.xy - mvPosition.xy * velocity.z / mvPosition.z;
  if (style.y > 0.0 && dot(seen, seen) > 0.0) {
    right = normalize(seen);
    extent.x += length(seen) * min(style.y, age);
  }
  mvPosition.xy += mat2(right, -right.y, right.x) * (vCorner * extent);
  gl_Position = projectionMatrix * mvPosition;

  if (progress < style.x) paint.a *= progress / style.x;
  vPaint = vec4(paint.rgb, min(paint.a, 1.0));
  vStyle = style.zw;
  #include <fog_vertex>
  #include <logdepthbuf_vertex>
}
`

const FRAGMENT = /* glsl */ `
uniform sampler2D image;
varying vec2 vCorner;
varying vec4 vPaint;
varying vec2 vStyle;
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>

void main() {
  #include <logdepthbuf_fragment>
  vec4 color = vPaint;
  int style = int(vStyle.y + 0.5);
  #ifdef HAS_IMAGE
    vec2 uv = vec2(vCorner.x, -vCorner.y) + 0.5;
    ivec2 pixels = textureSize(image, 0);
    vec4 blended = texture(image, uv);
    color *= style < 4 ? blended : texelFetch(image, min(ivec2(uv * vec2(pixels)), pixels - 1), 0);
  #else
    float inside = max(1.0 - 4.0 * dot(vCorner, vCorner), 0.0);
    if ((style & 3) == 0) color.a *= inside * inside;
  #endif

  // They fade out in fog, since adding its colour would make them glow.
  #if defined(USE_FOG) && defined(FOG_EXP2)
    color.a *= exp(-fogDensity * fogDensity * vFogDepth * vFogDepth);
  #elif defined(USE_FOG)
    color.a *= 1.0 - smoothstep(fogNear, fogFar, vFogDepth);
  #endif

  color = linearToOutputTexel(vec4(sRGBTransferEOTF(color).rgb * vStyle.x, color.a));
  gl_FragColor = vec4(color.rgb * color.a, color.a);
  #ifdef IS_ADDITIVE
    // Alpha follows brightness, so that on a transparent canvas light shows and black does not.
    gl_FragColor.a = min(max(gl_FragColor.r, max(gl_FragColor.g, gl_FragColor.b)), 1.0);
  #endif
}
`

/** Works out each particle's place and look from its birth record and the time. */
export class ParticleMaterial extends THREE.ShaderMaterial {
  readonly time = { value: 0 }
  readonly #image = { value: null as THREE.Texture | null }

  constructor(isAdditive: boolean, fog: boolean) {
    super({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      defines: { IS_ADDITIVE: isAdditive },
      fog,
      transparent: true,
      depthWrite: false,
      side: THREE.DoubleSide,
      forceSinglePass: true,
      toneMapped: false,
      // Overrides the renderer's precision: times and positions need all 32 bits.
      precision: 'highp',
      blending: THREE.CustomBlending,
      blendSrc: THREE.OneFactor,
      blendDst: isAdditive ? THREE.OneFactor : THREE.OneMinusSrcAlphaFactor,
      blendSrcAlpha: THREE.OneFactor,
      blendDstAlpha: THREE.OneMinusSrcAlphaFactor,
    })
    this.uniforms = { ...THREE.UniformsUtils.clone(THREE.UniformsLib.fog), time: this.time, image: this.#image }
  }

  useImage(texture: THREE.Texture): void {
    this.#image.value = texture
    this.defines['HAS_IMAGE'] = true
    this.needsUpdate = true
  }
}
