// A photographer's studio with no colour of its own: a floor, walls, soft boxes and black flags. It is a formula and no
// image, so there is nothing to download, render or prefilter before the first picture, and it takes no texture.

/** A rectangle that faces the middle of the studio. */
interface Panel {
  /** In degrees, from +Z towards +X. */
  readonly azimuth: number
  /** In degrees above the horizon. */
  readonly elevation: number
  /** Half its width and height, at a distance of 1. */
  readonly width: number
  readonly height: number
}

interface SoftBox extends Panel {
  readonly radiance: number
}

/** They stand all round, so that a model is well lit from whichever side it is seen. */
const SOFT_BOXES: readonly SoftBox[] = [
  { azimuth: -32, elevation: 27, width: 0.2, height: 0.16, radiance: 15 },
  { azimuth: 52, elevation: 22, width: 0.09, height: 0.3, radiance: 15 },
  { azimuth: 142, elevation: 27, width: 0.2, height: 0.16, radiance: 13 },
  { azimuth: -122, elevation: 22, width: 0.09, height: 0.3, radiance: 15 },
  { azimuth: 20, elevation: 78, width: 0.36, height: 0.2, radiance: 3 },
]

/** Dark shapes, which give polished metal its contrast. */
const FLAGS: readonly Panel[] = [
  { azimuth: 22, elevation: -4, width: 0.1, height: 0.3 },
  { azimuth: 96, elevation: 0, width: 0.2, height: 0.36 },
  { azimuth: -76, elevation: 0, width: 0.16, height: 0.36 },
  { azimuth: -165, elevation: -4, width: 0.1, height: 0.3 },
]

const float = (value: number): string => value.toFixed(4)
const vec3 = (x: number, y: number, z: number): string => `vec3(${float(x)}, ${float(y)}, ${float(z)})`

/** A panel's axes, in GLSL. `centre` points at it. */
function axesOf({ azimuth, elevation }: Panel): { right: string; up: string; centre: string } {
  const [x, z] = [Math.sin((azimuth * Math.PI) / 180), Math.cos((azimuth * Math.PI) / 180)]
  const [y, level] = [Math.sin((elevation * Math.PI) / 180), Math.cos((elevation * Math.PI) / 180)]
  return { right: vec3(z, 0, -x), up: vec3(-x * y, level, -z * y), centre: vec3(x * level, y, z * level) }
}

function coverOf(panel: Panel): string {
  const { right, up, centre } = axesOf(panel)
  return `studioCover(ray * mat3(${right}, ${up}, ${centre}), vec2(${float(panel.width)}, ${float(panel.height)}), blur)`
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
// The share of a GGX lobe that falls on a panel. Along one axis the lobe's integral is t / sqrt(1 + t * t).
float studioCover(vec3 local, vec2 halfSize, float blur) {
  vec2 at = local.xy / max(local.z, 0.01);
  vec4 edges = vec4(halfSize + at, halfSize - at);
  edges *= inversesqrt(edges * edges + blur * blur);
  return 0.25 * (edges.x + edges.z) * (edges.y + edges.w);
}

// A cosine that is clamped softly, since a panel sets gradually.
float studioFacing(float cosine) {
  return 0.5 * (cosine + sqrt(cosine * cosine + 0.04)) - 0.01;
}

float studioDiffuse(vec3 normal) {
  return 0.44 - 0.02 * normal.y + ${SOFT_BOXES.map(diffuseOf).join(' + ')};
}

float studioRadiance(vec3 ray, float roughness) {
  float blur = 1.7 * roughness * roughness + 0.008;
  float aboveFloor = ray.y + 0.2;
  float walls = 0.4 + 0.2 * ray.y;
  float ground = 0.26 + 0.4 * ray.y * ray.y;
  float room = mix(ground, walls, 0.5 + 0.5 * aboveFloor * inversesqrt(aboveFloor * aboveFloor + blur * blur));
  room *= 1.0 - 0.85 * (${FLAGS.map(coverOf).join(' + ')});
  float glossy = room + ${SOFT_BOXES.map((box) => `${float(box.radiance)} * ${coverOf(box)}`).join(' + ')};
  // A lobe that is wide no longer fits on the plane of a panel.
  return mix(glossy, studioDiffuse(ray), smoothstep(0.35, 0.85, roughness));
}`
