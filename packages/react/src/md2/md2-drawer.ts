import {
  addReader,
  axisOf,
  grown,
  Md2Cast,
  Md2Character,
  removeReader,
  type IndexSet,
  type Store,
  type Values,
} from '#core'
import { Instancer } from '../batching/instancer.js'
import type { Look } from '../batching/look.js'
import type { Drawer } from '../view/drawer.js'
import type { View } from '../view/view.js'
import type { Md2Look } from './md2-look.js'
import type { Md2Batch } from './md2-material.js'
import { PoseWriter } from './pose-writer.js'
import { Wardrobe } from './wardrobe.js'

type Character = Values<(typeof Md2Character)['schema']>

/** Draws every `Md2Character`: one batch per model and skin, and the same for weapons. */
export class Md2Drawer implements Drawer {
  readonly #store: Store
  readonly #changed: IndexSet
  readonly #bodies: Instancer<Md2Batch>
  readonly #weapons: Instancer<Md2Batch>
  readonly #bodyLooks: Wardrobe
  readonly #weaponLooks: Wardrobe
  readonly #poses: PoseWriter
  /** The origin and scale of each entity index. */
  #fits: Float32Array = new Float32Array(0)

  constructor(private readonly view: View) {
    const { registry, entities } = view.world
    this.#store = registry.store(Md2Character)
    this.#changed = addReader(this.#store.changes)
    for (let index = 0; index < entities.at.length; index++) if (this.#store.has(index)) this.#changed.add(index)
    this.#bodies = new Instancer(view, this.#describe)
    this.#weapons = new Instancer(view, this.#describe)
    this.#bodyLooks = new Wardrobe(view)
    this.#weaponLooks = new Wardrobe(view)
    this.#poses = new PoseWriter(view.world)
  }

  draw(): void {
    const changed = this.#changed
    this.#store.changes.collect()
    if (this.view.restyler) changed.addAll(this.view.restyler.changed)
    this.#bodyLooks.findReady(changed)
    this.#weaponLooks.findReady(changed)
    for (let i = 0; i < changed.size; i++) this.#assign(changed.items[i])
    changed.clear()
    this.#bodies.followPoses()
    this.#weapons.followPoses()
    this.#bodyLooks.update(this.#updateLook)
    this.#weaponLooks.update(this.#updateLook)
  }

  dispose(): void {
    removeReader(this.#store.changes, this.#changed)
    this.#bodyLooks.dispose()
    this.#weaponLooks.dispose()
  }

  #assign(index: number): void {
    const { world } = this.view
    const isLoaded = this.#store.has(index) && world.service(Md2Cast).fileOf(world.entities.at[index])
    const body = this.#bodyLooks.choose(index, isLoaded ? this.#read('src', index) : '', this.#read('skin', index))
    const weapon = this.#weaponLooks.choose(
      index,
      body ? this.#read('weapon', index) : '',
      this.#read('weaponSkin', index),
    )
    if (body) {
      // The weapon shares the body's origin and scale.
      const origin = this.#read('origin', index) ?? [0, body.ground, 0]
      const fits = (this.#fits = grown(this.#fits, index * 4 + 4))
      for (let axis = 0; axis < 3; axis++) fits[index * 4 + axis] = Number(axisOf(origin, 'xyz'[axis], axis)) || 0
      fits[index * 4 + 3] = this.#read('scale', index)
      body.allowFor(this.#fits, index * 4)
      weapon?.allowFor(this.#fits, index * 4)
    }
    const isVisible = Boolean(this.#read('visible', index))
    this.#bodies.assign(index, body, isVisible)
    this.#weapons.assign(index, weapon, isVisible)
  }

  readonly #describe = (index: number, batch: Md2Batch): void => {
    batch.write(batch.attributes.fit, batch.slotOf(index), this.#fits, index * 4)
    batch.setColor(index, this.view.colors.parse(this.#read('tint', index)))
  }

  readonly #updateLook = (look: Md2Look): void => {
    look.takeLoaded()
    this.#writePoses(look)
    look.variants.forEach(this.#writePoses)
    look.flush()
  }

  readonly #writePoses = ({ batches }: Look<Md2Batch>): void => {
    if (batches[0]) this.#poses.write(batches[0])
    if (batches[1]) this.#poses.write(batches[1])
  }

  #read<Name extends keyof Character>(field: Name, index: number): Character[Name] {
    return this.#store.table.column(field)[index] as Character[Name]
  }
}
