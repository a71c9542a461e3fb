import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Vec3 } from '../../kernel/ecs/fields.js'
import { defineService } from '../../kernel/ecs/services.js'
import type { CameraPlace, ScreenRect, ScreenSample } from '../../kernel/input/tick-input.js'
import type { World } from '../../kernel/world/world-api.js'
import { internalsOf } from '../../kernel/world/world.js'
import type { Entity } from '../../kernel/ecs/entities.js'

/** What a screen sample is taken from: a view, with its three.js camera. */
export interface ScreenSource {
  /** In CSS pixels. */
  readonly pictureSize: { readonly width: number; readonly height: number }
  /** This one, and those that are painted after it. */
  readonly views: readonly ScreenSource[]
  readonly cameraEntity: Entity
  readonly settings: {
    /** Missing for a camera that draws into a texture. */
    readonly viewport: ScreenRect | undefined
    readonly background: { readonly opacity: number } | undefined
  }
  readonly camera: {
    readonly near?: number
    readonly far?: number
    readonly matrixWorld: { readonly elements: ArrayLike<number> }
    readonly projectionMatrix: { readonly elements: ArrayLike<number> }
    /** While a shake shifts the projection, `steadyProjection` has it as it was. */
    readonly userData?: { readonly steadyProjection?: { readonly elements: ArrayLike<number> } }
    updateWorldMatrix(parents: boolean, children: boolean): void
  }
}

interface ScreenState {
  /** Gives the player's view, if there is one now. Set once any view has shown the world. */
  source?: () => ScreenSource | undefined
  /** Reused for each sample. */
  readonly sample: ScreenSample
}

/** Where a camera stands is presentation, so ticks get it as input. Samples are taken only when asked for. */
export const PlayerScreen = /* @__PURE__ */ defineService('playset/PlayerScreen', {
  create(world): ScreenState {
    const state: ScreenState = { sample: blankSample() }
    internalsOf(world).inputHub.sampleScreen = () => (state.source?.() ? readScreenSample(world) : undefined)
    return state
  },
})

/**
 * How the player sees the world, as input that a replay keeps: within a tick, one sample of the last drawn frame, and
 * elsewhere the camera as it is. The object is reused. Throws `NO_VIEW` where nothing shows the world, outside a replay.
 */
export function readScreenSample(world: World): Readonly<ScreenSample> {
  const hub = internalsOf(world).inputHub
  if (world.ticking && hub.screen) return hub.screen
  const { source, sample } = world.service(PlayerScreen)
  const view = source?.()
  if (!view) {
    const message = 'This world has no screen to convert to or from. Show it in a <Game> or <Stage>, or use renderGame.'
    throw new PlaysetError('NO_VIEW', message)
  }
  takeSample(view, sample)
  sample.place = placeOf(world, view)
  sample.others = sampleOthers(world, view)
  if (world.ticking) hub.screen = sample
  return sample
}

function placeOf(world: World, { cameraEntity: entity, settings }: ScreenSource): CameraPlace {
  const name = (world.isAlive(entity) && world.nameOf(entity)) || ''
  return { entity, name, viewport: settings.viewport!, isClear: settings.background?.opacity === 0 }
}

function sampleOthers(world: World, main: ScreenSource): ScreenSample[] {
  const others = main.views.filter((view) => view !== main && view.settings.viewport)
  return others.map((view) => ({ ...takeSample(view, blankSample()), place: placeOf(world, view) }))
}

function blankSample(): ScreenSample {
  const [position, right, up, back] = [0, 1, 2, 3].map(() => ({ x: 0, y: 0, z: 0 }))
  return { width: 0, height: 0, position, right, up, back, near: 0, far: 0, projection: [] }
}

function takeSample({ camera, pictureSize: size }: ScreenSource, out: ScreenSample): ScreenSample {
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
  const { elements } = camera.userData?.steadyProjection ?? camera.projectionMatrix
  for (let i = 0; i < 16; i++) out.projection[i] = elements[i]
  return out
}

/** By default it comes out one unit long: a camera takes no scale. */
function copyColumn(m: ArrayLike<number>, at: number, out: Vec3, length?: number): void {
  length ??= Math.sqrt(m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2]) || 1
  out.x = m[at] / length
  out.y = m[at + 1] / length
  out.z = m[at + 2] / length
}
