import { DoubleSide, ShaderMaterial, type IUniform, type WebGLRenderer } from 'three'

/**
 * `texel` is a place in an image in pixels from its top left, and `region` (x, y, width, height) the part that may be
 * read, so neighbours in an atlas never bleed in. Colours stay in the file's sRGB, as in a paint program.
 */
const FLAT_SHADING = /* glsl */ `
vec4 crispTexel(sampler2D image, vec2 texel, vec4 region) {
  // The nudge settles a pixel that falls exactly between two texels the same way across the whole picture.
  return texelFetch(image, ivec2(clamp(texel + 0.002, region.xy + 0.5, region.xy + region.zw - 0.5)), 0);
}

vec4 weighedByAlpha(vec4 color) {
  return vec4(color.rgb * color.a, color.a);
}

// By hand, since the hardware would blend in the colours of clear pixels. \`shrink\` is texels per screen pixel.
vec4 smoothTexel(sampler2D image, vec2 texel, vec4 region, float shrink) {
  if (shrink > 2.0) {
    vec2 inset = min(vec2(shrink), region.zw * 0.5);
    vec2 inside = clamp(texel, region.xy + inset, region.xy + region.zw - inset);
    return textureLod(image, inside / vec2(textureSize(image, 0)), log2(shrink) - 0.5);
  }
  vec2 first = floor(texel - 0.5) + 0.5;
  vec2 share = texel - first;
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 4; i++) {
    vec2 corner = vec2(i & 1, i >> 1);
    vec2 weight = mix(1.0 - share, share, corner);
    sum += weighedByAlpha(crispTexel(image, first + corner, region)) * weight.x * weight.y;
  }
  return vec4(sum.rgb / max(sum.a, 1e-6), sum.a);
}

// On a canvas the two conversions cancel. A linear render target keeps the first.
vec4 flatOutput(vec4 color) {
  return linearToOutputTexel(sRGBTransferEOTF(color));
}
`

/** Unlit and blended, hidden by solid things in front of it, and painted in the `Painter`'s order. */
export class FlatMaterial extends ShaderMaterial {
  constructor(vertexShader: string, fragmentShader: string, uniforms: Record<string, IUniform>) {
    super({
      vertexShader,
      fragmentShader: FLAT_SHADING + fragmentShader,
      uniforms,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      toneMapped: false,
      // Whatever the renderer's: places in an image and packed numbers need all 32 bits.
      precision: 'highp',
    })
  }

  /**
   * WebGL takes a `flat` varying from a triangle's last vertex, which Metal and Direct3D imitate slowly. Browsers offer
   * the first where that is faster, and ours are the same at all three. It is asked for again after a lost context.
   */
  override onBeforeCompile(_shader: unknown, renderer: WebGLRenderer): void {
    const extension = renderer.getContext().getExtension('WEBGL_provoking_vertex')
    extension?.['provokingVertexWEBGL'](extension['FIRST_VERTEX_CONVENTION_WEBGL'])
  }
}
