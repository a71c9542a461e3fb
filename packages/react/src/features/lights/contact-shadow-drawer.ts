import { MathUtils, Mesh, PlaneGeometry, ShaderMaterial, Vector2, type Scene, type WebGLRenderer } from 'three'
import { ContactShadow, type Query } from '#core'
import { chainCallback, newestShown, sceneOf, type Drawer, type View } from '../../engine.js'
import { ContactArea } from './contact-area.js'
import { ContactCasters } from './contact-casters.js'
import { ContactMap } from './contact-map.js'

const VERTEX = /* glsl */ `
#include <common>
#include <logdepthbuf_pars_vertex>
varying vec2 vUv;

void main() {
  // The map was drawn from below.
  vUv = vec2(uv.x, 1.0 - uv.y);
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  #include <logdepthbuf_vertex>
}`

const FRAGMENT = /* glsl */ `
#include <logdepthbuf_pars_fragment>
uniform sampler2D map;
uniform vec2 strengths;
varying vec2 vUv;

void main() {
  #include <logdepthbuf_fragment>
  vec2 light = 1.0 - min(texture(map, vUv).rg * strengths, 1.0);
  gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0 - light.x * light.y);
}`

/**
 * Shows the newest shown `ContactShadow` on a rectangle. Its map is brought up to date as the scene is about to be rendered,
 * when the game's own objects have moved too, and only if a caster has changed.
 */
export class ContactShadowDrawer implements Drawer {
  readonly #shadows: Query
  readonly #casters: ContactCasters
  readonly #area: ContactArea
  readonly #map = new ContactMap()
  readonly #strengths = new Vector2()
  readonly #floor = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2),
    new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { map: { value: this.#map.texture }, strengths: { value: this.#strengths } },
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
    }),
  )
  readonly #listeners = new AbortController()
  #stopRendering: (() => void) | undefined
  #isOn = false
  #softness = 1
  /** What the map was last drawn for. */
  readonly #drawn = { members: NaN, places: NaN, poses: NaN, softness: NaN, tick: NaN, lag: NaN }

  constructor(private readonly view: View) {
    this.#shadows = view.world.query(ContactShadow)
    this.#casters = new ContactCasters(view.root)
    this.#area = new ContactArea(view)
    // It lies under all else that is see-through.
    Object.assign(this.#floor, { name: 'playset/contact-shadow', renderOrder: -1, visible: false, raycast() {} })
    view.root.add(this.#floor)
    const canvas = view.renderer.domElement as Partial<HTMLCanvasElement> | undefined
    // A lost context takes the map with it.
    const forget = (): void => {
      this.#drawn.softness = NaN
    }
    canvas?.addEventListener?.('webglcontextrestored', forget, { signal: this.#listeners.signal })
  }

  get isBusy(): boolean {
    return this.#floor.visible && this.#area.isStale
  }

  draw(): void {
    const { view } = this
    const entity = newestShown(view, this.#shadows)
    const shadow = entity === 0 ? undefined : view.world.get(entity, ContactShadow)
    this.#isOn = shadow !== undefined && shadow.intensity > 0
    if (!shadow || !this.#isOn) {
      this.#floor.visible = false
      return
    }
    this.#softness = MathUtils.clamp(shadow.softness || 0, 0, 1)
    // A hard shadow is not thinned by the blur.
    this.#strengths
      .set(0.6 * this.#softness, 0.35 + 0.15 * this.#softness)
      .multiplyScalar(Math.min(shadow.intensity, 100))
    const scene = !this.#stopRendering && sceneOf(view)
    if (scene) this.#stopRendering = chainCallback(scene, 'onBeforeRender', (renderer) => this.#update(renderer, scene))
  }

  dispose(): void {
    this.#stopRendering?.()
    this.#listeners.abort()
    this.#map.dispose()
    this.#floor.removeFromParent()
    this.#floor.geometry.dispose()
    this.#floor.material.dispose()
  }

  #update(renderer: WebGLRenderer, scene: Scene): void {
    const floor = this.#floor
    const casters = this.#casters
    const area = this.#area
    const drawn = this.#drawn
    floor.visible = false
    // An effect's pass for depths or normals would take the rectangle for a solid thing.
    if (!this.#isOn || scene.overrideMaterial) return
    casters.collect(scene)
    if (casters.meshes.length === 0) return

    const { world, poses } = this.view
    const hasMoved = casters.members !== drawn.members || casters.places !== drawn.places
    const hasChanged = hasMoved || casters.poses !== drawn.poses || area.isStale
    // Between two ticks, batches move on in their shaders alone.
    const isGliding = drawn.tick === world.tick && drawn.lag !== poses.lag && poses.hasAnyMoved
    if (hasChanged) area.follow(casters)
    const { min, max } = area.box
    const span = max.x - min.x + (max.z - min.z)
    if (!(span > 0 && span < Infinity)) return
    if (hasChanged || isGliding || drawn.softness !== this.#softness) {
      this.#map.draw(renderer, scene, casters.meshes, area, this.#softness)
      floor.position.copy(this.#map.centre)
      floor.scale.set(this.#map.extent.x, 1, this.#map.extent.y)
      floor.updateMatrixWorld()
      // It has to cover a real floor, but not a part of the model that lies as low, such as the hem of a cloth.
      const hasFloor = casters.hasFloor || area.slab > 0
      floor.material.polygonOffsetFactor = hasFloor ? -1 : 1
      floor.material.polygonOffsetUnits = hasFloor ? -4 : 4
      drawn.members = casters.members
      drawn.places = casters.places
      drawn.poses = casters.poses
      drawn.softness = this.#softness
      drawn.lag = poses.lag
      if (hasMoved) drawn.tick = world.tick
    }
    floor.visible = true
  }
}

export const createContactShadowDrawer = (view: View): ContactShadowDrawer => new ContactShadowDrawer(view)
