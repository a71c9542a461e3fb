import type { Box3 } from 'three'
import type { Entity } from '#core'
import type { PickRay } from '../picking/pick-ray.js'
import type { Frame } from './frames.js'
import type { View } from './view.js'

/**
 * Presents one component in one view. It needs only `dispose`. The other methods are called in each frame in the order
 * given here; what one throws pauses the game and reaches `onError`. A drawer must never change the simulation.
 */
export interface Drawer {
  /** Among the drawers of a view, a lower number has its turn first. Default 0. */
  readonly order?: number
  /** Moves cameras. It runs after the ticks and before `useRenderLoop` callbacks, in one main view of the world. */
  control?(frame: Frame): void
  /** Runs each time that `view.poses` has been brought up to date, which is several times in a frame. */
  followPoses?(): void
  /** Brings three.js objects up to date, just before they are rendered. */
  draw?(frame: Frame): void
  /** Runs after every drawer's `draw`, for what depends on the others. */
  finish?(): void
  /** Runs last, when the scene is ready, to undo what `draw` did to `view.poses`. */
  cleanUp?(): void
  /** Makes what it draws clickable: tells the ray where it meets what was last drawn. */
  pick?(ray: PickRay): void
  /** Lets what it draws be framed and selected: grows `box` round it, in world space, for the entities that count. */
  bounds?(box: Box3, includes: (entity: Entity) => boolean): void
  /**
   * Lets what it animates be framed for a whole clip: poses it for `bounds` at a share of the playing clips, from 0 to 1,
   * or as it was for `undefined`. Gives whether any clip plays.
   */
  previewClips?(share: number | undefined): boolean
  /** Whether it wants further frames even though the world rests. */
  readonly isBusy?: boolean
  /** Whether it covers the picture for now, as a transition does. A level that is starting waits for that too. */
  readonly hidesLevel?: boolean
  /** Removes and frees all that it made. Called when the view goes, and when a hot reload replaces the drawer. */
  dispose(): void
}

export type CreateDrawer<Kind extends Drawer = Drawer> = (view: View) => Kind

/** A component that draws, as `withDrawer` makes one. */
export interface HasDrawer {
  readonly createDrawer?: CreateDrawer
}

/**
 * For a drawer whose work must be done once however many cameras draw, such as playing sounds or adding DOM. It starts in
 * the main view alone, from which `view.views` reaches the others.
 */
export function inMainView(create: CreateDrawer): CreateDrawer {
  return (view) => (view === view.main ? create(view) : { dispose() {} })
}
