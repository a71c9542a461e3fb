import type { Claim } from '#core'
import type { Material, Object3D } from 'three'
import type { SlotMap } from '../batching/batch.js'
import { Look } from '../batching/look.js'
import { Model, type ModelPart } from '../mesh/model.js'
import type { View } from '../view/view.js'
import { isPosed, posedShadows } from './posed-material.js'
import type { MaterialShelf } from './material-shelf.js'
import type { Style } from './style.js'
import { StyledBatch } from './styled-batch.js'
import type { Styles } from './styles.js'

/** Another look's geometry in one style. It counts as one user of that look, and follows it as its model loads. */
export class StyledLook extends Look<StyledBatch> {
  isDisposed = false
  #baseModel: Model | undefined
  #claims: Claim<Material>[] = []

  constructor(
    private readonly view: View,
    private readonly styles: Styles,
    private readonly shelf: MaterialShelf,
    readonly base: Look,
    private readonly style: Style,
  ) {
    super()
    base.users++
    base.variants?.add(this)
  }

  createBatch(root: Object3D, map: SlotMap, isMirrored: boolean): StyledBatch {
    return new StyledBatch(root, map, isMirrored, this.styles, this.base.attributeSizes)
  }

  override flush(): void {
    if (this.base.model && this.base.model !== this.#baseModel) this.#restyle(this.base.model)
    this.radius = this.base.radius
    super.flush()
    if (!this.model?.parts.some(isBlended)) return
    this.batches[0]?.sortFarToNear(this.view, this.radius)
    this.batches[1]?.sortFarToNear(this.view, this.radius)
  }

  override dispose(): void {
    super.dispose()
    for (const claim of this.#claims) claim.release()
    this.base.users--
    this.base.variants?.delete(this)
    this.isDisposed = true
  }

  #restyle(model: Model): void {
    const { castShadow, receiveShadow } = this.style
    const previous = this.#claims
    this.#baseModel = model
    this.#claims = model.parts.map(({ material, geometry }) =>
      this.shelf.claim(this.style, material, { isShape: 'parameters' in geometry }),
    )
    const parts = model.parts.map((part, i): ModelPart => {
      const material = this.#claims[i].resource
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
