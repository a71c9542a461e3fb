import type { Camera, Group, Scene, Sphere, Vector3, WebGLRenderer } from 'three'
import type { Entity, SharedCache, World } from '#core'
import type { Colors } from './colors.js'
import type { Drawer } from './drawer.js'
import type { FramePoses } from './frame-poses.js'
import type { Styler } from './styler.js'
import type { ViewSettings } from './view-settings.js'

/** What a view is there to show. A change comes as a new object. */
export interface ViewSubject {
  /** Round all of it but its floor, in world space. */
  readonly sphere: Sphere
  /** The direction from it in which the user has asked for the camera to be, if any. */
  readonly viewpoint?: Vector3
}

/** One camera's picture of a world, as its drawers see it. A world may have several, and none of them owns its clock. */
export interface View {
  readonly world: World
  /** The three.js scene that the view is part of. Objects put straight into it hide what is behind them from the pointer. */
  readonly scene: Scene
  /** A group in that scene, in world coordinates, for what drawers draw. It leaves the scene with the view. */
  readonly root: Group
  /** The camera that is about to draw. Setting it has the host draw with another. */
  camera: Camera
  /** The entity whose camera that is, or 0 for the host's own. */
  readonly cameraEntity: Entity
  /** Its viewport or texture, its layers and its background. */
  readonly settings: ViewSettings
  /** The host's view. Each further camera that draws has a view of its own, with drawers of its own. */
  readonly main: View
  /** The main view and those of the further cameras, in the order in which they are painted on screen. */
  readonly views: readonly View[]
  /** A group for what is painted over the whole picture, after every camera. All of `views` have the same one. */
  readonly overlay: Group
  /** Under `renderGame` it is a stand-in that has no canvas and draws nothing. */
  readonly renderer: WebGLRenderer
  /** Of its viewport, in CSS pixels. */
  readonly size: { readonly width: number; readonly height: number }
  /** Of the whole picture, which all of `views` share, in CSS pixels. */
  readonly pictureSize: { readonly width: number; readonly height: number }
  /** How many pixels it draws for each of `size`. */
  readonly pixelRatio: number
  /** The DOM box of the game, where there is one. Only the main view has it. */
  readonly element: HTMLElement | undefined
  readonly poses: FramePoses
  /** Geometries, materials and textures, shared by all the views on this renderer and freed after their last user. */
  readonly gpu: SharedCache
  /** Turns the values of `color` fields into three.js colours. */
  readonly colors: Colors
  /** What restyles the entities that other drawers draw. `Material` sets it, and every `Instancer` follows it. */
  styler: Styler | undefined
  /** Set by a host that frames its content, as an embed does, for camera controllers that were not told where to stand. */
  readonly subject: ViewSubject | undefined
  /** The drawer that `create` makes for this view, started if it is not there. Several components can share one so. */
  drawer<Kind extends Drawer>(create: (view: View) => Kind, name?: string): Kind
  /** Like `drawer`, but starts none. */
  findDrawer<Kind extends Drawer>(create: (view: View) => Kind): Kind | undefined
}
