import type { Box3, Material } from 'three'
import { PlaysetError, Shape, type Changes, type ComponentStore, type Entity } from '#core'
import { FlatBatch, type Drawer, type PickRay, type View } from '../../engine.js'
import { ColorPacker } from './segment-shading.js'
import { SHAPE_ATTRIBUTES } from './shape-layout.js'
import { createShapeMaterial } from './shape-material.js'
import { distanceToShape } from './shape-picking.js'
import { ShapeQuads } from './shape-quads.js'
import { ShapeRow } from './shape-row.js'

/** Draws every `Shape`. */
export class ShapeDrawer implements Drawer {
  readonly #store: ComponentStore<typeof Shape.schema>
  readonly #changes: Changes
  readonly #batch: FlatBatch
  readonly #material: Material
  readonly #row: ShapeRow
  readonly #quads: ShapeQuads
  readonly #fillColors: ColorPacker
  readonly #strokeColors: ColorPacker
  /** The fields that have been reported, so that a whole crowd gives one error. */
  readonly #reported = new Set<string>()

  constructor(private readonly view: View) {
    this.#store = view.world.store(Shape)
    this.#changes = view.world.changes(Shape)
    this.#batch = new FlatBatch(view, { attributes: SHAPE_ATTRIBUTES, order: 1 })
    this.#material = createShapeMaterial(view, this.#batch)
    this.#row = new ShapeRow(this.#store.columns)
    this.#quads = new ShapeQuads(this.#row)
    this.#fillColors = new ColorPacker(view)
    this.#strokeColors = new ColorPacker(view)
  }

  draw(): void {
    const { items, size } = this.#changes.take()
    for (let i = 0; i < size; i++) {
      if (this.#read(items[i])) this.#write(items[i])
      else this.#batch.delete(items[i])
    }
    this.#batch.update()
  }

  finish(): void {
    this.#batch.finish()
  }

  pick(ray: PickRay): void {
    const store = this.#store
    this.#batch.pickEach(ray, (index, pose) => {
      if (!store.columns.pickable[index] || !this.#read(index)) return NaN
      return distanceToShape(ray, pose, this.#row, this.view.size.height)
    })
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    this.#batch.bounds(box, includes)
  }

  dispose(): void {
    this.#changes.dispose()
    this.#batch.dispose()
    this.#material.dispose()
  }

  /** Reads an entity's shape into `#row`, and says whether there is anything to draw. */
  #read(index: number): boolean {
    if (!this.#store.has(index) || !this.#store.columns.visible[index]) return false
    const { faultyFields, isEmpty } = this.#row.read(index)
    if (faultyFields) this.#report(index, faultyFields)
    return !faultyFields && !isEmpty
  }

  #write(index: number): void {
    const { color, strokeColor, sortY, billboard } = this.#store.columns
    const quads = this.#quads
    const item = this.#batch.set(index, quads.count, this.#material)
    quads.fillColor = this.#fillColors.pack(color[index])
    quads.strokeColor = strokeColor[index] ? this.#strokeColors.pack(strokeColor[index]) : quads.fillColor
    quads.write(item.floats)
    quads.measure(item.box)
    item.sortY = sortY[index] !== 0
    item.billboard = billboard[index]
  }

  #report(index: number, fields: string): void {
    const { world, main } = this.view
    if (this.#reported.has(fields) || this.view !== main) return
    this.#reported.add(fields)
    const entity = world.entities.at[index]
    const problem = `has NaN or Infinity in its ${fields}, so it is not drawn. Look for a division by zero.`
    world.report(new PlaysetError('INVALID_SHAPE', `The Shape of ${world.describe(entity)} ${problem}`, { entity }))
  }
}
