import type { Box3 } from 'three'
import { Animator, axisOf, getFile, type Changes, type ComponentStore, type Entity } from '#core'
import { Md2Character } from '#core/features/md2/index.js'
import type { Batch, Drawer, InstancerOptions, PickRay, View } from '../../engine.js'
import { PoseWriter } from './pose-writer.js'
import { md2Deformation } from './posed-vertices.js'
import { SkinSwitcher } from './skin-switcher.js'
import type { SkinnedModel } from './skinned-model.js'

/** Draws every `Md2Character`: one batch per model and skin, and the same for weapons. */
export class Md2Drawer implements Drawer {
  readonly #store: ComponentStore<typeof Md2Character.schema>
  readonly #changes: Changes
  readonly #poses: PoseWriter
  readonly #bodies: SkinSwitcher
  readonly #weapons: SkinSwitcher
  /** One character's origin and scale, on their way into a batch. */
  readonly #fit = new Float32Array(4)

  constructor(private readonly view: View) {
    const { world } = view
    this.#store = world.store(Md2Character)
    this.#changes = world.changes(Md2Character)
    this.#poses = new PoseWriter(world)
    const options: Omit<InstancerOptions<string, SkinnedModel>, 'create'> = {
      colorAt: (index) => view.colors.parse(this.#store.columns.tint[index]),
      describe: (index, batch, model) => this.#writeFit(index, batch, model),
      animate: (batch) => this.#poses.write(batch),
      deformation: md2Deformation,
    }
    this.#bodies = new SkinSwitcher(view, options)
    this.#weapons = new SkinSwitcher(view, options)
  }

  draw(): void {
    const changed = this.#changes.take()
    this.#bodies.findReady(changed)
    this.#weapons.findReady(changed)
    for (let i = 0; i < changed.size; i++) this.#assign(changed.items[i])
    this.#bodies.instancer.update()
    this.#weapons.instancer.update()
  }

  pick(ray: PickRay): void {
    this.#bodies.instancer.pick(ray)
    this.#weapons.instancer.pick(ray)
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    this.#bodies.instancer.bounds(box, includes)
    this.#weapons.instancer.bounds(box, includes)
  }

  previewClips(share: number | undefined): boolean {
    this.#poses.previewShare = share
    this.#bodies.instancer.update()
    this.#weapons.instancer.update()
    return this.view.world.query(Md2Character, Animator).entities.length > 0
  }

  dispose(): void {
    this.#changes.dispose()
    this.#bodies.instancer.dispose()
    this.#weapons.instancer.dispose()
  }

  #assign(index: number): void {
    const { world } = this.view
    // A character shows once the simulation has its model, and so knows which frame it is at.
    if (!this.#store.has(index) || !getFile(world, world.entities.at[index], Md2Character)) {
      this.#bodies.set(index, '', '', false)
      this.#weapons.set(index, '', '', false)
      return
    }
    const { src, skin, weapon, weaponSkin, visible } = this.#store.at(index)
    this.#bodies.set(index, src, skin, visible)
    this.#weapons.set(index, weapon, weaponSkin, visible)
  }

  /** A weapon shares its body's origin and scale. */
  #writeFit(index: number, batch: Batch, model: SkinnedModel): void {
    const { origin, scale } = this.#store.columns
    const point = origin[index] ?? [0, this.#bodies.instancer.modelAt(index)!.ground, 0]
    const fit = this.#fit
    for (let axis = 0; axis < 3; axis++) fit[axis] = Number(axisOf(point, 'xyz'[axis], axis)) || 0
    fit[3] = scale[index]
    model.allowFor(fit)
    batch.setAttribute(index, 'fit', fit)
  }
}
