import { cos, dot, minus, plus, rotated, sin, turnProduct, type Entity, type Vec3 } from '../../../engine.js'
import { isJam, TOUCH_REACH, type HingeTouch } from '../joints/is-jam.js'
import type { Frame } from '../joints/joint-back-end.js'
import { vector, ZERO } from '../shared/vectors.js'
import { boundsTouch, sweptBounds, type NarrowPhase3D, type PosedGeometry } from './narrow-phase-3d.js'
import type { Shape3D } from './shape-3d.js'
import type { Shapes3D } from './shapes-3d.js'

/** The static colliders that jam a hinged body, whose shapes are `own`. */
export function findJams(
  shapes: Shapes3D,
  narrow: NarrowPhase3D,
  own: readonly Shape3D[],
  hinge: Frame,
  unitsPerMetre: number,
): Entity[] {
  const axis = rotated(vector(0, 0, 1), hinge.quaternion)
  const touchesOf = (other: Shape3D, angle: number): HingeTouch[] =>
    own.flatMap((shape) => {
      const touch = narrow.contact(turned(shape, hinge.position, axis, angle), other, TOUCH_REACH * unitsPerMetre)
      if (!touch) return []
      return { depth: -touch.distance / unitsPerMetre, upward: touch.normal.y, alongAxis: dot(touch.normal, axis) }
    })
  const bounds = own.map((shape) => sweptBounds(shape.refresh().bounds, ZERO, TOUCH_REACH * unitsPerMetre))
  const jams: Entity[] = []
  // Rapier's tree has yet to get the shapes of this tick, so all are tried.
  for (const other of shapes.at) {
    if (other?.kind !== 'static' || !bounds.some((box) => boundsTouch(box, other.refresh().bounds))) continue
    if (isJam((angle) => touchesOf(other, angle))) jams.push(other.collider.entity)
  }
  return jams
}

function turned(
  { geometry, position, quaternion }: PosedGeometry,
  pivot: Vec3,
  axis: Vec3,
  angle: number,
): PosedGeometry {
  const sine = sin(angle / 2)
  const turn = { x: axis.x * sine, y: axis.y * sine, z: axis.z * sine, w: cos(angle / 2) }
  return {
    geometry,
    position: plus(pivot, rotated(minus(position, pivot), turn)),
    quaternion: turnProduct(turn, quaternion),
  }
}
