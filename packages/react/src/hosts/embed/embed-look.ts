import {
  ContactShadow,
  defineAsset,
  Presentation,
  Skybox,
  ToneMapping,
  type Asset,
  type Component,
  type Entity,
  type Given,
  type Schema,
  type World,
} from '#core'
import { createContactShadowDrawer } from '../../features/lights/contact-shadow-drawer.js'
import { createToneMappingDrawer } from '../../features/lights/tone-mapping-drawer.js'
import type { CreateDrawer } from '../../render/view/drawer.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import type { EmbedOptions } from './embed-options.js'

/** The sky's code is fetched for the first image. As an asset it counts as loading, and its failure is reported. */
const skyDrawerAsset = /* @__PURE__ */ defineAsset<CreateDrawer>({
  name: 'code for',
  load: async () => (await import('../../features/sky/sky-drawer.js')).createSkyDrawer,
})

/** Keeps one component on a presentation-only entity, for as long as the scene has none of its own. */
class Setting<S extends Schema> {
  #entity: Entity | undefined
  #values: Given<S> | undefined
  #view: ViewInternals | undefined

  constructor(
    private readonly world: World,
    private readonly component: Component<S>,
  ) {}

  /** With no `values` there is no entity. They are written only when they are a new object. */
  update(view: ViewInternals, createDrawer: CreateDrawer | undefined, values: Given<S> | undefined): void {
    const { world, component } = this
    if (!values || !createDrawer) return this.dispose()
    // The entity may be that of another embed of this world, and this view has to draw it all the same.
    if (view !== this.#view) view.addHostDrawer(createDrawer, component.name)
    this.#view = view
    const hasOwn = world.isAlive(this.#entity)
    if (world.store(component).count > (hasOwn ? 1 : 0)) return this.dispose()
    if (!hasOwn) this.#entity = world.spawn(Presentation)
    if (!hasOwn || values !== this.#values) world.add(this.#entity!, component, values)
    this.#values = values
  }

  dispose(): void {
    if (this.#entity !== undefined && this.world.isAlive(this.#entity)) this.world.destroy(this.#entity)
    this.#entity = undefined
  }
}

/** The components that the options stand for. Those that are not needed are `undefined`. */
function valuesOf(options: EmbedOptions, hasTrueShadows: boolean) {
  const { exposure, toneMapping, environmentImage, skyboxImage, shadowSoftness: softness = 1 } = options
  const { shadowIntensity: intensity = hasTrueShadows ? 0 : 1 } = options
  const curve = !toneMapping || toneMapping === 'auto' || toneMapping === 'commerce' ? 'neutral' : toneMapping
  const isStudio = environmentImage === 'neutral' || environmentImage === 'legacy'
  const src = skyboxImage || (isStudio ? undefined : environmentImage)
  return {
    toneMapping: exposure === undefined && !toneMapping ? undefined : { curve, exposure: exposure ?? 1 },
    shadow: intensity > 0 ? { intensity, softness } : undefined,
    sky: src ? { src, lighting: 1, background: !!skyboxImage, defaultLights: false } : undefined,
  }
}

/** Gives an embed the environment, exposure and shadow that its options ask for. */
export class EmbedLook {
  readonly #toneMapping: Setting<typeof ToneMapping.schema>
  readonly #shadow: Setting<typeof ContactShadow.schema>
  readonly #sky: Setting<typeof Skybox.schema>
  #skyDrawer: Asset<CreateDrawer> | undefined
  #values = valuesOf({}, false)
  #options: EmbedOptions | undefined

  constructor(private readonly world: World) {
    this.#toneMapping = new Setting(world, ToneMapping)
    this.#shadow = new Setting(world, ContactShadow)
    this.#sky = new Setting(world, Skybox)
  }

  /** Call it in each frame, before the view is updated. */
  update(view: ViewInternals, options: EmbedOptions): void {
    if (options !== this.#options) this.#values = valuesOf(options, view.renderer.shadowMap.enabled)
    this.#options = options
    const { toneMapping, shadow, sky } = this.#values
    if (sky) this.#skyDrawer ??= this.world.load(skyDrawerAsset, sky.src)
    this.#toneMapping.update(view, createToneMappingDrawer, toneMapping)
    this.#shadow.update(view, createContactShadowDrawer, shadow)
    this.#sky.update(view, this.#skyDrawer?.value, sky)
  }

  /** It starts again with the next `update`. */
  dispose(): void {
    for (const setting of [this.#toneMapping, this.#shadow, this.#sky]) setting.dispose()
    this.#skyDrawer?.release()
    this.#skyDrawer = undefined
  }
}
