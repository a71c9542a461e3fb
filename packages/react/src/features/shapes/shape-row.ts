import { Vector2, Vector3 } from 'three'
import type { Columns, Shape } from '#core'
import { outlineOf, type Outline } from './outline.js'
import { clampOpacity } from './segment-shading.js'

export type ShapeColumns = Columns<typeof Shape.schema>

/** One entity's `Shape`, with its values brought into range, as both drawing and picking need it. */
export class ShapeRow {
  kind: ShapeColumns['shape'][number] = 'rect'
  /** The centre of a rectangle or a circle, or the origin of the points of another shape. */
  readonly centre = new Vector3()
  readonly halfSize = new Vector2()
  cornerRadius = 0
  /** The angle of the middle of a circle's arc, and from there to either end. */
  middleAngle = 0
  halfArc = 0
  /** Of a polygon or a line. */
  outline: Outline | undefined
  isFilled = false
  fillOpacity = 0
  /** 0 where there is no stroke. */
  strokeOpacity = 0
  /** 0 for a stroke of one pixel. */
  strokeWidth = 0

  constructor(private readonly columns: ShapeColumns) {}

  read(index: number): this {
    const { shape, size, radius, anchor, offset, points, arc, filled, opacity, fillOpacity } = this.columns
    const { centre, halfSize } = this
    const kind = shape[index]
    this.kind = kind
    this.outline = kind === 'polygon' || kind === 'line' ? outlineOf(points[index], kind === 'polygon') : undefined
    if (kind === 'rect') halfSize.set(Math.max(0, size.x[index]) / 2, Math.max(0, size.y[index]) / 2)
    else halfSize.setScalar(kind === 'circle' ? Math.max(0, radius[index]) : 0)
    centre.x = offset.x[index] + (1 - 2 * anchor.x[index]) * halfSize.x
    centre.y = offset.y[index] + (1 - 2 * anchor.y[index]) * halfSize.y
    centre.z = offset.z[index]
    this.cornerRadius = Math.max(0, Math.min(this.columns.cornerRadius[index], halfSize.x, halfSize.y))
    const halfArc = kind === 'circle' ? Math.max(-Math.PI, Math.min(Math.PI, arc[index] / 2)) : Math.PI
    this.middleAngle = (this.columns.startAngle[index] + halfArc) % (2 * Math.PI)
    this.halfArc = Math.abs(halfArc)
    this.isFilled = kind !== 'line' && filled[index] !== 0
    this.strokeWidth = Math.max(0, this.columns.strokeWidth[index])
    this.fillOpacity = this.isFilled ? clampOpacity(opacity[index]) * clampOpacity(fillOpacity[index]) : 0
    this.strokeOpacity = this.isFilled && this.strokeWidth === 0 ? 0 : clampOpacity(opacity[index])
    return this
  }

  /** The fields of which one is no finite number, for a message, or `undefined`. */
  get faultyFields(): string | undefined {
    const { centre, halfSize } = this
    if (this.outline?.isFinite === false) return 'points'
    if (!Number.isFinite(halfSize.x + halfSize.y)) return this.kind === 'rect' ? 'size' : 'radius'
    if (!Number.isFinite(centre.x + centre.y + centre.z)) return 'offset or anchor'
    if (!Number.isFinite(this.middleAngle)) return 'arc or startAngle'
    if (!Number.isFinite(this.strokeWidth + this.cornerRadius)) return 'strokeWidth or cornerRadius'
    return undefined
  }

  get isEmpty(): boolean {
    if (this.fillOpacity + this.strokeOpacity === 0 || this.halfArc === 0) return true
    if (this.outline) return this.outline.count < (this.kind === 'line' ? 2 : 3)
    return this.halfSize.x === 0 || this.halfSize.y === 0
  }
}
