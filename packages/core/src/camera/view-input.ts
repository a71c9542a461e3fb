import { defineService } from '../ecs/services.js'
import type { Vec3 } from '../ecs/fields.js'

/** How one frame looked at the world, as plain data. */
export interface ScreenSample {
  /** In CSS pixels. */
  width: number
  height: number
  /** The camera's place and its unit axes, in world space. It looks against `back`. */
  position: Vec3
  right: Vec3
  up: Vec3
  back: Vec3
  /** The nearest and farthest that it sees, in units ahead. */
  near: number
  far: number
  /** From the camera's space to the screen: a 4 x 4 matrix, column by column. */
  projection: number[]
}

/** What a sample is taken from: a three.js camera and its canvas fit. */
export interface ViewSource {
  readonly size: { readonly width: number; readonly height: number }
  readonly camera: {
    readonly near?: number
    readonly far?: number
    readonly matrixWorld: { readonly elements: ArrayLike<number> }
    readonly projectionMatrix: { readonly elements: ArrayLike<number> }
    updateWorldMatrix(parents: boolean, children: boolean): void
  }
}

interface ViewInputState {
  /** The views that show the world. The first is the player's. */
  views?: readonly { readonly host: ViewSource }[]
  /** Reused for each sample of a view. */
  taken?: ScreenSample
  /** The sample that the running tick has read, or that a replay has given it. */
  held?: ScreenSample | undefined
  stopObserving?: () => void
}

/** Camera poses are presentation, so ticks get the view as input. Samples are taken only when asked for. */
export const ViewInput = /* @__PURE__ */ defineService('playset/ViewInput', { create: (): ViewInputState => ({}) })
