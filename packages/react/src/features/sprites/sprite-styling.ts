import { PlaysetError, Sprite, type Changes, type IndexSet, type Material, type Values } from '#core'
import type { View } from '../../engine.js'
import { fraction, type SpriteLook } from './sprite-look.js'

type MaterialValues = Values<(typeof Material)['schema']>

// Components are found by name, so that a game of sprites alone bundles none of them.
const MATERIAL = 'playset/Material'
/** Beside one of these, a `Material` is the model's and not the sprite's. */
const MODELS = ['playset/MeshRenderer', 'playset/Md2Character']

/** Applies an entity's `Material` and tags from `defineMaterial` to its sprite, and reports what has no meaning for one. */
export class SpriteStyling {
  readonly #modelChanges = new Map<string, Changes>()
  readonly #reported = new Set<string>()

  constructor(private readonly view: View) {}

  /** Adds the sprites whose styling may have changed in this frame. */
  collectChanged(changed: IndexSet): void {
    const { world, styler } = this.view
    if (!styler) return
    this.#collect(styler.changed, changed)
    for (let i = 0; i < MODELS.length; i++) {
      const model = world.componentNamed(MODELS[i])
      if (!model) continue
      if (!this.#modelChanges.has(MODELS[i])) this.#modelChanges.set(MODELS[i], world.changes(model))
      this.#collect(this.#modelChanges.get(MODELS[i])!.take(), changed)
    }
  }

  apply(index: number, look: SpriteLook): void {
    const { world, styler } = this.view
    if (!styler) return
    for (let i = 0; i < MODELS.length; i++) if (this.#has(MODELS[i], index)) return
    look.code = styler.flatCodeAt(index)
    if (look.code?.hasMaterial) {
      const fix = 'Give defineMaterial only "fragment" or "vertex" code.'
      this.#report(index, `the three.js material of ${look.code.name} cannot draw a Sprite. ${fix}`)
    }
    if (!this.#has(MATERIAL, index)) return
    const material = world.store(world.componentNamed(MATERIAL) as typeof Material).at(index)
    this.#applyMaterial(material, look)
    this.#checkMaterial(material, index)
  }

  dispose(): void {
    for (const changes of this.#modelChanges.values()) changes.dispose()
  }

  #collect({ items, size }: IndexSet, changed: IndexSet): void {
    const sprites = this.view.world.store(Sprite)
    for (let i = 0; i < size; i++) if (sprites.has(items[i])) changed.add(items[i])
  }

  #has(name: string, index: number): boolean {
    const { world } = this.view
    const component = world.componentNamed(name)
    return component !== undefined && world.store(component).has(index)
  }

  #applyMaterial(material: MaterialValues, look: SpriteLook): void {
    const { emissive, repeat } = look
    look.map = material.map
    look.normalMap = material.normalMap || look.normalMap
    look.normalScale = material.normalScale || 0
    look.emissiveMap = material.emissiveMap
    emissive.copy(this.view.colors.parse(material.emissive))
    if (material.emissiveMap && emissive.r + emissive.g + emissive.b === 0) emissive.setScalar(1)
    emissive.multiplyScalar(Math.max(0, material.emissiveIntensity) || 0)
    look.tint = multiplyPacked(look.tint, look.pack(material.color))
    look.opacity *= fraction(material.opacity)
    look.isSmooth &&= material.smooth
    look.isLit &&= material.type !== 'unlit'
    if (material.side !== 'auto') look.side = material.side
    if (material.repeat.x === 1 && material.repeat.y === 1) return
    look.isTiled = true
    repeat.set(material.repeat.x || 1, material.repeat.y || 1)
  }

  #checkMaterial({ type, normalMap, roughness, metalness, roughnessMap }: MaterialValues, index: number): void {
    if (roughness >= 0) this.#reportField(index, 'roughness')
    if (metalness >= 0) this.#reportField(index, 'metalness')
    if (roughnessMap) this.#reportField(index, 'roughnessMap')
    const wantsLight = type === 'phong' || type === 'standard' || normalMap !== ''
    if (!wantsLight || this.view.world.componentNamed('playset/Lighting2D')) return
    const field = normalMap ? 'normalMap' : 'type'
    this.#report(
      index,
      `the Material's "${field}" asks for light, but no light falls on a Sprite. Add a <Lighting2D />.`,
    )
  }

  #reportField(index: number, field: string): void {
    this.#report(index, `the Material's "${field}" has no meaning for a Sprite, which has no highlights. Remove it.`)
  }

  /** Reports each problem once, however many sprites have it. */
  #report(index: number, problem: string): void {
    const { world, main } = this.view
    if (this.#reported.has(problem) || main !== this.view) return
    this.#reported.add(problem)
    const entity = world.entities.at[index]
    world.report(new PlaysetError('INVALID_SPRITE', `On ${world.describe(entity)}, ${problem}`, { entity }))
  }
}

function multiplyPacked(a: number, b: number): number {
  let product = 0
  for (let shift = 0; shift < 24; shift += 8)
    product |= Math.round((((a >> shift) & 255) * ((b >> shift) & 255)) / 255) << shift
  return product
}
