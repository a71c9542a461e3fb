import type { Color, Material } from 'three'
import {
  IndexSet,
  Material as MaterialData,
  SharedCache,
  type Changes,
  type Component,
  type ComponentStore,
  type Entity,
} from '#core'
import type { View } from '../../engine.js'
import { MAP_NAMES, MapSet, WornMaps } from './map-sets.js'
import type { MaterialShelf } from './material-shelf.js'
import type { Amounts, MaterialValues, PlugTag, Style } from './style.js'

interface Styled {
  readonly entity: Entity
  readonly maps: WornMaps
  style?: Style
}

interface Plug {
  readonly store: ComponentStore
  readonly tag: Component
  readonly changes: Changes
}

/** Reads each entity's `Material`, and the tags of `defineMaterial`, and loads the maps that they name. */
export class Styles {
  /** Whose style or amounts differ since this was last cleared. */
  changed: IndexSet
  readonly #changes: Changes
  readonly #store: ComponentStore<typeof MaterialData.schema>
  readonly #plugs = new Set<Plug>()
  readonly #mapSets = new SharedCache<MapSet>()
  /** By entity index. */
  readonly #styled = new Map<number, Styled>()
  /** The entity indices whose maps are on their way, by those maps. */
  readonly #awaiting = new Map<MapSet, Set<number>>()

  constructor(
    private readonly view: View,
    private readonly shelf: MaterialShelf,
  ) {
    this.#store = view.world.store(MaterialData)
    this.#changes = view.world.changes(MaterialData)
    this.changed = new IndexSet(view.world.capacity)
  }

  /** Gives the function that undoes it. */
  plugIn(tag: Component): () => void {
    const store = this.view.world.store(tag)
    const plug = { store, tag, changes: this.view.world.changes(tag) }
    this.#plugs.add(plug)
    return () => {
      this.#plugs.delete(plug)
      plug.changes.dispose()
    }
  }

  update(): void {
    this.changed.addAll(this.#changes.take())
    this.#plugs.forEach(this.#collectPlug)
    this.#awaiting.forEach(this.#collectLoaded)
    for (let i = 0; i < this.changed.size; i++) this.#restyle(this.changed.items[i])
  }

  styleAt(index: number): Style | undefined {
    return this.#styled.get(index)?.style
  }

  colorAt(index: number): Readonly<Color> {
    return this.view.colors.parse(this.#read('color', index))
  }

  amountsAt(index: number, out: Amounts): Amounts {
    const { r, g, b } = this.view.colors.parse(this.#read('emissive', index))
    const intensity = Math.max(0, this.#read('emissiveIntensity', index)) || 0
    const styled = this.#styled.get(index)
    const hasMap = styled?.style?.images.emissiveMap !== undefined
    // Without the map that confines it, the whole surface would light up for a moment.
    const isEarly = !hasMap && styled?.maps.awaited !== undefined && this.#read('emissiveMap', index) !== ''
    if (hasMap && r + g + b === 0) out.glow.setScalar(intensity)
    else out.glow.set(r, g, b, 0).multiplyScalar(isEarly ? 0 : intensity)
    out.glow.w = this.#opacityAt(index)
    out.finish.set(shareOrOpen(this.#read('roughness', index)), shareOrOpen(this.#read('metalness', index)), intensity)
    return out
  }

  dispose(): void {
    this.#changes.dispose()
    for (const { maps } of this.#styled.values()) maps.release()
  }

  readonly #collectPlug = ({ changes }: Plug): void => {
    this.changed.addAll(changes.take())
  }

  readonly #collectLoaded = (indices: Set<number>, maps: MapSet): void => {
    if (!maps.isSettled) return
    this.#awaiting.delete(maps)
    for (const index of indices) this.changed.add(index)
  }

  #restyle(index: number): void {
    const plugged = this.#plugs.size > 0 ? this.#pluggedAt(index) : undefined
    const entity = this.view.world.entities.at[index]
    const isStyled = plugged !== undefined || this.#store.has(index)
    let styled = this.#styled.get(index)
    if (styled && (!isStyled || styled.entity !== entity)) {
      styled.maps.release()
      this.#styled.delete(index)
      styled = undefined
    }
    if (!isStyled) return
    if (!styled) this.#styled.set(index, (styled = { entity, maps: new WornMaps() }))
    const hasNewMaps = this.#updateMaps(index, styled.maps)
    if (hasNewMaps || !styled.style || styled.style.plugged !== plugged || !this.#fits(index, styled.style)) {
      styled.style = this.#newStyle(index, styled.maps, plugged)
    }
  }

  #pluggedAt(index: number): Material | undefined {
    for (const { store, tag } of this.#plugs) if (store.has(index)) return (tag as PlugTag).plugged
    return undefined
  }

  #updateMaps(index: number, maps: WornMaps): boolean {
    let isSame = true
    for (let i = 0; i < MAP_NAMES.length; i++) isSame &&= this.#read(MAP_NAMES[i], index) === (maps.urls?.[i] ?? '')
    if (isSame) return maps.takeLoaded()
    const urls = MAP_NAMES.map((name) => this.#read(name, index))
    const next = this.#mapSets.acquire(urls.join('\n'), () => new MapSet(this.view.world, urls))
    maps.askFor(next)
    if (maps.takeLoaded()) return true
    this.#awaiting.set(next.value, (this.#awaiting.get(next.value) ?? new Set<number>()).add(index))
    return false
  }

  /** Whether a style still holds, found without garbage, as a fade or a flash asks in every frame. */
  #fits(index: number, style: Style): boolean {
    return (
      style.type === this.#read('type', index) &&
      style.normalScale === this.#read('normalScale', index) &&
      style.repeat.x === this.#repeatAt(index, 0) &&
      style.repeat.y === this.#repeatAt(index, 1) &&
      style.smooth === this.#read('smooth', index) &&
      style.side === this.#read('side', index) &&
      style.cutsOut === !this.#read('transparent', index) &&
      style.isBlended === (!style.cutsOut || this.#opacityAt(index) < 1) &&
      style.castShadow === this.#castsShadowAt(index) &&
      style.receiveShadow === Boolean(this.#read('receiveShadow', index))
    )
  }

  #newStyle(index: number, maps: WornMaps, plugged: Material | undefined): Style {
    const cutsOut = !this.#read('transparent', index)
    const images = maps.shown?.value.images ?? {}
    const surface = {
      type: this.#read('type', index),
      normalScale: this.#read('normalScale', index),
      repeat: { x: this.#repeatAt(index, 0), y: this.#repeatAt(index, 1) },
      smooth: this.#read('smooth', index),
      side: this.#read('side', index),
      cutsOut,
      isBlended: !cutsOut || this.#opacityAt(index) < 1,
    }
    const key = plugged?.uuid ?? JSON.stringify([surface, MAP_NAMES.map((name) => this.shelf.idOf(images[name]))])
    const receiveShadow = Boolean(this.#read('receiveShadow', index))
    return { ...surface, key, images, plugged, castShadow: this.#castsShadowAt(index), receiveShadow }
  }

  #opacityAt(index: number): number {
    return Math.max(0, Math.min(1, this.#read('opacity', index))) || 0
  }

  #castsShadowAt(index: number): boolean {
    return Boolean(this.#read('castShadow', index)) && this.#opacityAt(index) > 0
  }

  #repeatAt(index: number, axis: number): number {
    return this.#store.has(index) ? this.#store.columns.repeat[axis === 0 ? 'x' : 'y'][index] || 0 : 1
  }

  /** An entity with a plugged material alone has the defaults. */
  #read<Name extends keyof MaterialValues>(field: Name, index: number): MaterialValues[Name] {
    const value = this.#store.has(index)
      ? (this.#store.columns[field] as ArrayLike<unknown>)[index]
      : MaterialData.fields[field].initial
    return value as MaterialValues[Name]
  }
}

function shareOrOpen(value: number): number {
  return value >= 0 ? Math.min(1, value) : -1
}
