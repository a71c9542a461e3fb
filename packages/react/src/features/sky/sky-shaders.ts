import { lookCode } from '../../engine.js'

/** Where a sky's colours come from. */
export type SkyKind = 'GRADIENT' | 'PANORAMA' | 'FACES'

/** One triangle that covers the target. */
const CORNER = /* glsl */ `vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);`

/** `skyColor` gives the linear colour in a unit direction. Files are laid out as three lays them out. */
const SKY_COLOR = /* glsl */ `
#include <common>
varying vec3 vRay;

#if defined(PANORAMA)
  uniform sampler2D image;
  vec3 skyColor(vec3 ray) {
    vec2 uv = equirectUv(ray);
    // The mip level comes from the ray, because u jumps at the seam and would choose the smallest mip there.
    float texels = length(dFdy(ray)) * float(textureSize(image, 0).y) * RECIPROCAL_PI;
    return textureLod(image, vec2(uv.x, 1.0 - uv.y), log2(max(texels, 1.0))).rgb;
  }
#elif defined(FACES)
  uniform samplerCube image;
  vec3 skyColor(vec3 ray) {
    return texture(image, vec3(-ray.x, ray.yz)).rgb;
  }
#else
  uniform vec3 top, horizon, ground;
  vec3 skyColor(vec3 ray) {
    float haze = pow2(pow2(1.0 - abs(ray.y)));
    // Below eye level the haze starts flat, so that a floor in fog has no edge.
    return ray.y > 0.0 ? mix(top, horizon, haze * (1.0 - ray.y)) : mix(horizon, ground, smoothstep(0.0, 0.65, -ray.y));
  }
#endif
`

export const BACKDROP_VERTEX: string = /* glsl */ `
uniform mat3 turn;
varying vec3 vRay;

void main() {
  ${CORNER}
  mat4 lens = projectionMatrix;
  // Parallel rays would all meet one point of the sky, so an orthographic camera sees it through 60 degrees.
  vec2 slope = isOrthographic
    ? corner * vec2(lens[1][1] / lens[0][0], 1.0) * 0.57735
    : (corner + lens[2].xy) / vec2(lens[0][0], lens[1][1]);
  vRay = turn * (vec3(slope, -1.0) * mat3(viewMatrix));
  gl_Position = vec4(corner, 0.0, 1.0);
}
`

export const backdropFragment = (): string => /* glsl */ `
${SKY_COLOR}
${lookCode()}
uniform float intensity, blur, blurLevel;
uniform vec3 toSun, sunColor;
uniform samplerCube blurred;

void main() {
  vec3 ray = normalize(vRay);
  vec3 color = skyColor(ray);
  #ifdef BLURRED
    color = mix(color, textureLod(blurred, ray, blurLevel).rgb, min(blur * 20.0, 1.0));
  #endif
  #ifdef GRADIENT
    // About half the square of the angle to the sun.
    float away = max(1.0 - dot(ray, toSun), 0.0);
    float glow = 0.22 / (1.0 + away * 30.0) + 0.6 / (1.0 + away * 900.0);
    float disc = (1.0 - smoothstep(0.0002, 0.0004, away)) * max(1.0 - blur * 5.0, 0.0);
    color += sunColor * (glow * max(1.0 - away, 0.0) * smoothstep(-0.15, 0.1, ray.y) + 4.0 * disc * smoothstep(-0.005, 0.01, ray.y));
  #endif
  gl_FragColor = vec4(applyLook(color * intensity), 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
`

/** Covers one face of a cube map, laid out as WebGL reads it. */
export const FACE_VERTEX: string = /* glsl */ `
uniform int face;
varying vec3 vRay;

void main() {
  ${CORNER}
  float side = (face & 1) == 0 ? 1.0 : -1.0;
  if (face < 2) vRay = vec3(side, -corner.y, -side * corner.x);
  else if (face < 4) vRay = vec3(corner.x, side, side * corner.y);
  else vRay = vec3(side * corner.x, -corner.y, side);
  gl_Position = vec4(corner, 0.0, 1.0);
}
`

export const CAPTURE_FRAGMENT: string = /* glsl */ `
${SKY_COLOR}
void main() {
  gl_FragColor = vec4(skyColor(normalize(vRay)), 1.0);
}
`

/** What a surface of some roughness reflects: a spiral of samples over its GGX lobe, each from a mip as wide as its share. */
export const PREFILTER_FRAGMENT: string = /* glsl */ `
#include <common>
uniform samplerCube sharp;
uniform float roughness, texelCount;
uniform int samples;
varying vec3 vRay;

void main() {
  vec3 normal = normalize(vRay);
  vec3 across = normalize(cross(abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
  vec3 along = cross(normal, across);
  float width = pow4(roughness);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < samples; i++) {
    // Only this share of the lobe reflects from above the surface.
    float share = (float(i) + 0.5) / float(samples) / (1.0 + width);
    float halfCosine2 = (1.0 - share) / (1.0 + (width - 1.0) * share);
    float cosine = 2.0 * halfCosine2 - 1.0;
    float angle = float(i) * 2.399963;
    vec3 ray = normal * cosine + (across * cos(angle) + along * sin(angle)) * sqrt(max(1.0 - cosine * cosine, 0.0));
    float texels = texelCount * width / (pow2(1.0 + (width - 1.0) * share) * float(samples));
    sum += vec4(textureLod(sharp, ray, 0.5 * log2(max(texels * 2.0, 1.0))).rgb, 1.0) * cosine;
  }
  gl_FragColor = vec4(sum.rgb / sum.a, 1.0);
}
`
