import { CameraPoses } from '#core/services/saves/camera-poses.js'
import { Group, type Camera, type Scene, type WebGLRenderer } from 'three'
import { isDevelopment, type Component, type Entity, type SharedCache } from '#core'
import { beginFrame, endFrame, setViewYaw } from '#core/kernel/input/devices.js'
import { MAX_FRAME_SECONDS } from '#core/kernel/loop/loop.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Colors } from './colors.js'
import { DrawerList } from './drawer-list.js'
import type { CreateDrawer, Drawer, HasDrawer } from './drawer.js'
import { readDrawnPose } from './drawn-pose.js'
import { DrawnPoses } from './drawn-poses.js'
import { Frames, type Frame, type FrameLoop } from './frames.js'
import { gpuCacheOf } from './gpu-cache.js'
import type { Styler } from './styler.js'
import { watchTargetNames } from './target-names.js'
import type { View } from './view.js'

/** The canvas, or other target, that a view is part of. */
export interface ViewHost {
  /** Supplied, not owned: views that share one share their GPU resources. The host renders, to any target. */
  readonly renderer: WebGLRenderer
  readonly scene: Scene
  /** The camera that draws. */
  camera: Camera
  /** In CSS pixels. */
  readonly size: { readonly width: number; readonly height: number }
}

/** The one implementation of `View`. In each frame it brings a three.js scene up to date with a world. */
export class ViewInternals implements View {
  readonly root = new Group()
  readonly poses: DrawnPoses
  readonly gpu: SharedCache
  readonly colors = new Colors()
  readonly drawers = new DrawerList(this)
  readonly main: ViewInternals = this
  readonly views: ViewInternals[] = [this]
  cameraEntity: Entity = 0
  styler: Styler | undefined
  element: HTMLElement | undefined
  /** False while its host draws no frames, as for an embed that has scrolled out of sight. */
  isRunning = true
  /** Told, while set, when drawing starts, and then the name of each part of it as that ends. */
  onLap: ((part?: string) => void) | undefined

  readonly #frames: FrameLoop
  readonly #frame: { -readonly [Key in keyof Frame]: Frame[Key] }
  #definitionsSeen = 0
  #overlay: Group | undefined

  constructor(
    readonly world: WorldInternals,
    readonly host: ViewHost,
  ) {
    this.root.name = 'playset'
    this.root.matrixAutoUpdate = false
    this.root.matrixWorldAutoUpdate = false
    this.poses = new DrawnPoses(world)
    this.gpu = gpuCacheOf(host.renderer)
    const drawnPose: Frame['drawnPose'] = (target, out) => readDrawnPose(this, target, out)
    this.#frame = { world, input: world.input, camera: host.camera, dt: 0, alpha: 1, drawnPose }
    this.#frames = world.service(Frames)
    this.#frames.add(this)
  }

  get scene(): Scene {
    return this.host.scene
  }

  get camera(): Camera {
    return this.host.camera
  }

  set camera(camera: Camera) {
    this.host.camera = camera
  }

  get renderer(): WebGLRenderer {
    return this.host.renderer
  }

  get size(): ViewHost['size'] {
    return this.host.size
  }

  get overlay(): Group {
    const { main } = this
    if (!main.#overlay) {
      main.#overlay = new Group()
      main.root.add(main.#overlay)
    }
    return main.#overlay
  }

  /** Whether another frame would differ from the last even if nothing outside changed. */
  get needsFrame(): boolean {
    const { world } = this
    if (this.#frames.hasCallbacks || this.drawers.entries.some(({ drawer }) => drawer.isBusy)) return true
    return !world.paused && world.timeScale > 0 && (world.needsTick || this.poses.isInterpolating)
  }

  drawer<Kind extends Drawer>(create: CreateDrawer<Kind>, name: string = create.name): Kind {
    return this.drawers.start(create, name)
  }

  findDrawer<Kind extends Drawer>(create: CreateDrawer<Kind>): Kind | undefined {
    return this.drawers.find(create)
  }

  /** Gets the scene ready to be rendered, `seconds` after the last time. */
  update(seconds: number): void {
    const { world, poses, drawers } = this
    if (world.disposed) return
    const frames = this.#frames
    const frame = this.#frame
    const isLeading = frames.leadingView === this
    frame.dt = Math.max(0, Math.min(seconds, MAX_FRAME_SECONDS))
    world.loop.driver?.beforeTicks()
    // The first ticks may ask where the camera is, and no frame has placed it yet.
    if (this.#definitionsSeen === 0) this.#catchUp()
    if (isLeading) frames.advanceClock(frame.dt)

    this.onLap?.()
    world.tryService(CameraPoses)?.show()
    this.#catchUp()
    this.onLap?.('playset/poses')
    if (isLeading) this.#runControls()

    drawers.run('draw', frame, this.onLap)
    if (isLeading && frames.followers.size > 0) for (const follower of frames.followers) follower.follow(poses)
    drawers.run('finish', frame)
    poses.endFrame()
    drawers.run('cleanUp', frame)
  }

  dispose(): void {
    if (!this.#frames.remove(this)) return
    this.drawers.dispose()
    this.poses.dispose()
    this.root.removeFromParent()
  }

  /** Starts the drawers of components that the world has come to use, and brings poses and camera up to date. */
  #catchUp(): void {
    const { world } = this
    const { definitions } = world.registry
    while (this.#definitionsSeen < definitions.length) {
      const component: Component & HasDrawer = definitions[this.#definitionsSeen++]
      if (component.createDrawer) this.drawers.startFor(component.name, component.createDrawer)
      if (isDevelopment()) watchTargetNames(world, component)
    }
    this.poses.update()
    this.drawers.run('followPoses', this.#frame)
    this.#frame.alpha = world.alpha
    this.#frame.camera = this.camera
  }

  /** Runs the camera controllers and the game's frame callbacks, on this frame's sample of the input. */
  #runControls(): void {
    const hub = this.world.inputHub
    beginFrame(hub)
    try {
      this.drawers.run('control', this.#frame)
      if (this.#frames.hasCallbacks) {
        this.#catchUp()
        const cameras = this.world.service(CameraPoses)
        cameras.beginFrame()
        try {
          this.#frames.runCallbacks(this.#frame)
        } finally {
          cameras.endFrame()
        }
      }
    } finally {
      endFrame(hub)
    }
    this.#catchUp()
    setViewYaw(hub, yawOf(this.camera))
    this.onLap?.('playset/frame-callbacks')
  }
}

/** A camera's turn about +Y in radians, where 0 looks down -Z. Taken from its right, which holds when looking down. */
function yawOf(camera: Camera): number {
  camera.updateWorldMatrix(true, false)
  return Math.atan2(-camera.matrixWorld.elements[2], camera.matrixWorld.elements[0]) + 0
}
