import type { Color } from 'three'
import { IndexSet, Material as MaterialData, SharedCache, type Changes, type ComponentStore, type Entity } from '#core'
import type { View } from '../../engine.js'
import type { CustomShader } from './custom-shader.js'
import { CustomTags } from './custom-tags.js'
import { EntityMaps, MAP_NAMES, MapSet } from './map-sets.js'
import type { MaterialCache } from './material-cache.js'
import type { MaterialValues, Style, SurfaceValues } from './style.js'

interface StyledEntity {
  readonly entity: Entity
  readonly maps: EntityMaps
  style?: Style
}

/** Reads each entity's `Material`, and the tags of `defineMaterial`, and loads the maps that they name. */
export class EntityStyles {
  /** The entity indices whose style or surface values have changed since this set was last cleared. */
  readonly changed: IndexSet
  readonly customTags: CustomTags
  readonly #changes: Changes
  readonly #store: ComponentStore<typeof MaterialData.schema>
  readonly #mapSets = new SharedCache<MapSet>()
  /** By entity index. */
  readonly #styled = new Map<number, StyledEntity>()
  /** For each set of maps that is loading, the indices of the entities that wait for it. */
  readonly #awaiting = new Map<MapSet, Set<number>>()

  constructor(
    private readonly view: View,
    private readonly cache: MaterialCache,
  ) {
    this.#store = view.world.store(MaterialData)
    this.#changes = view.world.changes(MaterialData)
    this.customTags = new CustomTags(view)
    this.changed = new IndexSet(view.world.capacity)
  }

  update(): void {
    this.changed.addAll(this.#changes.take())
    this.customTags.update(this.changed)
    this.#awaiting.forEach(this.#collectLoaded)
    for (let i = 0; i < this.changed.size; i++) this.#restyle(this.changed.items[i])
  }

  styleAt(index: number): Style | undefined {
    return this.#styled.get(index)?.style
  }

  colorAt(index: number): Readonly<Color> {
    return this.view.colors.parse(this.#read('color', index))
  }

  surfaceValuesAt(index: number, out: SurfaceValues): SurfaceValues {
    const { r, g, b } = this.view.colors.parse(this.#read('emissive', index))
    const intensity = Math.max(0, this.#read('emissiveIntensity', index)) || 0
    const styled = this.#styled.get(index)
    const hasMap = styled?.style?.images.emissiveMap !== undefined
    // The glow waits for its map, or the whole surface would light up for a moment.
    const awaitsMap = !hasMap && styled?.maps.awaited !== undefined && this.#read('emissiveMap', index) !== ''
    if (hasMap && r + g + b === 0) out.glow.setScalar(intensity)
    else out.glow.set(r, g, b, 0).multiplyScalar(awaitsMap ? 0 : intensity)
    out.glow.w = this.#opacityAt(index)
    out.finish.set(
      fractionOrUnset(this.#read('roughness', index)),
      fractionOrUnset(this.#read('metalness', index)),
      intensity,
      styled?.style?.custom?.isBare === false ? index : 0,
    )
    return out
  }

  dispose(): void {
    this.#changes.dispose()
    for (const { maps } of this.#styled.values()) maps.release()
  }

  readonly #collectLoaded = (indices: Set<number>, maps: MapSet): void => {
    if (!maps.isSettled) return
    this.#awaiting.delete(maps)
    for (const index of indices) this.changed.add(index)
  }

  #restyle(index: number): void {
    const custom = this.customTags.shaderAt(index)
    const entity = this.view.world.entities.at[index]
    const isStyled = custom !== undefined || this.#store.has(index)
    let styled = this.#styled.get(index)
    if (styled && (!isStyled || styled.entity !== entity)) {
      styled.maps.release()
      this.#styled.delete(index)
      styled = undefined
    }
    if (!isStyled) return
    if (!styled) {
      styled = { entity, maps: new EntityMaps() }
      this.#styled.set(index, styled)
    }
    const hasNewMaps = this.#updateMaps(index, styled.maps)
    if (hasNewMaps || !styled.style || styled.style.custom !== custom || !this.#isUpToDate(index, styled.style)) {
      styled.style = this.#newStyle(index, styled.maps, custom)
    }
  }

  /** Requests the maps that the entity names now, and says whether it shows other maps than before. */
  #updateMaps(index: number, maps: EntityMaps): boolean {
    let isSame = true
    for (let i = 0; i < MAP_NAMES.length; i++) isSame &&= this.#read(MAP_NAMES[i], index) === (maps.urls?.[i] ?? '')
    if (isSame) return maps.showIfLoaded()
    const urls = MAP_NAMES.map((name) => this.#read(name, index))
    const next = this.#mapSets.acquire(urls.join('\n'), () => new MapSet(this.view, urls))
    maps.request(next)
    if (maps.showIfLoaded()) return true
    this.#awaiting.set(next.value, (this.#awaiting.get(next.value) ?? new Set<number>()).add(index))
    return false
  }

  /** Whether a style still matches the entity's values. It allocates nothing, since a fade asks in every frame. */
  #isUpToDate(index: number, style: Style): boolean {
    return (
      style.type === this.#read('type', index) &&
      style.normalScale === this.#read('normalScale', index) &&
      style.repeat.x === this.#repeatAt(index, 'x') &&
      style.repeat.y === this.#repeatAt(index, 'y') &&
      style.smooth === this.#read('smooth', index) &&
      style.side === this.#read('side', index) &&
      style.cutsOut === !this.#read('transparent', index) &&
      style.isBlended === this.#isBlendedAt(index, style.custom) &&
      style.castShadow === this.#castsShadowAt(index) &&
      style.receiveShadow === Boolean(this.#read('receiveShadow', index))
    )
  }

  #newStyle(index: number, maps: EntityMaps, custom: CustomShader | undefined): Style {
    const cutsOut = !this.#read('transparent', index)
    const images = maps.shown?.value.images ?? {}
    const surface = {
      type: this.#read('type', index),
      normalScale: this.#read('normalScale', index),
      repeat: { x: this.#repeatAt(index, 'x'), y: this.#repeatAt(index, 'y') },
      smooth: this.#read('smooth', index),
      side: this.#read('side', index),
      cutsOut,
      isBlended: this.#isBlendedAt(index, custom),
    }
    const imageIds = MAP_NAMES.map((name) => this.cache.idOf(images[name]))
    const key = custom?.isBare ? custom.material!.uuid : JSON.stringify([surface, imageIds, custom?.id])
    const receiveShadow = Boolean(this.#read('receiveShadow', index))
    return { ...surface, key, images, custom, castShadow: this.#castsShadowAt(index), receiveShadow }
  }

  #isBlendedAt(index: number, custom: CustomShader | undefined): boolean {
    return Boolean(this.#read('transparent', index)) || this.#opacityAt(index) < 1 || custom?.isTransparent === true
  }

  #opacityAt(index: number): number {
    return Math.max(0, Math.min(1, this.#read('opacity', index))) || 0
  }

  #castsShadowAt(index: number): boolean {
    return Boolean(this.#read('castShadow', index)) && this.#opacityAt(index) > 0
  }

  #repeatAt(index: number, axis: 'x' | 'y'): number {
    return this.#store.has(index) ? this.#store.columns.repeat[axis][index] || 0 : 1
  }

  /** An entity that has a tag from `defineMaterial` but no `Material` reads as the defaults. */
  #read<Name extends keyof MaterialValues>(field: Name, index: number): MaterialValues[Name] {
    const value = this.#store.has(index)
      ? (this.#store.columns[field] as ArrayLike<unknown>)[index]
      : MaterialData.fields[field].initial
    return value as MaterialValues[Name]
  }
}

/** A value from 0 to 1, or -1 to keep the model's own. */
function fractionOrUnset(value: number): number {
  return value >= 0 ? Math.min(1, value) : -1
}
