// A photographer's studio with no colour of its own: a pale floor, dark walls and soft boxes. It is a formula and no
// image, so there is nothing to download, render or prefilter before the first picture, and it takes no texture.

/** A glowing rectangle that faces the middle of the studio. */
interface SoftBox {
  /** In degrees, from +Z towards +X. */
  readonly azimuth: number
  /** In degrees above the horizon. */
  readonly elevation: number
  /** Half its width and height, at a distance of 1. */
  readonly width: number
  readonly height: number
  readonly radiance: number
  /** The radiance of the pool of light on the wall behind it. The dark between the pools gives metal its contrast. */
  readonly spill: number
}

/** They stand all round, so that a model is well lit from whichever side it is seen. */
const SOFT_BOXES: readonly SoftBox[] = [
  { azimuth: -24, elevation: 25, width: 0.17, height: 0.14, radiance: 22, spill: 0.42 },
  { azimuth: 64, elevation: 20, width: 0.07, height: 0.27, radiance: 23, spill: 0.36 },
  { azimuth: 156, elevation: 25, width: 0.17, height: 0.14, radiance: 19, spill: 0.42 },
  { azimuth: -112, elevation: 20, width: 0.07, height: 0.27, radiance: 23, spill: 0.36 },
  { azimuth: -160, elevation: 30, width: 0.03, height: 0.3, radiance: 5, spill: 0.2 },
  { azimuth: 20, elevation: 70, width: 0.07, height: 0.3, radiance: 6, spill: 0.45 },
]

const float = (value: number): string => value.toFixed(4)
const vec3 = (x: number, y: number, z: number): string => `vec3(${float(x)}, ${float(y)}, ${float(z)})`

/** A box's axes, in GLSL. `centre` points at it. */
function axesOf({ azimuth, elevation }: SoftBox): { right: string; up: string; centre: string } {
  const [x, z] = [Math.sin((azimuth * Math.PI) / 180), Math.cos((azimuth * Math.PI) / 180)]
  const [y, level] = [Math.sin((elevation * Math.PI) / 180), Math.cos((elevation * Math.PI) / 180)]
  return { right: vec3(z, 0, -x), up: vec3(-x * y, level, -z * y), centre: vec3(x * level, y, z * level) }
}

function reflectionOf(box: SoftBox): string {
  const { right, up, centre } = axesOf(box)
  const sizeAndLight = [box.width, box.height, box.radiance, box.spill].map(float).join()
  return `studioBox(ray * mat3(${right}, ${up}, ${centre}), vec4(${sizeAndLight}), blur)`
}

function diffuseOf(box: SoftBox): string {
  const share = (4 * box.width * box.height * box.radiance) / Math.PI
  return `${float(share)} * studioFacing(dot(normal, ${axesOf(box).centre}))`
}

/**
 * GLSL for `studioDiffuse(normal)`, the brightness of a white matte surface, and `studioRadiance(ray, roughness)`, what a
 * glossy one reflects. Both take unit vectors in world space, and are about 1 on average.
 */
export const studioCode = (): string => /* glsl */ `
// What a GGX lobe gets of a box, and of its spill. Along one axis the lobe's integral is t / sqrt(1 + t * t).
vec2 studioBox(vec3 local, vec4 box, float blur) {
  float facing = max(local.z, 0.0);
  vec2 at = local.xy / max(facing, 0.01);
  vec4 edges = vec4(box.xy + at, box.xy - at);
  edges *= inversesqrt(edges * edges + blur * blur);
  return box.zw * vec2(0.25 * facing * (edges.x + edges.z) * (edges.y + edges.w), pow2(pow3(facing) * pow2(facing)));
}

// A cosine that is clamped softly, since a box sets gradually.
float studioFacing(float cosine) {
  return 0.5 * (cosine + sqrt(cosine * cosine + 0.04)) - 0.01;
}

float studioDiffuse(vec3 normal) {
  return 0.26 - 0.02 * normal.y + ${SOFT_BOXES.map(diffuseOf).join(' + ')};
}

float studioRadiance(vec3 ray, float roughness) {
  // Narrower than the true lobe when glossy, since the product of two axes has longer tails.
  float blur = (0.3 + 3.0 * min(roughness, 0.45)) * roughness * roughness + 0.011;
  vec2 boxes = ${SOFT_BOXES.map(reflectionOf).join(' + ')};
  float ground = 0.19 + 0.3 * ray.y * ray.y + 0.5 * boxes.y;
  float aboveFloor = ray.y + 0.12;
  float isWall = 0.5 + 0.5 * aboveFloor * inversesqrt(aboveFloor * aboveFloor + blur * blur + 0.0004);
  // A pool of light on each axis, so that flat metal which is seen head on is not black.
  float pools = 0.34 * pow(max(abs(ray.x), abs(ray.z)), 26.0);
  float glossy = mix(ground, 0.02 + max(boxes.y, pools) + 0.3 * min(boxes.y, pools), isWall) + boxes.x;
  // A lobe that is wide no longer fits on the plane of a box.
  return mix(glossy, studioDiffuse(ray), smoothstep(0.35, 0.85, roughness));
}`
