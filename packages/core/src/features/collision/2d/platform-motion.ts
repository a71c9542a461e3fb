import type { Entity } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Shapes } from './shapes.js'
import { CHARACTER, KINEMATIC } from './traits.js'

/** The tallest stack of characters that a platform carries. */
const MAX_STACK = 64

/** How the platform under a character moved in this tick. Shapes and characters are entity indices, and -1 is none. */
export class PlatformMotion {
  /** The results of `find` and `measureAt`. */
  platform = -1
  x = 0
  y = 0
  /** Roughly the angle that the platform turned by, in radians. */
  turn = 0

  /** The trait of the bodies that count as platforms: kinematic ones move before the characters, and rigid ones after. */
  trait = KINEMATIC

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes,
  ) {}

  shapeOf(entity: Entity): number {
    const index = entity === 0 ? -1 : this.physics.world.entities.indexOf(entity)
    return this.shapes.has(index) ? index : -1
  }

  /**
   * Whether a shape belongs to a platform that moved. A body that the character is a descendant of does not
   * count, since the character has already moved with it.
   */
  movesAgainst(shape: number, character: number): boolean {
    const { traits, moved, bodies } = this.shapes
    if (!(traits[shape] & this.trait) || !moved.has(shape)) return false
    return !this.physics.world.hierarchy.isInSubtree(character, bodies[shape])
  }

  /** Finds the moving platform under a character, or under the stack of characters that it stands on. False if none. */
  find(character: number): boolean {
    const { floor } = this.physics.characters.columns
    this.x = this.y = this.turn = 0
    this.platform = -1
    if (floor[character] === 0) return false
    const { traits, bodies } = this.shapes
    let below = this.shapeOf(floor[character])
    for (let i = 0; below >= 0 && traits[below] & CHARACTER && i < MAX_STACK; i++) {
      below = this.shapeOf(floor[bodies[below]])
    }
    if (below >= 0 && this.movesAgainst(below, character)) this.platform = below
    return this.platform >= 0
  }

  /** Measures how the platform's point at a rider's feet moved, so that a turning platform carries the rider round. */
  measureAt(rider: number): void {
    const { positions, tightBoxes, geometries, lastAxes } = this.shapes
    const { axes } = geometries[this.platform]!
    const at = this.platform * 4
    const own = rider * 4
    const a = lastAxes[at]
    const b = lastAxes[at + 1]
    const c = lastAxes[at + 2]
    const d = lastAxes[at + 3]
    const x = (tightBoxes[own] + tightBoxes[own + 2]) / 2 - positions[at + 2]
    const y = tightBoxes[own + 1] - positions[at + 3]
    const area = a * d - b * c || Infinity
    const localX = (x * d - y * c) / area
    const localY = (y * a - x * b) / area
    this.x = positions[at] - positions[at + 2] + (axes[0] - a) * localX + (axes[2] - c) * localY
    this.y = positions[at + 1] - positions[at + 3] + (axes[1] - b) * localX + (axes[3] - d) * localY
    this.turn = Math.abs(axes[0] * b - axes[1] * a) / (axes[0] * axes[0] + axes[1] * axes[1] || Infinity)
  }
}
