import type { Vec2 } from '../../engine.js'
import type { BodyInfo, ColliderSet } from '../collision/index.js'

/** Measures all the 2D colliders of a body together, as they are turned and scaled now. Results are in its fields. */
export class BodyMeasurer {
  /** The centre of the box round the colliders, in world space, and half its extent. */
  x = 0.5
  y = 0.5
  halfX = 0.5
  halfY = 0.5
  /** The centre of the first collider. */
  readonly first: Vec2 = { x: 0.5, y: 0.5 }
  /** The distance from `first` to the farthest point. It stays the same as the body turns. */
  radius = 0.5
  /** Whether a face is at an angle to the axes, so that the box would be another after a slight turn. */
  isSlanted = false
  readonly #origin: Vec2 = { x: 0.5, y: 0.5 }
  readonly #noLayers: number

  constructor(private readonly colliders: ColliderSet) {
    this.#noLayers = colliders.maskId([])
  }

  /** Gives false for a body with no extent. A further collider of a character counts only if something can stop it. */
  measure(body: BodyInfo): boolean {
    const { colliders, first } = this
    let minX = Infinity
    let minY = Infinity
    let maxX = -Infinity
    let maxY = -Infinity
    this.radius = 0
    this.isSlanted = false
    for (let i = 0; i < body.colliders.length; i++) {
      const collider = body.colliders[i]
      const geometry = colliders.geometryAt(collider.index)
      if (!geometry || geometry.parts.length === 0) continue
      const isFirst = minX === Infinity
      if (!isFirst && body.kind === 'character' && colliders.blockingMaskId(collider) === this.#noLayers) continue
      const { box, parts } = geometry
      const { x, y } = colliders.positionAt(collider.index, this.#origin)
      if (isFirst) {
        first.x = (x + box[0] + (x + box[2])) / 2
        first.y = (y + box[1] + (y + box[3])) / 2
      }
      minX = Math.min(minX, x - first.x + box[0])
      minY = Math.min(minY, y - first.y + box[1])
      maxX = Math.max(maxX, x - first.x + box[2])
      maxY = Math.max(maxY, y - first.y + box[3])
      for (let p = 0; p < parts.length; p++) {
        const { vertices, faces, radius } = parts[p]
        for (let v = 0; v < vertices.length; v += 2) {
          const dx = x - first.x + vertices[v]
          const dy = y - first.y + vertices[v + 1]
          this.radius = Math.max(this.radius, Math.sqrt(dx * dx + dy * dy) + radius)
        }
        if (collider.values.shape === 'rect' && Math.abs(faces[0] * faces[1]) > 1e-6) this.isSlanted = true
      }
    }
    this.halfX = (maxX - minX) / 2
    this.halfY = (maxY - minY) / 2
    // A centre that is off by a rounding error would give each agent of a crowd a goal of its own.
    this.x = first.x + (Math.abs(minX + maxX) > this.radius * 1e-6 ? (minX + maxX) / 2 : 0)
    this.y = first.y + (Math.abs(minY + maxY) > this.radius * 1e-6 ? (minY + maxY) / 2 : 0)
    return this.radius > 0
  }
}
