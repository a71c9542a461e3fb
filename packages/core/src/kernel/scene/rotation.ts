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

  /** The sine and cosine of half of an angle. */
  const half = new Float64Array(2)

  /** It runs for all that turn in every tick, so it is unrolled, and reads each column once. */
  function refreshQuaternion(i: number): void {
    const x = rx[i]
    const y = ry[i]
    const z = rz[i]
    // Object.is, so that a NaN does not count as a new write for ever.
    if (Object.is(y, agreedRy[i]) && Object.is(x, agreedRx[i]) && Object.is(z, agreedRz[i])) return
    let sx = x / 2
    let sy = y / 2
    let sz = z / 2
    let cx = 1
    let cy = 1
    let cz = 1
    // Most things turn about one axis only.
    if (sx !== 0) {
      half[0] = sx
      sineAndCosine(half, 0)
      sx = half[0]
      cx = half[1]
    }
    if (sy !== 0) {
      half[0] = sy
      sineAndCosine(half, 0)
      sy = half[0]
      cy = half[1]
    }
    if (sz !== 0) {
      half[0] = sz
      sineAndCosine(half, 0)
      sz = half[0]
      cz = half[1]
    }
    const turnX = sx * cy * cz + cx * sy * sz + 0
    const turnY = cx * sy * cz - sx * cy * sz + 0
    const turnZ = cx * cy * sz + sx * sy * cz + 0
    const turnW = cx * cy * cz - sx * sy * sz
    qx[i] = turnX
    qy[i] = turnY
    qz[i] = turnZ
    qw[i] = turnW
    agreedRx[i] = x
    agreedRy[i] = y
    agreedRz[i] = z
    agreedQx[i] = turnX
    agreedQy[i] = turnY
    agreedQz[i] = turnZ
    agreedQw[i] = turnW
  }

  function anglesFromQuaternion(i: number): void {
    const x = qx[i]
    const y = qy[i]
    const z = qz[i]
    const w = qw[i]
    const twice = 2 / (x * x + y * y + z * z + w * w || 1)
    const sineOfY = twice * (x * z + w * y)
    const locked = Math.abs(sineOfY) > 0.9999999999
    const aboutY = atan2(sineOfY, Math.sqrt(Math.max(0, 1 - sineOfY * sineOfY)))
    const aboutX = locked
      ? atan2(twice * (y * z + w * x), 1 - twice * (x * x + z * z))
      : atan2(twice * (w * x - y * z), 1 - twice * (x * x + y * y))
    const aboutZ = locked ? 0 : atan2(twice * (w * z - x * y), 1 - twice * (y * y + z * z))
    // Each rotation has two sets of angles. With the one whose y is within a quarter turn, a heading beyond that reads as
    // upside down twice, and adding to its y turns it back. So the set with less x and z counts. The choice must not
    // depend on the earlier angles, which are worked out only if something has read them.
    const isFlipped = Math.abs(aboutX) + Math.abs(aboutZ) > Math.PI + 1e-6
    rx[i] = isFlipped ? aboutX - Math.sign(aboutX) * Math.PI : aboutX
    ry[i] = isFlipped ? (aboutY < 0 ? -Math.PI : Math.PI) - aboutY : aboutY
    rz[i] = isFlipped ? aboutZ - Math.sign(aboutZ) * Math.PI : aboutZ
    agreedRx[i] = rx[i]
    agreedRy[i] = ry[i]
    agreedRz[i] = rz[i]
    agreedQx[i] = x
    agreedQy[i] = y
    agreedQz[i] = z
    agreedQw[i] = w
  }

  table.slotNamed.get('quaternion')!.refresh = refreshQuaternion
  table.slotNamed.get('rotation')!.refresh = (i) => {
    const sameAxis = Object.is(qx[i], agreedQx[i]) && Object.is(qy[i], agreedQy[i]) && Object.is(qz[i], agreedQz[i])
    if (!sameAxis || !Object.is(qw[i], agreedQw[i])) anglesFromQuaternion(i)
  }
}
