// Collision as lines, for the inspector. These functions only read: even a `sync` would make an inspected game differ
// from one that is not.

import type { World } from '../../engine.js'
import type { Cell } from './2d/cell.js'
import { markContacts2D } from './2d/contact-marks.js'
import type { Space3D } from './3d/space-3d.js'
import { Physics } from './components.js'
import type { WorldPhysics } from './physics.js'
import type { BodyKind } from './shared/collider-info.js'
import {
  hasTriangles,
  type DrawContact,
  type DrawLine,
  type DrawnMatrices,
  type PlacedCollider,
} from './shared/space.js'
import { ShapeOutliner } from './shape-outliner.js'

/** A circle gets fewer sides where there are more colliders than this. */
const MANY_COLLIDERS = 1000

/** A world's physics, or `undefined` if nothing has started it. */
export function runningPhysics(world: World): WorldPhysics | undefined {
  return world.tryService(Physics)
}

/** Outlines every collider but hulls and meshes, where its entity is drawn. */
export function outlineColliders(
  physics: WorldPhysics,
  drawn: DrawnMatrices,
  pens: Readonly<Record<BodyKind, DrawLine>>,
): void {
  const { world } = physics
  const colliders = ownColliders(physics)
  const outliner = new ShapeOutliner(
    colliders.length > MANY_COLLIDERS ? 12 : 32,
    world.options.collisionPlane === 'xz' ? 2 : 1,
  )
  for (const collider of colliders) {
    if (!collider.space || !world.isAlive(collider.entity)) continue
    outliner.outline(collider.values, drawn.matrixAt(collider.index), pens[collider.body.kind])
  }
}

/** The simulated colliders, then the presentation-only ones. */
function ownColliders({ colliders, presentation }: WorldPhysics): PlacedCollider[] {
  const all = presentation ? [...colliders.placed, ...presentation.colliders.placed] : colliders.placed
  return all.filter((collider): collider is PlacedCollider => collider?.isMirrored === false)
}

/** Draws the hulls and meshes, which only Rapier can outline, where it had them in the last tick. */
export function outlineModels(physics: WorldPhysics, draw: DrawLine): void {
  if (!ownColliders(physics).some(({ values }) => hasTriangles(values.shape))) return
  for (const space of [physics.space3D, physics.presentation?.space3D]) {
    const ends = (space as Space3D | undefined)?.debugLines() ?? []
    for (let i = 0; i < ends.length; i += 6)
      draw(ends[i], ends[i + 1], ends[i + 2], ends[i + 3], ends[i + 4], ends[i + 5])
  }
}

/** Marks what touched at the end of the last tick. A 2D mark moves with its colliders to where they are drawn. */
export function markContacts({ world, space2D, space3D }: WorldPhysics, drawn: DrawnMatrices, mark: DrawContact): void {
  if (space2D) markContacts2D(space2D, world.entities, drawn, mark)
  for (const { contact, point } of (space3D as Space3D | undefined)?.debugContacts() ?? []) {
    mark(point.x, point.y, point.z, contact.normalX, contact.normalY, contact.normalZ)
  }
}

/** Outlines the cells of the 2D quadtrees, that of static colliders and that of the rest, on the collision plane. */
export function outlineCells({ space2D }: WorldPhysics, drawStatic: DrawLine, drawMoving: DrawLine): void {
  if (!space2D) return
  const { staticTree, movingTree, upAxis } = space2D.shapes
  function outline(cell: Cell | undefined, draw: DrawLine): void {
    if (!cell) return
    const { x, y, half, parent, quarters } = cell
    const line = (x1: number, y1: number, x2: number, y2: number): void =>
      upAxis === 1 ? draw(x1, y1, 0, x2, y2, 0) : draw(x1, 0, y1, x2, 0, y2)
    // A cell draws the cross that parts its quarters, so that no line is drawn twice.
    for (const side of [...(parent ? [] : [-half, half]), ...(quarters ? [0] : [])]) {
      line(x - half, y + side, x + half, y + side)
      line(x + side, y - half, x + side, y + half)
    }
    quarters?.forEach((quarter) => outline(quarter, draw))
  }
  outline(staticTree.root, drawStatic)
  outline(movingTree.root, drawMoving)
}
