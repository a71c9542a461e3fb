import type { Quat, Vec3 } from '../ecs/fields.js'
import { readField, Table } from '../ecs/table.js'
import { linkRotation } from './rotation.js'
import { Transform } from './transform.js'

/** One Transform row to convert in, so that there is only one copy of the arithmetic. */
let scratch: Table | undefined

/** The quaternion of XYZ Euler angles in radians, with exactly the bits that a Transform with this `rotation` has. */
export function quaternionFromEuler(rotation: Readonly<Vec3>): Quat {
  if (!scratch) {
    scratch = new Table(Transform.fields, 1)
    linkRotation(scratch)
  }
  scratch.reset(0)
  scratch.write(0, { rotation })
  return readField(scratch.slotNamed.get('quaternion')!, 0) as Quat
}
