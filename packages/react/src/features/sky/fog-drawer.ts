import * as THREE from 'three'
import { Fog, PlaysetError, Skybox, type Entity, type Query } from '#core'
import { newestShown, sceneOf, type Drawer, type View } from '../../engine.js'
import { horizons } from './horizons.js'

/** Puts the newest shown `Fog` into the scene, and puts the host's own fog back when there is none. */
export class FogDrawer implements Drawer {
  readonly #fogs: Query
  readonly #linear = new THREE.Fog(0)
  readonly #exponential = new THREE.FogExp2(0)
  #hostFog: THREE.Scene['fog'] = null
  /** The entity whose invalid fog has been reported. */
  #reportedEntity: Entity = 0

  constructor(private readonly view: View) {
    this.#fogs = view.world.query(Fog)
    // By this name, the views of other cameras know that it is not the host's fog.
    this.#linear.name = Fog.name
    this.#exponential.name = Fog.name
  }

  /** Runs after the sky's `draw`, because it may take the colour of the horizon. */
  finish(): void {
    const { view } = this
    const scene = sceneOf(view)
    const entity = newestShown(view, this.#fogs)
    if (!scene || entity === 0) return this.#restoreHostFog()
    const { color, near, far, density } = view.world.get(entity, Fog)
    if (!(density > 0 || (density === 0 && near < far))) return this.#reportInvalid(entity)
    this.#reportedEntity = 0

    this.#linear.near = near
    this.#linear.far = far
    this.#exponential.density = density
    const fog = density > 0 ? this.#exponential : this.#linear
    fog.color.copy(color ? view.colors.parse(color) : this.#colorBehind(scene))
    if (!this.#isIn(scene)) this.#hostFog = scene.fog
    scene.fog = fog
  }

  dispose(): void {
    this.#restoreHostFog()
  }

  #restoreHostFog(): void {
    const scene = sceneOf(this.view)
    if (scene && this.#isIn(scene)) scene.fog = this.#hostFog
  }

  #isIn({ fog }: THREE.Scene): boolean {
    return fog === this.#linear || fog === this.#exponential
  }

  #colorBehind({ background }: THREE.Scene): Readonly<THREE.Color> {
    const own = this.view.settings.background
    if (own && own.opacity > 0) return own.color
    const plain = background && 'isColor' in background ? background : undefined
    return horizons.get(this.view) ?? plain ?? this.view.colors.parse(Skybox.schema.horizon.initial)
  }

  #reportInvalid(entity: Entity): void {
    this.#restoreHostFog()
    if (this.#reportedEntity === entity) return
    this.#reportedEntity = entity
    const { world } = this.view
    const { near, far, density } = world.get(entity, Fog)
    const message =
      `The Fog of ${world.describe(entity)} has near ${near}, far ${far} and density ${density}. ` +
      'Give a far beyond near, or a density above 0.'
    world.report(new PlaysetError('INVALID_FOG', message, { entity }))
  }
}
