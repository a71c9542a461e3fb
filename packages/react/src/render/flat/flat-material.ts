import { DoubleSide, ShaderMaterial, type IUniform, type WebGLRenderer } from 'three'

const FLAT_SHADING = /* glsl */ `
vec4 crispTexel(sampler2D image, vec2 texel, vec4 region) {
  // The nudge settles a pixel that falls exactly between two texels the same way across the whole picture.
  return texelFetch(image, ivec2(clamp(texel + 0.002, region.xy + 0.5, region.xy + region.zw - 0.5)), 0);
}

vec4 weighedByAlpha(vec4 color) {
  return vec4(color.rgb * color.a, color.a);
}

// Blends four texels here, since the hardware's filter would mix in the colours of transparent ones.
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

/**
 * An unlit, blended, two-sided material for a `FlatMesh`. Solid things in front hide it, and it hides nothing by depth.
 * Its fragment shader can call these functions, of which the first two read a texture from `acquireFlatTexture`:
 *
 * - `crispTexel(image, texel, region)` gives the nearest pixel. `texel` is in pixels from the image's top left. `region`
 *   (x, y, width, height) is the part that may be read, so that neighbours in an atlas never bleed in.
 * - `smoothTexel(image, texel, region, shrink)` blends neighbouring pixels. `shrink` is texels per screen pixel.
 * - `flatOutput(color)` turns a colour into `gl_FragColor`. Until then colours are in sRGB, as in a paint program.
 */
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
      // Overrides the renderer's precision: positions in an image and packed numbers need all 32 bits.
      precision: 'highp',
    })
  }

  /**
   * WebGL takes a `flat` varying from a triangle's last vertex, which Metal and Direct3D imitate slowly. This switches
   * to the first vertex where the browser offers that, so give a `flat` varying the same value at all three. It is done
   * here because shaders are compiled again after a lost context, which also resets the setting.
   */
  override onBeforeCompile(_shader: unknown, renderer: WebGLRenderer): void {
    const extension = renderer.getContext().getExtension('WEBGL_provoking_vertex')
    extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL)
  }
}
