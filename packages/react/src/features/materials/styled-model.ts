import type { Shared } from '#core'
import { InstancedModel, Model, type BatchSetup, type ModelPart } from '../../engine.js'
import type { EntityStyles } from './entity-styles.js'
import type { MaterialCache } from './material-cache.js'
import type { Style } from './style.js'
import { StyledBatch } from './styled-batch.js'

/** The geometry of a base `InstancedModel`, drawn in one style. It is restyled whenever the base gets a new `model`. */
export class StyledModel extends InstancedModel {
  #baseModel: Model | undefined
  #materials: Shared<unknown>[] = []

  constructor(
    private readonly styles: EntityStyles,
    private readonly cache: MaterialCache,
    private readonly base: InstancedModel,
    private readonly style: Style,
  ) {
    super({ attributes: { ...base.attributes, instanceGlow: 4, instanceFinish: 4 } })
  }

  override createBatch(setup: BatchSetup): StyledBatch {
    return new StyledBatch(setup, this.styles)
  }

  override update(): void {
    if (this.base.model && this.base.model !== this.#baseModel) this.#restyle(this.base.model)
    this.radius = this.base.radius + (this.style.custom?.reachOf(this.base.radius) ?? 0)
  }

  override dispose(): void {
    super.dispose()
    for (const material of this.#materials) material.release()
  }

  #restyle(model: Model): void {
    const { castShadow, receiveShadow } = this.style
    const previous = this.#materials
    this.#baseModel = model
    this.#materials = []
    const parts = model.parts.map((part): ModelPart => {
      const material = this.cache.acquire(this.style, part.material, { isShape: 'parameters' in part.geometry })
      const shadows = this.cache.createShadows(this.style, part.material, material.value)
      this.#materials.push(material, ...(shadows ? [shadows] : []))
      const meshProps = { ...part.meshProps, ...shadows?.value, castShadow, receiveShadow }
      return { ...part, material: material.value, meshProps }
    })
    this.setModel(new Model(parts))
    for (const material of previous) material.release()
  }
}
