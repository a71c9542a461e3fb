import { Ball } from '@dimforge/rapier3d-deterministic-compat'
import type { Entity } from '../../../engine.js'
import type { Geometry3D } from './geometry-3d.js'
import { bytesOf, findBytes, fingerprintOf } from './geometry-bytes.js'
import { slotOf } from '../shared/handle-map.js'
import type { ShapeLink, Shapes3D } from './shapes-3d.js'

/** A hull or mesh that was cut out of Rapier's snapshot. `offset` is in what is left. The order is a file format. */
export type SavedCut = [offset: number, entity: Entity, fingerprint: string]

/**
 * Keeps the triangles of hulls and meshes out of saves. They are cut out of Rapier's snapshot, and a restore builds the
 * same bytes from the models and puts them back, so Rapier gets exactly the snapshot that it wrote.
 */
export class SavedGeometries {
  /** By fingerprint: the bytes that the present save or restore has used, and those of the one before. */
  #bytes = new Map<string, Uint8Array>()
  #earlier = new Map<string, Uint8Array>()

  constructor(private readonly shapes: Shapes3D) {}

  cut(snapshot: Uint8Array): { rest: Uint8Array; cuts: SavedCut[] } {
    this.#dropUnused()
    const kept: Uint8Array[] = []
    const cuts: SavedCut[] = []
    let from = 0
    let keptLength = 0
    for (const { entity, geometry } of this.#inRapier()) {
      const bytes = this.#bytesOf(geometry)
      const at = findBytes(snapshot, bytes, from)
      if (at < 0) continue
      kept.push(snapshot.subarray(from, at))
      keptLength += at - from
      cuts.push([keptLength, entity, fingerprintOf(geometry)!])
      from = at + bytes.length
    }
    return { rest: joined([...kept, snapshot.subarray(from)]), cuts }
  }

  /**
   * Undoes `cut`, once the shapes have their saved sizes. A ball stands in for a geometry that no shape has now. Its
   * collider is gone or `outdated`, and so leaves Rapier before the next step.
   */
  fill(rest: Uint8Array, cuts: readonly SavedCut[]): Uint8Array {
    if (cuts.length === 0) return rest
    this.#dropUnused()
    const geometries = new Map(this.shapes.at.map((shape) => [shape && fingerprintOf(shape.geometry), shape?.geometry]))
    let ball: Uint8Array | undefined
    let from = 0
    const parts: Uint8Array[] = []
    for (const [offset, , fingerprint] of cuts) {
      const geometry = geometries.get(fingerprint)
      if (!geometry) ball ??= bytesOf(new Ball(1))
      parts.push(rest.subarray(from, offset), geometry ? this.#bytesOf(geometry) : ball!)
      from = offset
    }
    return joined([...parts, rest.subarray(from)])
  }

  /** After a restore, the entity indices of the shapes whose model is not the one that Rapier had when it was saved. */
  outdated(rest: Uint8Array, cuts: readonly SavedCut[]): number[] {
    const saved = new Map(cuts.map(([, entity, fingerprint]) => [entity, fingerprint]))
    // A version 1 save has no cuts, and holds the model's own triangles.
    const isHeld = new Map<string, boolean>()
    return this.shapes.at.flatMap((shape) => {
      const fingerprint = shape?.rapierGeometry && fingerprintOf(shape.rapierGeometry)
      if (!shape || !fingerprint) return []
      const { entity, index } = shape.collider
      if (saved.has(entity)) return saved.get(entity) === fingerprint ? [] : index
      if (!isHeld.has(fingerprint))
        isHeld.set(fingerprint, findBytes(rest, bytesOf(shape.geometry.rapierShape), 0) >= 0)
      return isHeld.get(fingerprint) ? [] : index
    })
  }

  /** The hulls and meshes that Rapier has, in the order of its snapshot. */
  #inRapier(): { entity: Entity; geometry: Geometry3D }[] {
    const found: { entity: Entity; geometry: Geometry3D; slot: number }[] = []
    const add = (entity: Entity, { rapierCollider, rapierGeometry: geometry }: ShapeLink): void => {
      if (!rapierCollider || !geometry || !fingerprintOf(geometry)) return
      found.push({ entity, geometry, slot: slotOf(rapierCollider.handle) })
    }
    for (const [entity, link] of this.shapes.removed) add(entity, link)
    for (const shape of this.shapes.at) if (shape) add(shape.collider.entity, shape)
    return found.sort((a, b) => a.slot - b.slot)
  }

  #bytesOf(geometry: Geometry3D): Uint8Array {
    const fingerprint = fingerprintOf(geometry)!
    const bytes = this.#bytes.get(fingerprint) ?? this.#earlier.get(fingerprint) ?? bytesOf(geometry.solverShape)
    this.#bytes.set(fingerprint, bytes)
    return bytes
  }

  #dropUnused(): void {
    this.#earlier = this.#bytes
    this.#bytes = new Map()
  }
}

function joined(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0]
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0))
  let at = 0
  for (const part of parts) {
    whole.set(part, at)
    at += part.length
  }
  return whole
}
