import * as THREE from 'three'
import type { ContactArea } from './contact-area.js'

/** The side of the map in pixels, for a soft shadow. A hard one gets twice that. */
const SIZE = 128
/** One of three's own layers, which the casters are on while they are drawn. */
const LAYER = 30
/** The blur's reach, as a share of the casters' size, at a softness of 0 and of 1. */
const HARD_REACH = 0.015
const SOFT_REACH = 0.22

const VERTEX = /* glsl */ `
varying vec2 vUv;

void main() {
  vUv = uv;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`

// Red gets a narrow blur of what is close to the floor, and green a wide one of all that is over it.
const BLUR = /* glsl */ `
uniform sampler2D map;
uniform vec2 reach;
uniform float softness;
varying vec2 vUv;

void main() {
  vec3 sum = vec3(0.0);
  for (int i = -8; i <= 8; i++) {
    float along = float(i) / 8.0;
    vec2 shade = vec2(textureLod(map, vUv + reach * along * 0.25, 0.0).r, textureLod(map, vUv + reach * along, 0.0).g);
    // The first pass reads depths, in which 1 is the floor and 0 is nothing.
    if (reach.y == 0.0) shade = pow(shade, vec2(14.0, mix(0.2, 2.0, softness)));
    sum += vec3(shade, 1.0) * exp(-3.5 * along * along);
  }
  gl_FragColor = vec4(sum.xy / sum.z, 0.0, 1.0);
}`

/** The picture of a contact shadow: the casters' heights as seen from under the floor, blurred. */
export class ContactMap {
  /** Where the picture lies: the middle of a level rectangle, and its extent along x and z. */
  readonly centre = new THREE.Vector3()
  readonly extent = new THREE.Vector2()
  readonly #target = new THREE.WebGLRenderTarget(SIZE, SIZE)
  readonly #halfBlurred = new THREE.WebGLRenderTarget(SIZE, SIZE, { depthBuffer: false })
  readonly #camera = new THREE.OrthographicCamera()
  readonly #scene = new THREE.Scene()
  readonly #plainDepth = new THREE.MeshDepthMaterial({ side: THREE.DoubleSide })
  readonly #uniforms = {
    map: { value: this.#target.texture },
    reach: { value: new THREE.Vector2() },
    softness: { value: 1 },
  }
  readonly #blur = new THREE.Mesh(
    new THREE.PlaneGeometry(2, 2),
    new THREE.ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: BLUR,
      uniforms: this.#uniforms,
      depthTest: false,
    }),
  )
  readonly #ownMaterials: THREE.Mesh['material'][] = []
  readonly #clearColor = new THREE.Color()

  constructor() {
    this.#camera.rotation.x = Math.PI / 2
    this.#camera.layers.set(LAYER)
    this.#blur.layers.set(LAYER)
    this.#blur.frustumCulled = false
    this.#scene.matrixWorldAutoUpdate = false
  }

  get texture(): THREE.Texture {
    return this.#target.texture
  }

  /** Draws the shadow of `casters`, which are in `scene` and within `box`, and leaves the renderer as it was. */
  draw(
    renderer: THREE.WebGLRenderer,
    scene: THREE.Object3D,
    casters: THREE.Mesh[],
    { box, slab }: ContactArea,
    softness: number,
  ): void {
    const target = renderer.getRenderTarget()
    const face = renderer.getActiveCubeFace()
    const level = renderer.getActiveMipmapLevel()
    const clearAlpha = renderer.getClearAlpha()
    const { autoClear, xr } = renderer
    const isXr = xr.enabled
    const reach = this.#fit(box, softness)
    renderer.getClearColor(this.#clearColor)
    renderer.autoClear = false
    xr.enabled = false
    try {
      renderer.setRenderTarget(this.#target)
      renderer.setClearColor(0, 0)
      renderer.clear()
      const { near } = this.#camera
      if (slab > 0) {
        // A slab may share a batch with what stands on it. Its top is told from their soles only by facing up.
        this.#drawDepths(renderer, scene, casters, THREE.FrontSide, Math.max(near, -slab / 2))
        this.#drawDepths(renderer, scene, casters, THREE.DoubleSide, -near)
      } else this.#drawDepths(renderer, scene, casters, THREE.DoubleSide, near)
      this.#uniforms.softness.value = softness
      this.#blurInto(renderer, this.#halfBlurred, this.#target, reach / this.extent.x, 0)
      this.#blurInto(renderer, this.#target, this.#halfBlurred, 0, reach / this.extent.y)
    } finally {
      xr.enabled = isXr
      renderer.autoClear = autoClear
      renderer.setRenderTarget(target, face, level)
      renderer.setClearColor(this.#clearColor, clearAlpha)
    }
  }

  dispose(): void {
    this.#target.dispose()
    this.#halfBlurred.dispose()
    this.#plainDepth.dispose()
    this.#blur.geometry.dispose()
    this.#blur.material.dispose()
  }

  /** Puts the camera under the box, and gives how far the blur reaches, in units. */
  #fit({ min, max }: THREE.Box3, softness: number): number {
    const camera = this.#camera
    const width = max.x - min.x
    const depth = max.z - min.z
    // A tall, thin thing has a small shadow, and so has a long, low one.
    const size = (Math.max(width, depth) + Math.min(max.y - min.y, 2 * Math.max(width, depth))) / 2
    const reach = size * THREE.MathUtils.lerp(HARD_REACH, SOFT_REACH, softness)
    const pixels = softness < 0.5 ? 2 * SIZE : SIZE
    this.#target.setSize(pixels, pixels)
    this.#halfBlurred.setSize(pixels, pixels)
    this.extent.set(width, depth).addScalar(2 * reach + size / 20)
    this.centre.set((min.x + max.x) / 2, min.y, (min.z + max.z) / 2)
    camera.position.copy(this.centre)
    camera.right = this.extent.x / 2
    camera.left = -camera.right
    camera.top = this.extent.y / 2
    camera.bottom = -camera.top
    camera.near = -size / 200
    camera.far = size * THREE.MathUtils.lerp(3, 1.2, softness)
    return reach
  }

  /** Each caster is drawn with the material of its own shadows, which has its pose. An `overrideMaterial` would not. */
  #drawDepths(
    renderer: THREE.WebGLRenderer,
    scene: THREE.Object3D,
    casters: THREE.Mesh[],
    side: THREE.Side,
    near: number,
  ): void {
    const own = this.#ownMaterials
    this.#camera.near = near
    this.#camera.updateProjectionMatrix()
    for (let i = 0; i < casters.length; i++) {
      const mesh = casters[i]
      const depth = mesh.customDepthMaterial ?? this.#plainDepth
      own[i] = mesh.material
      // A shell that is open below shows only its inside from there. three.js sets the side again for each shadow map.
      depth.side = side
      if (depth !== this.#plainDepth)
        copyCutOut(mesh.material as THREE.MeshDepthMaterial, depth as THREE.MeshDepthMaterial)
      mesh.material = depth
      mesh.layers.enable(LAYER)
    }
    // Not `add`, which would make it the parent. The scene itself would bring its background and its callbacks.
    this.#scene.children[0] = scene
    try {
      renderer.render(this.#scene, this.#camera)
    } finally {
      for (let i = 0; i < casters.length; i++) {
        casters[i].material = own[i]
        casters[i].layers.disable(LAYER)
      }
      own.length = 0
    }
  }

  #blurInto(
    renderer: THREE.WebGLRenderer,
    to: THREE.WebGLRenderTarget,
    from: THREE.WebGLRenderTarget,
    u: number,
    v: number,
  ): void {
    this.#uniforms.map.value = from.texture
    this.#uniforms.reach.value.set(u, v)
    renderer.setRenderTarget(to)
    renderer.render(this.#blur, this.#camera)
  }
}

/** As three.js does for a shadow map, so that the holes of a texture cast nothing. */
function copyCutOut({ map, alphaMap, alphaTest }: THREE.MeshDepthMaterial, depth: THREE.MeshDepthMaterial): void {
  if (!(alphaTest > 0)) return
  depth.map = map
  depth.alphaMap = alphaMap
  depth.alphaTest = alphaTest
}
