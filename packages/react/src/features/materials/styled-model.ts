import type { Material } from 'three'
import type { Shared } from '#core'
import {
  createShadowMaterials,
  InstancedModel,
  isDeformingMaterial,
  Model,
  type BatchSetup,
  type DeformingMaterial,
  type ModelPart,
  type ShadowMaterials,
} from '../../engine.js'
import type { EntityStyles } from './entity-styles.js'
import type { MaterialCache } from './material-cache.js'
import type { Style } from './style.js'
import { StyledBatch } from './styled-batch.js'

/** The geometry of a base `InstancedModel`, drawn in one style. It is restyled whenever the base gets a new `model`. */
export class StyledModel extends InstancedModel {
  #baseModel: Model | undefined
  #materials: Shared<Material>[] = []

  constructor(
    private readonly styles: EntityStyles,
    private readonly cache: MaterialCache,
    private readonly base: InstancedModel,
    private readonly style: Style,
  ) {
    super({ attributes: { ...base.attributes, instanceGlow: 4, instanceFinish: 3 } })
  }

  override createBatch(setup: BatchSetup): StyledBatch {
    return new StyledBatch(setup, this.styles)
  }

  override update(): void {
    if (this.base.model && this.base.model !== this.#baseModel) this.#restyle(this.base.model)
    this.radius = this.base.radius
  }

  override dispose(): void {
    super.dispose()
    for (const material of this.#materials) material.release()
  }

  #restyle(model: Model): void {
    const { castShadow, receiveShadow } = this.style
    const previous = this.#materials
    this.#baseModel = model
    this.#materials = model.parts.map(({ material, geometry }) =>
      this.cache.acquire(this.style, material, { isShape: 'parameters' in geometry }),
    )
    const parts = model.parts.map((part, i): ModelPart => {
      const material = this.#materials[i].value
      const shadows = isDeformingMaterial(part.material) ? this.#shadowsFor(material, part.material) : undefined
      return { ...part, material, meshProps: { ...part.meshProps, ...shadows, castShadow, receiveShadow } }
    })
    this.setModel(new Model(parts))
    for (const material of previous) material.release()
  }

  /** three.js compiles a shadow material for the cut-out of the first surface that uses it, so each needs its own. */
  #shadowsFor(surface: Material, own: DeformingMaterial): ShadowMaterials {
    const shadows = createShadowMaterials(own)
    for (const shadow of Object.values(shadows)) this.#materials.push(this.cache.adoptShadow(shadow, surface))
    return shadows
  }
}
