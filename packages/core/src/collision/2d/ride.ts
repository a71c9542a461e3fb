import type { Entity } from '../../ecs/entities.js'
import type { WorldPhysics } from '../physics.js'
import { CHARACTER, KINEMATIC, type Shape, type Shapes } from './shapes.js'

/** The tallest stack of characters that a platform carries. */
const MAX_STACK = 64

/** How the platform under a character moved in this tick. */
export class Ride {
  /** The results of `find`. */
  platform: Shape | undefined
  x = 0
  y = 0
  /** About the angle that it turned by. */
  turn = 0

  constructor(
    private readonly physics: WorldPhysics,
    private readonly shapes: Shapes,
  ) {}

  shapeOf(entity: Entity): Shape | undefined {
    const index = entity === 0 ? -1 : this.physics.world.entities.indexOf(entity)
    return index >= 0 && index < this.shapes.at.length ? this.shapes.at[index] : undefined
  }

  /** Whether it is a kinematic body that moved, and that has not already taken a character along as its child. */
  movesAgainst({ collider: { index, body } }: Shape, character: number): boolean {
    if (!(this.shapes.traits[index] & KINEMATIC) || !this.shapes.moved.has(index)) return false
    let above = character
    while (above >= 0 && above !== body.index) above = this.physics.world.hierarchy.parent(above)
    return above < 0
  }

  /** Looks under a character, and under those that it stands on. Gives false if nothing carries it. */
  find(character: number): boolean {
    const { floor } = this.physics.characters.columns
    let below = this.shapeOf(floor[character])
    for (let i = 0; below && this.shapes.traits[below.collider.index] & CHARACTER && i < MAX_STACK; i++) {
      below = this.shapeOf(floor[below.collider.body.index])
    }
    this.x = this.y = this.turn = 0
    this.platform = below && this.movesAgainst(below, character) ? below : undefined
    return this.platform !== undefined
  }

  /** Follows the platform's point that was at the feet of a shape, so that one which turns carries it round. */
  measureAt(rider: Shape): void {
    const { collider, figure, lastAxes } = this.platform!
    const { axes } = figure
    const { positions, tightBoxes } = this.shapes
    const at = collider.index * 4
    const own = rider.collider.index * 4
    const x = (tightBoxes[own] + tightBoxes[own + 2]) / 2 - positions[at + 2]
    const y = tightBoxes[own + 1] - positions[at + 3]
    const area = lastAxes[0] * lastAxes[3] - lastAxes[1] * lastAxes[2] || Infinity
    const localX = (x * lastAxes[3] - y * lastAxes[2]) / area
    const localY = (y * lastAxes[0] - x * lastAxes[1]) / area
    this.x = positions[at] - positions[at + 2] + (axes[0] - lastAxes[0]) * localX + (axes[2] - lastAxes[2]) * localY
    this.y = positions[at + 1] - positions[at + 3] + (axes[1] - lastAxes[1]) * localX + (axes[3] - lastAxes[3]) * localY
    this.turn = Math.abs(axes[0] * lastAxes[1] - axes[1] * lastAxes[0]) / (axes[0] ** 2 + axes[1] ** 2 || Infinity)
  }
}
