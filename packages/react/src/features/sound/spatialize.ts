import type { Vec3 } from '#core'
import type { Camera } from 'three'
import type { Mix } from './voice.js'
import type { View } from '../../engine.js'

/** Default ranges: in world units under a perspective camera, and in views under an orthographic one. */
const PERSPECTIVE_RANGE = 50
const ORTHOGRAPHIC_RANGE = 1.5
/** A sound in one ear alone is unpleasant on headphones. */
const WIDEST_PAN = 0.8

/** In a split screen each player has ears, and a sound is heard where it is loudest. A minimap has none. */
export function spatializeForNearest(mix: Mix, at: Readonly<Vec3>, range: number, views: readonly View[]): void {
  const { level } = mix
  let loudest = -1
  let pan = 0
  for (let i = 0; i < views.length; i++) {
    if (!views[i].settings.isBase) continue
    mix.level = level
    spatialize(mix, at, range, views[i].camera)
    if (mix.level <= loudest) continue
    loudest = mix.level
    pan = mix.pan
  }
  mix.level = loudest
  mix.pan = pan
}

/** Pans and fades a mix by where its sound is from the camera. A `range` of 0 is the default. */
export function spatialize(mix: Mix, at: Readonly<Vec3>, range: number, camera: Camera): void {
  const pose = camera.matrixWorld.elements
  const projection = camera.projectionMatrix.elements
  const x = at.x - pose[12]
  const y = at.y - pose[13]
  const z = at.z - pose[14]
  const right = x * pose[0] + y * pose[1] + z * pose[2]
  let distance = Math.sqrt(x * x + y * y + z * z)
  let reach = PERSPECTIVE_RANGE
  // At least 1, so that what passes through the camera does not flip from ear to ear.
  let fullPanAt = Math.max(distance, 1)
  const isOrthographic = projection[15] === 1
  if (isOrthographic) {
    // Depth does not show, and a unit may be a pixel, so distances are measured across the view and by its size.
    const up = x * pose[4] + y * pose[5] + z * pose[6]
    distance = Math.sqrt(right * right + up * up)
    fullPanAt = 1 / Math.abs(projection[0])
    reach = ORTHOGRAPHIC_RANGE * 2 * Math.max(fullPanAt, 1 / Math.abs(projection[5]))
  }
  const nearness = 1 - distance / (range > 0 ? range : reach)
  mix.level *= nearness > 0 ? nearness * nearness : 0
  mix.pan = WIDEST_PAN * Math.max(-1, Math.min(1, right / fullPanAt)) || 0
}
