import { Animator, defineAsset, extensionOf, MeshRenderer, type Asset, type Entity, type World } from '#core'
import { createMeshDrawer } from '../../features/meshes/mesh-drawer.js'
import type { Drawer } from '../../render/view/drawer.js'
import type { View } from '../../render/view/view.js'
import type { ModelProps } from './view-attributes.js'

// As assets, these chunks of code count as loading, and one that fails is reported.
const md2Code = /* @__PURE__ */ defineAsset({ name: 'code for', load: () => import('./md2-support.js') })
const skinCode = /* @__PURE__ */ defineAsset({ name: 'code for', load: () => import('./skin-support.js') })

type CodeOf<Type extends { load(...values: never[]): unknown }> = Asset<Awaited<ReturnType<Type['load']>>>

export const isMd2 = ({ src = '', format }: ModelProps): boolean =>
  (format?.toLowerCase() ?? extensionOf(src)) === 'md2'

/** The entity for one `src` of a `<playset-view>`. It loads unseen, until `show` is called. */
export class ViewModel {
  readonly #entity: Entity
  readonly #md2: CodeOf<typeof md2Code> | undefined
  #skin: CodeOf<typeof skinCode> | undefined
  #props: ModelProps
  #isShown = false
  /** Whether the entity has all that the props say. */
  #isWritten = false

  constructor(
    private readonly world: World,
    props: ModelProps & { src: string },
  ) {
    this.#props = props
    this.#entity = world.spawn()
    if (isMd2(props)) this.#md2 = world.load(md2Code, props.src)
    // The download starts here, and so runs while the WebGL context is made.
    else world.add(this.#entity, MeshRenderer, { src: props.src, visible: false })
  }

  setProps(props: ModelProps): void {
    const names = ['skin', 'weapon', 'weaponSkin', 'loop', 'speed'] as const
    if (names.some((name) => props[name] !== this.#props[name])) this.#isWritten = false
    this.#props = props
  }

  show(): void {
    this.#isShown = true
    this.#isWritten = false
  }

  /** Brings the entity up to date, as far as its code has arrived. Gives whether it had anything to do. */
  update(view: View): boolean {
    if (this.#isWritten) return false
    const { world } = this
    const entity = this.#entity
    const { src, skin = '', weapon = '', weaponSkin = '', loop = true, speed = 1 } = this.#props
    const visible = this.#isShown
    if (skin && !this.#md2) this.#skin ??= world.load(skinCode, skin)
    const code = this.#md2 ?? this.#skin
    this.#isWritten = code?.isSettled ?? true

    if (code?.value) view.drawer<Drawer>(code.value.createDrawer)
    if (!this.#md2) {
      view.drawer(createMeshDrawer, MeshRenderer.name)
      world.add(entity, MeshRenderer, { visible })
    }
    if (this.#md2?.value) world.add(entity, this.#md2.value.Md2Character, { src, skin, weapon, weaponSkin, visible })
    if (this.#skin?.value && skin) world.add(entity, this.#skin.value.Material, { map: skin })
    else if (this.#skin?.value) world.remove(entity, this.#skin.value.Material)
    // An Animator would stop the clock while the file loads, and so the model that still shows.
    if (visible) world.add(entity, Animator, { loop, speed })
    return true
  }

  dispose(): void {
    this.world.destroy(this.#entity)
    this.#md2?.release()
    this.#skin?.release()
  }
}
