import { Color, Matrix3, Vector3, type IUniform, type Texture } from 'three'
import { DirectionalLight, Skybox, type Query, type Values } from '#core'
import { lookOf, lookUniform, newestShown, sceneOf, type Drawer, type Look, type View } from '../../engine.js'
import { FullScreenTriangle } from './full-screen-triangle.js'
import { SceneEnvironment } from './scene-environment.js'
import { SkyFiles } from './sky-files.js'
import { COARSE, FINE, SkyLight } from './sky-light.js'
import { backdropFragment, BACKDROP_VERTEX, type SkyKind } from './sky-shaders.js'
import { horizons } from './horizons.js'

type Sky = Values<typeof Skybox.schema>

/** Below 0, or not a number, counts as 0. */
const positive = (value: number): number => (value > 0 ? value : 0)

/** Draws the newest shown `Skybox` and lights the scene with it. It covers `scene.background` without changing it. */
export class SkyDrawer implements Drawer {
  /** Before the lights, which ask whether it has switched the default ones off. */
  readonly order = -1
  readonly #skies: Query
  readonly #suns: Query
  readonly #look: Look
  readonly #uniforms = {
    image: { value: null as Texture | null },
    blurred: { value: null as Texture | null },
    top: { value: new Color() },
    horizon: { value: new Color() },
    ground: { value: new Color() },
    toSun: { value: new Vector3() },
    sunColor: { value: new Color() },
    turn: { value: new Matrix3() },
    intensity: { value: 1 },
    blur: { value: 0 },
    blurLevel: { value: 0 },
  }
  readonly #environment = new SceneEnvironment()
  readonly #horizon = new Color()
  readonly #axes = new Matrix3()
  #backdrop: FullScreenTriangle | undefined
  #light: SkyLight | undefined
  #isLightStale = true
  readonly #listeners = new AbortController()
  #shown: SkyFiles | undefined
  /** The files of the next sky. `#shown` stays until they have loaded. */
  #loading: SkyFiles | undefined

  constructor(private readonly view: View) {
    this.#skies = view.world.query(Skybox)
    this.#look = lookOf(view)
    this.#suns = view.world.query(DirectionalLight)
    const canvas = view.renderer.domElement as Partial<HTMLCanvasElement> | undefined
    // A lost context takes the baked light with it.
    canvas?.addEventListener?.('webglcontextrestored', () => this.#markLightStale(), { signal: this.#listeners.signal })
  }

  draw(): void {
    const entity = newestShown(this.view, this.#skies)
    if (entity === 0) return this.#clear()
    const sky = this.view.world.get(entity, Skybox)
    this.#followFiles(sky)
    if (!this.#shown) return

    const { picture } = this.#shown
    const uniforms = this.#uniforms
    const kind = picture?.kind ?? 'GRADIENT'
    const rotation = picture ? sky.rotation || 0 : 0
    uniforms.image.value = picture?.texture ?? null
    uniforms.intensity.value = positive(sky.intensity)
    uniforms.blur.value = Math.min(positive(sky.blur), 1)
    const sine = Math.sin(rotation)
    const cosine = Math.cos(rotation)
    uniforms.turn.value.set(cosine, 0, -sine, 0, 1, 0, sine, 0, cosine)
    if (!picture) this.#updateGradient(sky)
    this.#horizon.copy(picture?.horizon ?? uniforms.horizon.value).multiplyScalar(uniforms.intensity.value)
    horizons.set(this.view, this.#horizon)
    // A sky that was to be the only light, and whose file has failed, leaves the lighting to the defaults.
    const givesWay = !sky.defaultLights && !picture && (sky.src !== '' || sky.faces.length > 0)
    this.#look.isLitBySkyAlone = !sky.defaultLights && !givesWay
    this.#updateLight(kind, givesWay ? 0 : positive(sky.lighting) * uniforms.intensity.value, rotation)
    this.#showBackdrop(kind, sky.background && !this.view.settings.background, picture?.isHdr ?? false)
  }

  dispose(): void {
    this.#listeners.abort()
    this.#clear()
  }

  #markLightStale(): void {
    this.#isLightStale = true
  }

  #clear(): void {
    this.#look.isLitBySkyAlone = false
    this.#environment.restore()
    this.#backdrop?.dispose()
    this.#light?.dispose()
    this.#shown?.dispose()
    this.#loading?.dispose()
    this.#backdrop = undefined
    this.#light = undefined
    this.#shown = undefined
    this.#loading = undefined
    this.#uniforms.image.value = null
    this.#uniforms.blurred.value = null
    horizons.delete(this.view)
  }

  #followFiles({ src, faces }: Sky): void {
    if (!this.#loading?.matches(src, faces)) {
      this.#loading?.dispose()
      this.#loading = this.#shown?.matches(src, faces) ? undefined : new SkyFiles(this.view, src, faces)
    }
    if (!this.#loading?.isSettled) return
    this.#shown?.dispose()
    this.#shown = this.#loading
    this.#loading = undefined
    this.#shown.createPicture()
    this.#markLightStale()
  }

  #updateGradient(sky: Sky): void {
    const { top, horizon, ground, sunColor } = this.#uniforms
    this.#setColor(top, sky.top)
    this.#setColor(horizon, sky.horizon)
    this.#setColor(ground, sky.ground)
    if (sky.sun) this.#aimSun()
    else sunColor.value.setScalar(0)
  }

  #setColor({ value }: IUniform<Color>, css: string): void {
    const color = this.view.colors.parse(css)
    if (!value.equals(color)) this.#markLightStale()
    value.copy(color)
  }

  /** The sun's disc is left out of the baked light, since its `DirectionalLight` lights the scene. So moving it is cheap. */
  #aimSun(): void {
    const { world, poses, colors } = this.view
    const { toSun, sunColor } = this.#uniforms
    const { entities, indices } = this.#suns
    let first = 0
    while (first < entities.length && poses.isAbsent(indices[first])) first++
    if (first === entities.length) {
      toSun.value.copy(DirectionalLight.schema.direction.initial)
      sunColor.value.setScalar(1)
    } else {
      const { direction, color, intensity, visible } = world.get(entities[first], DirectionalLight)
      toSun.value.copy(direction).applyMatrix3(this.#axes.fromArray(poses.matrixAt(indices[first])))
      sunColor.value.copy(colors.parse(color)).multiplyScalar(visible ? Math.min(positive(intensity), 1) : 0)
    }
    toSun.value.negate().normalize()
  }

  #updateLight(kind: SkyKind, intensity: number, rotation: number): void {
    const { renderer } = this.view
    const scene = sceneOf(this.view)
    // The test kit's renderer draws nothing.
    if (!('setRenderTarget' in renderer)) return
    if (intensity > 0 || this.#uniforms.blur.value > 0) {
      const detail = (this.#shown?.picture?.faceSize ?? 0) >= FINE.size ? FINE : COARSE
      if (this.#light?.detail !== detail) {
        this.#light?.dispose()
        this.#light = new SkyLight(renderer, this.#uniforms, detail)
      }
      if (this.#isLightStale) this.#light.bake(kind)
      this.#isLightStale = false
      this.#uniforms.blurred.value = this.#light.texture
      this.#uniforms.blurLevel.value = this.#light.levelOf(this.#uniforms.blur.value)
    }
    if (scene && intensity > 0) this.#environment.set(scene, this.#light!.texture, intensity, rotation)
    else this.#environment.restore()
  }

  #showBackdrop(kind: SkyKind, isVisible: boolean, isHdr: boolean): void {
    if (!this.#backdrop) {
      this.#backdrop = new FullScreenTriangle(BACKDROP_VERTEX, backdropFragment(), this.#uniforms)
      this.#backdrop.material.onBeforeCompile = function (shader, renderer) {
        shader.uniforms.playsetLook = lookUniform(renderer, this)
      }
      this.#backdrop.renderOrder = -Number.MAX_VALUE
      this.view.root.add(this.#backdrop)
    }
    const { material } = this.#backdrop
    this.#backdrop.visible = isVisible
    this.#backdrop.setKind(kind, this.#uniforms.blur.value > 0)
    // Only an HDR sky is tone mapped. Other skies already hold screen colours, and have to match the fog.
    if (material.toneMapped !== isHdr) material.needsUpdate = true
    material.toneMapped = isHdr
  }
}

export const createSkyDrawer = (view: View): SkyDrawer => new SkyDrawer(view)
