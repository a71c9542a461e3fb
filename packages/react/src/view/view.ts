import { beginFrame, endFrame, loadError, MAX_FRAME_SECONDS, setViewYaw, ViewInput, type WorldInternals } from '#core'
import { Group, type Camera, type Object3D, type WebGLRenderer } from 'three'
import type { Lens } from '../camera/lens.js'
import { DefaultLights } from '../light/default-lights.js'
import { Sync } from '../world/react-sync.js'
import { Colors } from './colors.js'
import type { Drawer, HasDrawer } from './drawer.js'
import { DrawnPoses } from './drawn-poses.js'
import { fetchCode } from './fetch-code.js'
import { Frames, type Frame, type WorldFrames } from './frames.js'
import { gpuCacheOf, type GpuCache } from './gpu-cache.js'
import type { CodeOf, ModuleName } from './on-demand.js'
import type { Restyler } from './restyler.js'

/** The canvas, or other target, that a view is part of. */
export interface ViewHost {
  /** Supplied, not owned: views that share one share their GPU resources. The host renders, to any target. */
  readonly renderer: WebGLRenderer
  readonly scene: Object3D
  /** The camera that draws. */
  camera: Camera
  /** In CSS pixels. */
  readonly size: { readonly width: number; readonly height: number }
}

/** Shows a world in a three.js scene. Each frame it runs the ticks that are due and updates what they changed. */
export class View {
  /** Holds all that the view draws, in world coordinates wherever it is put. */
  readonly root = new Group()
  readonly poses: DrawnPoses
  readonly gpu: GpuCache
  readonly colors = new Colors()
  /** Brought by `Camera` and its controllers. Without one, the host's camera draws. */
  lens: Lens | undefined
  /** Brought by `Material`. */
  restyler: Restyler | undefined
  /** Set by the glTF drawer: says that it, and no batch, draws the `MeshRenderer` at an entity index. */
  isDrawnAlone: ((index: number) => boolean) | undefined
  /** The DOM box of the game, where there is one. */
  element: HTMLElement | undefined
  /** Told, while set, when drawing starts, and then the name of each part of it as that ends. */
  onLap: ((part?: string) => void) | undefined
  readonly #frames: WorldFrames
  /** By name, in the order they draw. */
  readonly drawers: { readonly name: string; readonly drawer: Drawer }[] = []
  #definitionsSeen = 0
  readonly #frame: { -readonly [Key in keyof Frame]: Frame[Key] }

  constructor(
    readonly world: WorldInternals,
    readonly host: ViewHost,
  ) {
    this.root.name = 'playset'
    this.root.matrixAutoUpdate = this.root.matrixWorldAutoUpdate = false
    this.poses = new DrawnPoses(world)
    this.gpu = gpuCacheOf(host.renderer)
    this.addDrawer('playset/lights', (view) => new DefaultLights(view))
    this.#frame = { world, input: world.input, camera: host.camera, dt: 0, alpha: 1 }
    this.#frames = world.service(Frames)
    this.#frames.views.push(this)
    world.service(ViewInput).views = this.#frames.views
  }

  /** Whether another frame would differ from the last even if nothing outside changed. */
  get needsFrame(): boolean {
    const { world } = this
    if (this.#frames.runCallbacks || this.drawers.some(({ drawer }) => drawer.isBusy)) return true
    return !world.paused && world.timeScale > 0 && (world.needsTick || this.poses.isGliding)
  }

  /** Gets the scene ready to be rendered, `seconds` after the last time. */
  update(seconds: number): void {
    const { world, poses } = this
    if (world.disposed) return
    const isFirstView = this.#frames.views[0] === this
    this.#frame.dt = Math.max(0, Math.min(seconds, MAX_FRAME_SECONDS))
    world.service(Sync).flush()
    // The first ticks have no drawn frame to read the view from.
    if (this.#definitionsSeen === 0) this.#catchUp()
    if (isFirstView && !this.#frames.isSteppedByHand) world.advance(this.#frame.dt)
    this.onLap?.()
    this.#catchUp()
    this.onLap?.('playset/poses')
    if (isFirstView) this.#runFrameCallbacks()
    this.lens?.willDraw()
    for (let i = 0; i < this.drawers.length; i++) {
      this.drawers[i].drawer.draw?.()
      this.onLap?.(this.drawers[i].name)
    }
    for (let i = 0; i < this.drawers.length; i++) this.drawers[i].drawer.finish?.()
    const { followers } = this.#frames
    if (isFirstView && followers.size > 0) for (const follower of followers) follower.follow(poses)
    poses.moved.clear()
    this.lens?.didDraw()
  }

  /** Gives the drawer of this name, which is started if there is none. */
  addDrawer<Kind extends Drawer>(name: string, create: (view: View) => Kind): Kind {
    let known = this.drawers.find((other) => other.name === name)
    if (!known) this.drawers.push((known = { name, drawer: create(this) }))
    return known.drawer as Kind
  }

  /** Passes on code that few games need. Until then the game's assets count as loading. */
  whenFetched<Name extends ModuleName>(name: Name, use: (code: CodeOf<Name>) => void): void {
    const { world } = this
    world.codeFetches++
    void fetchCode(name)
      .then((code) => this.#frames.views.includes(this) && use(code))
      .catch((thrown: unknown) => world.faults.announce(loadError('code', name, thrown)))
      .then(() => {
        world.codeFetches--
        world.changeCount++
        world.wake()
      })
  }

  dispose(): void {
    const { views } = this.#frames
    if (!views.includes(this)) return
    views.splice(views.indexOf(this), 1)
    for (const { drawer } of this.drawers) drawer.dispose()
    this.lens?.dispose()
    this.poses.dispose()
    this.root.removeFromParent()
  }

  #catchUp(): void {
    this.#addNewDrawers()
    this.poses.update()
    this.lens?.update()
  }

  #runFrameCallbacks(): void {
    const { world, poses } = this
    const frame = this.#frame
    frame.alpha = world.loop.alpha
    frame.camera = this.host.camera
    beginFrame(world.inputHub)
    try {
      for (let i = 0; i < this.drawers.length; i++) this.drawers[i].drawer.control?.(frame)
      if (this.#frames.runCallbacks) {
        poses.update()
        this.lens?.update()
        this.#frames.runCallbacks(frame)
      }
    } finally {
      endFrame(world.inputHub)
    }
    this.#catchUp()
    setViewYaw(world.inputHub, yawOf(this.host.camera))
    this.onLap?.('playset/frame-callbacks')
  }

  #addNewDrawers(): void {
    const { definitions } = this.world.registry
    while (this.#definitionsSeen < definitions.length) {
      const { name, createDrawer }: { name: string } & HasDrawer = definitions[this.#definitionsSeen++]
      if (createDrawer) this.addDrawer(name, createDrawer)
    }
  }
}

/** A camera's turn about +Y in radians, where 0 looks down -Z. Taken from its right, which holds when looking down. */
function yawOf(camera: Camera): number {
  camera.updateWorldMatrix(true, false)
  return Math.atan2(-camera.matrixWorld.elements[2], camera.matrixWorld.elements[0]) + 0
}
