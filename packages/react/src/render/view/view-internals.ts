import { CameraPoses } from '#core/services/saves/camera-poses.js'
import { Group, type Camera, type Scene, type WebGLRenderer } from 'three'
import { isDevelopment, type Component, type Entity, type PlaysetError, type SharedCache } from '#core'
import { beginFrame, endFrame, setViewYaw } from '#core/kernel/input/devices.js'
import { MAX_FRAME_SECONDS } from '#core/kernel/loop/loop.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Colors } from './colors.js'
import { DrawerList, type Stage } from './drawer-list.js'
import type { CreateDrawer, Drawer, HasDrawer } from './drawer.js'
import { readDrawnPose } from './drawn-pose.js'
import { DrawnPoses } from './drawn-poses.js'
import { Frames, type Frame, type FrameLoop } from './frames.js'
import { gpuCacheOf } from './gpu-cache.js'
import type { Styler } from './styler.js'
import { watchTargetNames } from './target-names.js'
import type { View, ViewSubject } from './view.js'
import type { SceneSwitch } from '../cameras/scene-switch.js'
import { HOST_SETTINGS } from './view-settings.js'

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

const MAX_REMEMBERED_REPORTS = 256

/** The one implementation of `View`. In each frame it brings a three.js scene up to date with a world. */
export class ViewInternals implements View {
  readonly root = new Group()
  readonly poses: DrawnPoses
  readonly gpu: SharedCache
  readonly colors = new Colors()
  readonly drawers = new DrawerList(this)
  readonly main: ViewInternals
  /** The one list that a main view and its further views share. `CameraViews` fills it. */
  readonly views: ViewInternals[]
  settings = HOST_SETTINGS
  /** Set while there is more to it than the host's scene as it stands. */
  sceneSwitch: SceneSwitch | undefined
  styler: Styler | undefined
  subject: ViewSubject | undefined
  element: HTMLElement | undefined
  /** False while its host draws no frames, as for an embed that has scrolled out of sight. */
  isRunning = true
  /** Told, while set, when drawing starts, and then the name of each part of it as that ends. */
  onLap: ((part?: string) => void) | undefined

  readonly #frames: FrameLoop
  readonly #frame: { -readonly [Key in keyof Frame]: Frame[Key] }
  #definitionsSeen = 0
  #overlay: Group | undefined
  /** In the main view: the drawers that the host wants in every view. */
  readonly #hostDrawers: { readonly create: CreateDrawer; readonly name: string }[] = []
  /** In the main view: which view's drawers first reported each message. */
  readonly #reporters = new Map<string, symbol>()
  /** Stands for this view in that map, which must not keep it alive. */
  readonly #id = Symbol()

  constructor(
    readonly world: WorldInternals,
    readonly host: ViewHost,
    main?: ViewInternals,
  ) {
    this.main = main ?? this
    this.views = main?.views ?? [this]
    this.root.name = 'playset'
    this.root.matrixAutoUpdate = false
    this.root.matrixWorldAutoUpdate = false
    this.poses = new DrawnPoses(world)
    this.gpu = gpuCacheOf(host.renderer)
    const drawnPose: Frame['drawnPose'] = (target, out) => readDrawnPose(this, target, out)
    this.#frame = { world, input: world.input, camera: host.camera, dt: 0, alpha: 1, drawnPose }
    this.#frames = world.service(Frames)
    if (!main) this.#frames.add(this)
    else for (const { create, name } of main.#hostDrawers) this.drawer(create, name)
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
    return this.settings.size ?? this.pictureSize
  }

  get pictureSize(): ViewHost['size'] {
    return this.main.host.size
  }

  get pixelRatio(): number {
    // The stand-in renderer has no ratio.
    return this.settings.texture ? 1 : (this.renderer.getPixelRatio?.() ?? 1)
  }

  get cameraEntity(): Entity {
    return this.settings.cameraEntity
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
    if (this.#frames.hasCallbacks) return true
    if (this.views.some(({ drawers }) => drawers.entries.some(({ drawer }) => drawer.isBusy))) return true
    return !world.paused && world.timeScale > 0 && (world.needsTick || this.poses.isInterpolating)
  }

  drawer<Kind extends Drawer>(create: CreateDrawer<Kind>, name: string = create.name): Kind {
    return this.drawers.start(create, name)
  }

  /** Starts a drawer that no component brings, here and in the views that further cameras get. */
  addHostDrawer(create: CreateDrawer, name: string): void {
    this.#hostDrawers.push({ create, name })
    for (const view of this.views) view.drawer(create, name)
  }

  findDrawer<Kind extends Drawer>(create: CreateDrawer<Kind>): Kind | undefined {
    return this.drawers.find(create)
  }

  /**
   * Gets the scene ready to be rendered, `seconds` after the last time. With `waitsForLevel`, no game time passes while a
   * level cannot be seen yet. That is no hold on the clock, so the ticks are the same however long it lasts.
   */
  update(seconds: number, waitsForLevel: boolean = false): void {
    const { world, poses, views } = this
    if (world.disposed) return
    const frames = this.#frames
    const frame = this.#frame
    const isLeading = frames.leadingView === this
    frame.dt = Math.max(0, Math.min(seconds, MAX_FRAME_SECONDS))
    world.loop.driver?.beforeTicks()
    // The first ticks may ask where the camera is, and no frame has placed it yet.
    if (this.#definitionsSeen === 0) this.#catchUp()
    if (isLeading && !(waitsForLevel && world.files.isStarting)) frames.advanceClock(frame.dt)

    this.onLap?.()
    world.tryService(CameraPoses)?.show()
    this.#catchUp()
    this.onLap?.('playset/poses')
    if (isLeading) this.#runControls()

    this.#run('draw', this.onLap)
    if (isLeading && frames.followers.size > 0) for (const follower of frames.followers) follower.follow(poses)
    // The main view finishes last, since its labels and its pointer ask what the others have drawn.
    for (let i = 1; i < views.length; i++) views[i].#drawFurtherView(frame.dt)
    if (views.length > 1) this.onLap?.('playset/cameras')
    this.#run('finish')
    for (let i = 0; i < views.length; i++) {
      views[i].poses.endFrame()
      views[i].#run('cleanUp')
    }
    if (isLeading && world.files.isStarting && !this.drawers.entries.some(({ drawer }) => drawer.hidesLevel))
      world.files.frameDrawn()
  }

  dispose(): void {
    if (this.main === this && !this.#frames.remove(this)) return
    this.drawers.dispose()
    this.poses.dispose()
    this.root.removeFromParent()
  }

  #drawFurtherView(seconds: number): void {
    this.#frame.dt = seconds
    this.sceneSwitch!.enter()
    try {
      this.#run('draw')
      this.#run('finish')
    } finally {
      this.sceneSwitch!.leave()
    }
  }

  #run(stage: Stage, afterEach?: (name: string) => void): void {
    const { faults } = this.world
    faults.isRepeat = this.#isRepeat
    try {
      this.drawers.run(stage, this.#frame, afterEach)
    } finally {
      faults.isRepeat = undefined
    }
  }

  /** The drawers of every view meet the same bad data. Only the first view's report counts. */
  readonly #isRepeat = ({ message, code }: PlaysetError): boolean => {
    const reporters = this.main.#reporters
    if (code === 'SYSTEM_FAILED') return false
    if (reporters.size >= MAX_REMEMBERED_REPORTS) reporters.clear()
    if (!reporters.has(message)) reporters.set(message, this.#id)
    return reporters.get(message) !== this.#id
  }

  /** The main view goes first, since its camera drawer says which other views there are. */
  #catchUp(): void {
    for (let i = 0; i < this.views.length; i++) this.views[i].#catchUpAlone()
  }

  /** Starts the drawers of components that the world has come to use, and brings poses and camera up to date. */
  #catchUpAlone(): void {
    const { world } = this
    const { definitions } = world.registry
    while (this.#definitionsSeen < definitions.length) {
      const component: Component & HasDrawer = definitions[this.#definitionsSeen++]
      if (component.createDrawer) this.drawers.startFor(component.name, component.createDrawer)
      if (isDevelopment()) watchTargetNames(world, component)
    }
    this.poses.update()
    this.#run('followPoses')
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
