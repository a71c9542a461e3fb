import {
  BufferGeometry,
  Color,
  CustomBlending,
  Float32BufferAttribute,
  Group,
  OneFactor,
  OneMinusConstantAlphaFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  type Object3D,
  type Texture,
} from 'three'
import { FlatMesh } from '../../engine.js'

/** The order in which covers are painted, all of them after everything else. */
export const COVER_ORDER = { flash: 0, fade: 1, transition: 2 }

/** How a cover grows. The numbers are the shader's. */
export const COVER_SHAPES = { even: 0, wipeOn: 1, wipeOff: 2, iris: 3 }

// The triangle's own vertices are all at the origin, so a pass that overrides the scene's materials draws nothing for it.
const VERTEX = /* glsl */ `
varying vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}`

const FRAGMENT = /* glsl */ `
uniform vec3 color;
uniform float amount;
uniform int shape;
uniform sampler2D picture;
uniform float pictureShare;
varying vec2 place;

// The edge is soft, and lies wholly outside the view at amounts of 0 and 1.
float coverage() {
  vec2 size = 1.0 / abs(vec2(dFdx(place.x), dFdy(place.y)));
  if (shape == ${COVER_SHAPES.even}) return amount;
  float along = shape == ${COVER_SHAPES.wipeOn} ? place.x : 1.0 - place.x;
  if (shape == ${COVER_SHAPES.iris}) along = 1.0 - length((place * 2.0 - 1.0) * size) / length(size);
  return clamp((amount * 1.01 - along) * 100.0, 0.0, 1.0);
}

void main() {
  // As on the canvas, colours are mixed in sRGB and premultiplied.
  vec4 mixed = mix(texture2D(picture, place) * pictureShare, sRGBTransferOETF(vec4(color, 1.0)), coverage());
  vec4 straight = linearToOutputTexel(sRGBTransferEOTF(vec4(mixed.rgb / max(mixed.a, 1e-6), 1.0)));
  gl_FragColor = vec4(straight.rgb * mixed.a, mixed.a);
}`

/** A colour, or an earlier picture, that is painted over all of a viewport. */
export class Cover {
  readonly #uniforms = {
    color: { value: new Color() },
    amount: { value: 0 },
    shape: { value: COVER_SHAPES.even },
    picture: { value: null as Texture | null },
    pictureShare: { value: 0 },
  }
  readonly #material = new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms: this.#uniforms,
    transparent: true,
    depthTest: false,
    depthWrite: false,
    toneMapped: false,
    blending: CustomBlending,
    blendSrc: OneFactor,
  })
  readonly #geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(9, 3))
  readonly #group = new Group()

  constructor(parent: Object3D, order: number) {
    const mesh = new FlatMesh(this.#geometry, this.#material)
    mesh.renderOrder = order
    this.#group.renderOrder = Number.MAX_SAFE_INTEGER
    this.#group.visible = false
    parent.add(this.#group.add(mesh))
  }

  /** `amount` goes from 0, where it is not drawn, to 1, where it covers all. */
  show(color: Readonly<Color>, amount: number, shape: number = COVER_SHAPES.even): void {
    this.#uniforms.color.value.copy(color)
    this.#uniforms.amount.value = amount
    this.#uniforms.shape.value = shape
    this.setPicture(undefined, 0)
  }

  /** After `show`: puts a picture under the colour. It takes the place of `share` of what was drawn, even where it is clear. */
  setPicture(picture: Texture | undefined, share: number): void {
    this.#uniforms.picture.value = picture ?? null
    this.#uniforms.pictureShare.value = picture ? share : 0
    this.#material.blendDst = picture ? OneMinusConstantAlphaFactor : OneMinusSrcAlphaFactor
    this.#material.blendAlpha = share
    this.#group.visible = this.#uniforms.amount.value > 0 || picture !== undefined
  }

  hide(): void {
    this.#group.visible = false
  }

  dispose(): void {
    this.#group.removeFromParent()
    this.#geometry.dispose()
    this.#material.dispose()
  }
}
