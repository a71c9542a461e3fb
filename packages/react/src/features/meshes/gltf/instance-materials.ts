import { Color, type Material, type Mesh, type Object3D } from 'three'
import type { Shared } from '#core'
import type { ShadowMaterials, View } from '../../../engine.js'
import { cloneMaterial } from './clone-material.js'

type ColoredMaterial = Material & { color?: Color }

/** The materials of one entity's copy of a model. They are shared ones, apart from a clone for each that is tinted. */
export class InstanceMaterials {
  /** The material that the file gives each mesh. */
  readonly #originals = new Map<Mesh, Material>()
  /** The materials that were acquired for `Material` components. */
  #styled: Shared<unknown>[] = []
  /**
   * The tinted clones, by shared material and by the entity whose `Material` applies. A clone stays when its tint turns
   * white, so that a flash compiles no shader.
   */
  #clones = new Map<string, ColoredMaterial>()
  readonly #tint = new Color()

  constructor(
    private readonly view: View,
    objects: readonly Object3D[],
  ) {
    for (const object of objects) {
      if ('material' in object) this.#originals.set(object as Mesh, object.material as Material)
    }
  }

  /** Gives each mesh its material, tinted by `color`. `styleOwnerOf` gives the entity index whose `Material` applies. */
  apply(color: Readonly<Color>, styleOwnerOf: (mesh: Object3D) => number): void {
    const { styler } = this.view
    const styled: Shared<unknown>[] = []
    const clones = new Map<string, ColoredMaterial>()
    for (const [mesh, original] of this.#originals) {
      const owner = styleOwnerOf(mesh)
      const tint = this.#tint.copy(color)
      let shared: ColoredMaterial = original
      let shadows: Shared<ShadowMaterials> | undefined
      if (mesh.isMesh && styler?.keyAt(owner)) {
        const acquired = styler.acquireMaterial(owner, original)
        styled.push(acquired)
        shared = acquired.value
        shadows = styler.createShadows(owner, original, shared)
        if (shadows) styled.push(shadows)
        tint.multiply(styler.colorAt(owner))
      }

      const key = `${shared.uuid} ${owner}`
      let clone = this.#clones.get(key) ?? clones.get(key)
      if (!clone && shared.color && !isWhite(tint)) clone = cloneMaterial(shared)
      if (clone) {
        updateClone(clone, shared, tint)
        clones.set(key, clone)
      }
      mesh.material = clone ?? shared
      mesh.customDepthMaterial = shadows?.value.customDepthMaterial
      mesh.customDistanceMaterial = shadows?.value.customDistanceMaterial
      mesh.castShadow = styler?.castsShadowAt(owner) ?? true
      mesh.receiveShadow = styler?.receivesShadowAt(owner) ?? true
    }

    // The earlier materials are freed last, so that those still in use are not made anew.
    for (const key of clones.keys()) this.#clones.delete(key)
    this.dispose()
    this.#styled = styled
    this.#clones = clones
  }

  dispose(): void {
    const { styler } = this.view
    for (const material of this.#styled) material.release()
    for (const clone of this.#clones.values()) {
      if (styler) styler.disposeCopy(clone)
      else clone.dispose()
    }
  }
}

function isWhite({ r, g, b }: Color): boolean {
  return r === 1 && g === 1 && b === 1
}

/** Copies the shared material again, as it may have changed, for instance when a map has loaded. */
function updateClone(clone: ColoredMaterial, shared: Material, tint: Color): void {
  clone.copy(shared)
  clone.defines = shared.defines
  clone.needsUpdate = true
  clone.color?.multiply(tint)
}
