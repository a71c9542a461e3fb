import { BufferGeometry, Matrix3, Matrix4, Sphere, Vector2, Vector3, Vector4 } from 'three'
import type { Camera, IUniform, Texture, WebGLRenderer } from 'three'
import type { TiledAppearance, TiledPoint } from '#core/formats.js'
import {
  FlatGroup,
  FlatMaterial,
  FlatMesh,
  flatOrderOf,
  type FlatLights,
  type FlatOrder,
  type View,
} from '../../../engine.js'
import { fragmentShaderOf, noCrop, vertexShaderOf } from './tile-shaders.js'
import { VisibleArea } from './visible-area.js'
import { CameraContents, CameraNotice } from './camera-contents.js'

/** Sheets and normal maps together. WebGL promises 16 textures to a fragment shader, and the lights need one. */
const MAX_TEXTURES = 15

const UNSCALED: TiledPoint = { x: 1, y: 1 }

/** What a layer draws: quads in its own pixels, with Y down. */
export interface LayerContent {
  /** The `main` of its vertex shader. */
  readonly shader: string
  readonly uniforms: Record<string, IUniform>
  readonly sheets: Texture[]
  /** The point that the quads are measured from. One near the view keeps the GPU's numbers small. */
  readonly anchor: Vector2
  readonly isAnimated: boolean
  /** Gets ready to draw what is in sight, and gives the number of quads. */
  update(visible: VisibleArea, milliseconds: number): number
  /** Makes another for a further camera. Content that keeps nothing from one `update` to the next needs none. */
  copy?(): LayerContent
  dispose(): void
}

/** What all layers of a map are drawn with in one frame. */
export interface MapFrame {
  /** From Tiled's pixels to the world. Its z axis is `normal`. */
  readonly toWorld: Matrix4
  readonly normal: Vector3
  readonly parallaxOrigin: TiledPoint
  /** In sRGB, with the opacity. */
  readonly tint: Vector4
  /** How far along `normal` one unit of a layer's z is. */
  zScale: number
  isSmooth: boolean
  milliseconds: number
  /** `undefined` while the map shows its own colours. */
  lights: FlatLights | undefined
  /** The normal map of each texture that has one. */
  normals: ReadonlyMap<Texture, Texture> | undefined
}

/** One layer in the scene: a single draw, in its place among the sprites. */
export class DrawnLayer {
  readonly #group = new FlatGroup()
  readonly #mesh: FlatMesh<BufferGeometry, FlatMaterial>
  readonly #flatOrder: FlatOrder
  readonly #contents: CameraContents
  #frame: MapFrame | undefined
  readonly #visible = new VisibleArea()
  readonly #tint: Vector4
  readonly #translation = new Matrix4()
  readonly #point = new Vector3()
  readonly #viewport = new Vector4()
  readonly #toClip = { value: new Matrix4() }
  readonly #fromScreen = { value: new Matrix3() }
  readonly #shownTint = { value: new Vector4() }
  readonly #isSmooth = { value: false }
  /** What the material was made for. */
  #lights: MapFrame['lights']
  #normals: MapFrame['normals']

  constructor(
    private readonly view: View,
    private readonly content: LayerContent,
    private readonly appearance: TiledAppearance,
    private readonly z: number,
    private readonly isLit: boolean = true,
  ) {
    const mesh = new FlatMesh(new BufferGeometry(), this.#createMaterial())
    this.#mesh = mesh
    // three.js sorts by this, and cannot work it out for a geometry with no vertices.
    mesh.geometry.boundingSphere = new Sphere()
    // At equal depth, layers are painted in the map's order, and before sprites.
    mesh.renderOrder = z - 2 ** 20
    this.#contents = new CameraContents(content)
    mesh.onBeforeRender = (renderer, _, camera) => {
      // A mirror may have rendered the scene since this camera's objects were gathered.
      this.#followCamera(camera)
      this.#project(renderer, camera)
    }
    const channels = [1, 3, 5, 7].map((at) => parseInt(appearance.tint.slice(at, at + 2), 16) / 255)
    this.#tint = new Vector4(channels[0], channels[1], channels[2], channels[3] * appearance.opacity)
    this.#flatOrder = flatOrderOf(view)
    this.#group.visible = false
    view.root.add(this.#group.add(new CameraNotice(this.#followCamera).add(mesh)))
  }

  get isAnimating(): boolean {
    return this.#flatOrder.layers.has(this.#group) && this.#contents.isAnimated
  }

  draw(frame: MapFrame): void {
    this.#frame = frame
    this.#point.set(0, 0, this.z * frame.zScale).applyMatrix4(frame.toWorld)
    this.#group.setDepth(this.#flatOrder.depthOfPlane(this.#point, frame.normal))
    if (this.isLit) this.#followLighting(frame)
    this.#cover(this.view.camera, frame)
    this.#shownTint.value.copy(this.#tint).multiply(frame.tint)
    this.#isSmooth.value = frame.isSmooth
    this.show(true)
  }

  /** A layer that no camera sees leaves the `FlatOrder`, so that it does not split the sprites around it into two draws. */
  show(isShown: boolean): void {
    const { layers } = this.#flatOrder
    this.#group.visible = isShown
    if (isShown && (this.#mesh.visible || this.#contents.hasOthers)) layers.add(this.#group)
    else layers.delete(this.#group)
  }

  dispose(): void {
    this.show(false)
    this.#group.removeFromParent()
    this.#mesh.geometry.dispose()
    this.#mesh.material.dispose()
    this.#contents.dispose()
  }

  readonly #followCamera = (camera: Camera): void => {
    if (!this.#contents.isReadyFor(camera)) this.#cover(camera, this.#frame!)
  }

  /** Has the mesh draw what a camera sees. */
  #cover(camera: Camera, frame: MapFrame): void {
    const { parallax, drawn } = this.appearance
    const offset = drawn?.offset ?? this.appearance.offset
    const scale = drawn?.scale ?? UNSCALED
    const { matrixWorld, geometry, material } = this.#mesh
    const { box, center } = this.#visible
    const content = this.#contents.take(camera, camera === this.view.camera)
    matrixWorld.multiplyMatrices(frame.toWorld, this.#translation.makeTranslation(0, 0, this.z * frame.zScale))
    this.#visible.update(camera, matrixWorld)
    const x = offset.x + (1 - parallax.x) * (center.x - frame.parallaxOrigin.x)
    const y = offset.y + (1 - parallax.y) * (center.y - frame.parallaxOrigin.y)
    // The content takes the visible area in the layer's own pixels.
    this.#point.set(-x, -y, 0)
    box.min.add(this.#point).divide(scale)
    box.max.add(this.#point).divide(scale)
    center.add(this.#point).divide(scale)
    const quads = box.isEmpty() ? 0 : content.update(this.#visible, frame.milliseconds)
    const { anchor } = content
    this.#translation.makeScale(scale.x, scale.y, 1).setPosition(x + anchor.x * scale.x, y + anchor.y * scale.y, 0)
    matrixWorld.multiply(this.#translation)
    geometry.setDrawRange(0, quads * 6)
    this.#mesh.visible = quads > 0
    if (this.#contents.hasOthers) Object.assign(material.uniforms, content.uniforms)
  }

  #followLighting({ lights, normals }: MapFrame): void {
    if (lights === this.#lights && (!lights || normals === this.#normals)) return
    this.#lights = lights
    this.#normals = normals
    this.#mesh.material.dispose()
    this.#mesh.material = this.#createMaterial()
  }

  #createMaterial(): FlatMaterial {
    const { shader, sheets, uniforms } = this.content
    const lights = this.#lights
    const bumped = [...sheets.keys()]
      .filter((i) => this.#normals?.has(sheets[i]))
      .slice(0, MAX_TEXTURES - sheets.length)
    return new FlatMaterial(vertexShaderOf(shader), fragmentShaderOf(sheets.length, lights?.glsl, bumped), {
      toClip: this.#toClip,
      fromScreen: this.#fromScreen,
      tint: this.#shownTint,
      isSmooth: this.#isSmooth,
      sheets: { value: sheets },
      normals: { value: bumped.map((i) => this.#normals!.get(sheets[i])) },
      repeats: { value: new Vector2() },
      crop: { value: noCrop() },
      ...lights?.uniforms,
      ...uniforms,
    })
  }

  /**
   * Works out, in 64 bits, the matrices from the layer to clip space, and from the render target's pixels to the layer.
   */
  #project(renderer: WebGLRenderer, camera: Camera): void {
    const toClip = this.#toClip.value.multiplyMatrices(camera.matrixWorldInverse, this.#mesh.matrixWorld)
    const e = toClip.premultiply(camera.projectionMatrix).elements
    const viewport = camera.viewport ?? renderer.getCurrentViewport(this.#viewport)
    const { elements } = this.#fromScreen.value
    for (let column = 0; column < 3; column++) {
      const at = column < 2 ? column * 4 : 12
      elements[column * 3] = ((e[at] + e[at + 3]) * viewport.width) / 2 + e[at + 3] * viewport.x
      elements[column * 3 + 1] = ((e[at + 1] + e[at + 3]) * viewport.height) / 2 + e[at + 3] * viewport.y
      elements[column * 3 + 2] = e[at + 3]
    }
    this.#fromScreen.value.invert()
    this.#lights?.prepare(camera)
    this.#mesh.material.uniformsNeedUpdate = true
  }
}
