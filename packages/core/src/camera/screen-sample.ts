import type { Vec3 } from '../ecs/fields.js'
import { PlaysetError } from '../errors/playset-error.js'
import { observe } from '../world/observers.js'
import type { World } from '../world/world-api.js'
import { internalsOf } from '../world/world.js'
import { ViewInput, type ScreenSample, type ViewSource } from './view-input.js'

/**
 * The view as input: within a tick, one sample of the last drawn frame, and elsewhere the camera as it is. The object
 * is reused, so a recording must copy it. Throws `NO_VIEW` where nothing shows the world, outside a replay.
 */
export function readScreenSample(world: World): Readonly<ScreenSample> {
  const internals = internalsOf(world)
  const state = world.service(ViewInput)
  if (state.held && internals.ticking) return state.held
  const source = state.views?.[0]?.host
  const sample = source && takeSample(source, (state.taken ??= blankSample()))
  if (!sample) {
    const message = 'This world has no screen to convert to or from. Show it in a <Game> or <Stage>, or use renderGame.'
    throw new PlaysetError('NO_VIEW', message)
  }
  state.stopObserving ??= observe(internals, { tickWillStart: () => (state.held = undefined) })
  if (internals.ticking) state.held = sample
  return sample
}

function blankSample(): ScreenSample {
  const [position, right, up, back] = [0, 1, 2, 3].map(() => ({ x: 0, y: 0, z: 0 }))
  return { width: 0, height: 0, position, right, up, back, near: 0, far: 0, projection: [] }
}

function takeSample({ camera, size }: ViewSource, out: ScreenSample): ScreenSample {
  camera.updateWorldMatrix(true, false)
  const pose = camera.matrixWorld.elements
  out.width = size.width || 1
  out.height = size.height || 1
  copyColumn(pose, 0, out.right)
  copyColumn(pose, 4, out.up)
  copyColumn(pose, 8, out.back)
  copyColumn(pose, 12, out.position, 1)
  out.near = camera.near ?? 0.1
  out.far = camera.far ?? 1000
  for (let i = 0; i < 16; i++) out.projection[i] = camera.projectionMatrix.elements[i]
  return out
}

/** By default it comes out one unit long: a camera takes no scale. */
function copyColumn(m: ArrayLike<number>, at: number, out: Vec3, length?: number): void {
  length ??= Math.sqrt(m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2]) || 1
  out.x = m[at] / length
  out.y = m[at + 1] / length
  out.z = m[at + 2] / length
}
