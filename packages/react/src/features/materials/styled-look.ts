import type { Material } from 'three'
import type { Shared } from '#core'
import {
  InstancedModel,
  isPosed,
  Model,
  posedShadows,
  type BatchSetup,
  type ModelPart,
  type View,
} from '../../engine.js'
import type { MaterialShelf } from './material-shelf.js'
import type { Style } from './style.js'
import { StyledBatch } from './styled-batch.js'
import type { Styles } from './styles.js'

/** Another look's geometry in one style. It follows that one as its model loads. */
export class StyledLook extends InstancedModel {
  #baseModel: Model | undefined
  #claims: Shared<Material>[] = []

  constructor(
    private readonly view: View,
    private readonly styles: Styles,
    private readonly shelf: MaterialShelf,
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
    super.update()
    if (!this.model?.parts.some(isBlended)) return
    if (this.upright instanceof StyledBatch) this.upright.sortFarToNear(this.view, this.radius)
    if (this.mirrored instanceof StyledBatch) this.mirrored.sortFarToNear(this.view, this.radius)
  }

  override dispose(): void {
    super.dispose()
    for (const claim of this.#claims) claim.release()
  }

  #restyle(model: Model): void {
    const { castShadow, receiveShadow } = this.style
    const previous = this.#claims
    this.#baseModel = model
    this.#claims = model.parts.map(({ material, geometry }) =>
      this.shelf.claim(this.style, material, { isShape: 'parameters' in geometry }),
    )
    const parts = model.parts.map((part, i): ModelPart => {
      const material = this.#claims[i].value
      const shadows = isPosed(part.material) ? this.#shadowsFor(material, part.material) : undefined
      return { ...part, material, meshProps: { ...part.meshProps, ...shadows, castShadow, receiveShadow } }
    })
    this.setModel(new Model(parts))
    for (const claim of previous) claim.release()
  }

  /** three compiles a shadow material for the cut-out that it first meets, so each surface needs its own. */
  #shadowsFor(material: Material, own: Parameters<typeof posedShadows>[0]): ModelPart['meshProps'] {
    const shadows = posedShadows(own)
    this.#claims.push(...Object.values(shadows).map((shadow) => this.shelf.adopt(shadow, material)))
    return shadows
  }
}

function isBlended(part: ModelPart): boolean {
  return part.material.transparent
}
