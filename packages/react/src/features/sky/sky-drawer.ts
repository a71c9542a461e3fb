import { Color, Matrix3, Vector3, type IUniform, type Texture } from 'three'
import { DirectionalLight, MATRIX_SIZE, Skybox, type Query, type Values } from '#core'
import type { Drawer, View } from '../../engine.js'
import { Cover } from './cover.js'
import { SceneEnvironment } from './scene-environment.js'
import { SkyFiles } from './sky-files.js'
import { levelOf, SkyLight } from './sky-light.js'
import { BACKDROP_FRAGMENT, BACKDROP_VERTEX, type SkyForm } from './sky-shaders.js'
import { horizons, newestShown, sceneOf } from './surroundings.js'

type Sky = Values<typeof Skybox.schema>

/** Below 0, or not a number, counts as 0. */
const positive = (value: number): number => (value > 0 ? value : 0)

/** Draws the newest shown `Skybox` over the host's background, which it leaves alone, and lights the scene with it. */
export class SkyDrawer implements Drawer {
  readonly #skies: Query
  readonly #suns: Query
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
  #backdrop: Cover | undefined
  #light: SkyLight | undefined
  #isLightStale = true
  #shown: SkyFiles | undefined
  /** Until these have loaded, the sky before them stays. */
  #awaited: SkyFiles | undefined

  constructor(private readonly view: View) {
    this.#skies = view.world.query(Skybox)
    this.#suns = view.world.query(DirectionalLight)
    const canvas = view.renderer.domElement as Partial<HTMLCanvasElement> | undefined
    canvas?.addEventListener?.('webglcontextrestored', this.#redoLight)
  }

  draw(): void {
    const entity = newestShown(this.view, this.#skies)
    if (entity === 0) return this.#clear()
    const sky = this.view.world.get(entity, Skybox)
    this.#followFiles(sky)
    if (!this.#shown) return

    const { picture } = this.#shown
    const uniforms = this.#uniforms
    const form = picture?.form ?? 'GRADIENT'
    const rotation = picture ? sky.rotation || 0 : 0
    uniforms.image.value = picture?.texture ?? null
    uniforms.intensity.value = positive(sky.intensity)
    uniforms.blur.value = Math.min(positive(sky.blur), 1)
    uniforms.blurLevel.value = levelOf(uniforms.blur.value)
    const sine = Math.sin(rotation)
    const cosine = Math.cos(rotation)
    uniforms.turn.value.set(cosine, 0, -sine, 0, 1, 0, sine, 0, cosine)
    if (!picture) this.#paintGradient(sky)
    this.#horizon.copy(picture?.horizon ?? uniforms.horizon.value).multiplyScalar(uniforms.intensity.value)
    horizons.set(this.view, this.#horizon)
    this.#shine(form, positive(sky.lighting) * uniforms.intensity.value, rotation)
    this.#showBackdrop(form, sky.background, picture?.isHdr ?? false)
  }

  dispose(): void {
    const canvas = this.view.renderer.domElement as Partial<HTMLCanvasElement> | undefined
    canvas?.removeEventListener?.('webglcontextrestored', this.#redoLight)
    this.#clear()
  }

  readonly #redoLight = (): void => void (this.#isLightStale = true)

  #clear(): void {
    this.#environment.restore()
    this.#backdrop?.free()
    this.#light?.dispose()
    this.#shown?.dispose()
    this.#awaited?.dispose()
    this.#backdrop = this.#light = this.#shown = this.#awaited = undefined
    this.#uniforms.image.value = this.#uniforms.blurred.value = null
    horizons.delete(this.view)
  }

  #followFiles({ src, faces }: Sky): void {
    if (!this.#awaited?.matches(src, faces)) {
      this.#awaited?.dispose()
      this.#awaited = this.#shown?.matches(src, faces) ? undefined : new SkyFiles(this.view, src, faces)
    }
    if (!this.#awaited?.isSettled) return
    this.#shown?.dispose()
    this.#shown = this.#awaited
    this.#awaited = undefined
    this.#shown.open()
    this.#redoLight()
  }

  #paintGradient(sky: Sky): void {
    const { top, horizon, ground, sunColor } = this.#uniforms
    this.#setColor(top, sky.top)
    this.#setColor(horizon, sky.horizon)
    this.#setColor(ground, sky.ground)
    if (sky.sun) this.#aimSun()
    else sunColor.value.setScalar(0)
  }

  #setColor({ value }: IUniform<Color>, css: string): void {
    const color = this.view.colors.parse(css)
    if (!value.equals(color)) this.#redoLight()
    value.copy(color)
  }

  /** The sun is no part of the sky's light: its `DirectionalLight` gives that, so it moves for free. */
  #aimSun(): void {
    const { world, poses, colors } = this.view
    const { toSun, sunColor } = this.#uniforms
    const { entities, indices } = this.#suns
    let first = 0
    while (first < entities.length && poses.isHidden(indices[first])) first++
    if (first === entities.length) {
      toSun.value.copy(DirectionalLight.schema.direction.initial)
      sunColor.value.setScalar(1)
    } else {
      const { direction, color, intensity, visible } = world.get(entities[first], DirectionalLight)
      toSun.value.copy(direction).applyMatrix3(this.#axes.fromArray(poses.matrices, indices[first] * MATRIX_SIZE))
      sunColor.value.copy(colors.parse(color)).multiplyScalar(visible ? Math.min(positive(intensity), 1) : 0)
    }
    toSun.value.negate().normalize()
  }

  #shine(form: SkyForm, intensity: number, rotation: number): void {
    const { renderer } = this.view
    const scene = sceneOf(this.view)
    // The test kit's renderer draws nothing.
    if (!('setRenderTarget' in renderer)) return
    if (intensity > 0 || this.#uniforms.blur.value > 0) {
      this.#light ??= new SkyLight(renderer, this.#uniforms)
      if (this.#isLightStale) this.#light.bake(form)
      this.#isLightStale = false
      this.#uniforms.blurred.value = this.#light.texture
    }
    if (scene && intensity > 0) this.#environment.set(scene, this.#light!.texture, intensity, rotation)
    else this.#environment.restore()
  }

  #showBackdrop(form: SkyForm, isVisible: boolean, isHdr: boolean): void {
    if (!this.#backdrop) {
      this.view.root.add((this.#backdrop = new Cover(BACKDROP_VERTEX, BACKDROP_FRAGMENT, this.#uniforms)))
      this.#backdrop.renderOrder = -Number.MAX_VALUE
    }
    const { material } = this.#backdrop
    this.#backdrop.visible = isVisible
    this.#backdrop.setForm(form, this.#uniforms.blur.value > 0)
    // Other skies are colours for the screen already, as fog is.
    if (material.toneMapped !== isHdr) material.needsUpdate = true
    material.toneMapped = isHdr
  }
}
