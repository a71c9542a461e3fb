import { cos, lengthOf, minus, plus, rotated, sin, type Vec3 } from '../../../engine.js'
import type { WorldPhysics } from '../physics.js'
import type { DrawLine, DrawnMatrices } from '../shared/space.js'
import { transformed, vector } from '../shared/vectors.js'
import { isLimited } from './joint-axes.js'
import { isDistance, worldFrame } from './joint-frames.js'
import type { JointState } from './joint-state.js'

const ARC_SIDES = 24

/**
 * Draws each joint that holds: a cross at its anchor, lines from there to the rigid bodies, a hinge's axis and the arc that
 * it may turn through, a slider's travel, and a spring or rope from end to end. `sizeAt` gives the size of a mark at a point.
 */
export function outlineJoints(
  physics: WorldPhysics,
  drawn: DrawnMatrices,
  sizeAt: (point: Vec3) => number,
  draw: DrawLine,
): void {
  const { world } = physics
  const line = (a: Vec3, b: Vec3): void => draw(a.x, a.y, a.z, b.x, b.y, b.z)
  const drawnPoint = (entity: number, point: Vec3): Vec3 =>
    entity === 0 ? point : transformed(drawn.matrixAt(world.entities.indexOf(entity)), point)
  const isShown = ({ handles, ends, values }: JointState): boolean =>
    handles !== null &&
    values.type !== 'free' &&
    ends.every(({ entity, body }) => entity === 0 || (world.isAlive(entity) && world.isAlive(body)))

  for (const { ends, values } of [...(physics.joints?.all ?? []), ...(physics.presentation?.joints?.all ?? [])].filter(
    isShown,
  )) {
    const points = ends.map(({ entity, frame }) => drawnPoint(entity, frame.position))
    const { quaternion } = worldFrame(world, ends[0].entity, ends[0].frame)
    const size = sizeAt(points[1])
    const from = (point: Vec3, x: number, y: number, z: number): Vec3 =>
      plus(point, rotated(vector(x, y, z), quaternion))
    for (const [i, point] of points.entries()) {
      for (const [x, y, z] of [
        [size / 3, 0, 0],
        [0, size / 3, 0],
        [0, 0, size / 3],
      ])
        line(from(point, x, y, z), from(point, -x, -y, -z))
      if (ends[i].isRigid) line(point, drawnPoint(ends[i].body, vector(0, 0, 0)))
    }
    if (isDistance(values.type)) line(points[0], points[1])
    if (values.type === 'slider') {
      const open = lengthOf(minus(points[1], points[0])) + size * 2
      const [min, max] = [values.min, values.max].map((end) => (Number.isFinite(end) ? end : Math.sign(end) * open))
      line(from(points[0], min, 0, 0), from(points[0], max, 0, 0))
    }
    if (values.type !== 'hinge') continue
    line(from(points[0], 0, 0, -size * 2), from(points[0], 0, 0, size * 2))
    const [min, max] = [Math.max(-Math.PI, values.min), Math.min(Math.PI, values.max)]
    const arc = Array.from({ length: ARC_SIDES + 1 }, (_, i) => {
      const angle = min + ((max - min) * i) / ARC_SIDES
      return from(points[0], cos(angle) * size, sin(angle) * size, 0)
    })
    if (isLimited(values)) arc.push(points[0], arc[0])
    for (let i = 1; i < arc.length; i++) line(arc[i - 1], arc[i])
  }
}
