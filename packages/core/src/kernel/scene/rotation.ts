import type { Table } from '../ecs/table.js'
import { atan2 } from '../../base/math/atan2.js'
import { sineAndCosine } from '../../base/math/sine-cosine.js'

/**
 * Makes `rotation` and `quaternion` two forms of one value. Each remembers what it was when they last agreed, so the
 * one that differs was written last, by whatever means, and the other is worked out only when it is wanted.
 */
export function linkRotation(table: Table): void {
  const [rx, ry, rz] = table.numbers('rotation')
  const [qx, qy, qz, qw] = table.numbers('quaternion')
  const [agreedRx, agreedRy, agreedRz] = [0, 0, 0].map((initial) => table.addAgreedColumn(initial))
  const [agreedQx, agreedQy, agreedQz, agreedQw] = [0, 0, 0, 1].map((initial) => table.addAgreedColumn(initial))

  table.lastWritten = new Uint8Array(table.capacity)

  /** The sine and cosine of half of each angle. */
  const halves = new Float64Array(6)

  function agree(i: number): void {
    agreedRx[i] = rx[i]
    agreedRy[i] = ry[i]
    agreedRz[i] = rz[i]
    agreedQx[i] = qx[i]
    agreedQy[i] = qy[i]
    agreedQz[i] = qz[i]
    agreedQw[i] = qw[i]
  }

  function quaternionFromAngles(i: number): void {
    halves[0] = rx[i] / 2
    halves[2] = ry[i] / 2
    halves[4] = rz[i] / 2
    for (let at = 0; at < 6; at += 2) {
      // Most things turn about one axis only.
      if (halves[at] === 0) halves[at + 1] = 1
      else sineAndCosine(halves, at)
    }
    const sx = halves[0]
    const cx = halves[1]
    const sy = halves[2]
    const cy = halves[3]
    const sz = halves[4]
    const cz = halves[5]
    qx[i] = sx * cy * cz + cx * sy * sz + 0
    qy[i] = cx * sy * cz - sx * cy * sz + 0
    qz[i] = cx * cy * sz + sx * sy * cz + 0
    qw[i] = cx * cy * cz - sx * sy * sz
    agree(i)
  }

  function anglesFromQuaternion(i: number): void {
    const x = qx[i]
    const y = qy[i]
    const z = qz[i]
    const w = qw[i]
    const twice = 2 / (x * x + y * y + z * z + w * w || 1)
    const sineOfY = twice * (x * z + w * y)
    const locked = Math.abs(sineOfY) > 0.9999999999
    ry[i] = atan2(sineOfY, Math.sqrt(Math.max(0, 1 - sineOfY * sineOfY)))
    rx[i] = locked
      ? atan2(twice * (y * z + w * x), 1 - twice * (x * x + z * z))
      : atan2(twice * (w * x - y * z), 1 - twice * (x * x + y * y))
    rz[i] = locked ? 0 : atan2(twice * (w * z - x * y), 1 - twice * (y * y + z * z))
    agree(i)
  }

  // Object.is, so that a NaN does not count as a new write for ever.
  table.slotNamed.get('quaternion')!.refresh = (i) => {
    if (Object.is(rx[i], agreedRx[i]) && Object.is(ry[i], agreedRy[i]) && Object.is(rz[i], agreedRz[i])) return
    quaternionFromAngles(i)
  }
  table.slotNamed.get('rotation')!.refresh = (i) => {
    const sameAxis = Object.is(qx[i], agreedQx[i]) && Object.is(qy[i], agreedQy[i]) && Object.is(qz[i], agreedQz[i])
    if (!sameAxis || !Object.is(qw[i], agreedQw[i])) anglesFromQuaternion(i)
  }
}
