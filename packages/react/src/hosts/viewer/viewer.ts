// What makes an embed a viewer of things: an automatic camera that frames the content and that the page and the user can
// move, and hotspots. It knows no React, so that `<Embed>` and `<playset-view>` share it. `Content` measures what is drawn,
// `Orbit` holds the camera's place, and `Viewer` joins them to the options, the input and the host's frames.

import { Box3, Sphere, Vector3, type PerspectiveCamera } from 'three'
import { Animator, Extents, Playback, type PlaysetError } from '#core'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { createListen } from '../input/listen.js'
import { FIELD_OF_VIEW, ORBIT, parseTerms, resolve, SPEED, TARGET, type Term } from './camera-syntax.js'
import { Content, roughBounds } from './content.js'
import { Hotspots } from './hotspots.js'
import { showInteractionPrompt } from './interaction-prompt.js'
import { listenToOrbitInput, type OrbitMoves } from './orbit-input.js'
import { Orbit, type OrbitTerms } from './orbit.js'
import { findViewpoint, surfaceAt } from './sight.js'
import type {
  CameraChange,
  CameraOrbit,
  HotspotPlace,
  SurfacePoint,
  ViewerMethods,
  ViewerOptions,
  ViewerVector,
} from './viewer-api.js'

/** Seconds that the camera lags behind the user's input, and behind a change that the page makes. */
const INPUT_LAG = 0.06
const PAGE_LAG = 0.15
/** The most time that the camera moves on by in one frame, in seconds. */
const LONGEST_STEP = 0.1
/** The same for the first frame of a movement, whose time since the last frame was spent asleep. */
const LONGEST_FIRST_STEP = 1 / 60
/** Radians per second, for `autoRotate: true` and for a `rotationPerSecond` of 100%. */
const DEFAULT_SPIN = 0.5
const FULL_SPIN = Math.PI / 32
const PROMPT_DELAY = 3000
/** With more animated entities than this the content is a crowd, which a change of one clip does not frame again. */
const MAX_ANIMATORS = 8

/** The options that are text, each with its form and the parts of the camera that it moves. */
const TEXT_OPTIONS = [
  ['cameraOrbit', ORBIT, ['theta', 'phi', 'radius']],
  ['cameraTarget', TARGET, ['target']],
  ['fieldOfView', FIELD_OF_VIEW, ['fov']],
  ['minCameraOrbit', ORBIT, []],
  ['maxCameraOrbit', ORBIT, []],
  ['minFieldOfView', FIELD_OF_VIEW, []],
  ['maxFieldOfView', FIELD_OF_VIEW, []],
  ['rotationPerSecond', SPEED, []],
] as const

export interface ViewerEvents {
  readonly onCameraChange: (change: CameraChange) => void
  readonly onError: (error: PlaysetError) => void
}

/** What a viewer needs of the embed that it is part of. */
export interface ViewerHost {
  /** The positioned element that takes the focus. */
  readonly box: HTMLElement
  readonly canvas: HTMLCanvasElement
  /** The automatic camera. */
  readonly camera: PerspectiveCamera
  /** Asks for a frame. */
  readonly redraw: () => void
}

/** The camera and the hotspots of one embed. */
export class Viewer implements ViewerMethods {
  /** Whether the user has activated the embed. */
  isActive = false
  /** Whether the user prefers reduced motion. The camera then cuts, and turns by itself only while the embed is active. */
  isMotionReduced = false
  readonly hotspots = new Hotspots({
    report: (error) => this.events.onError(error),
    reveal: (position, normal, isInPicture) => this.#reveal(position, normal, isInPicture),
    onBlur: () => {
      if (this.#options.autoRotate) this.#host?.redraw()
    },
  })
  readonly #orbit = new Orbit()
  readonly #terms: OrbitTerms & { rotationPerSecond?: Term[] | undefined } = this.#orbit.terms
  #options: ViewerOptions = {}
  #host: ViewerHost | undefined
  /** The view that was last framed. */
  #view: ViewInternals | undefined
  /** The rough bounds of what was last framed, which tell cheaply that it is still the same. */
  #framed = new Box3()
  /** Its exact bounds, without the floor. */
  #box = new Box3()
  #isInUse = true
  #isMoving = false
  #mustJump = true
  #source: CameraChange['source'] = 'none'
  /** Flips when `autoRotate` meets a limit. */
  #spinSign = 1
  #hasNewClip = false
  #isDragging = (): boolean => false
  #stopWatchingClips: (() => void) | undefined
  /** Stays set once the hint has been shown or has become needless. */
  #hidePrompt: (() => void) | undefined

  constructor(private readonly events: ViewerEvents) {}

  /** Acts on the options that differ from the last ones, and on those that are `rewritten` with the same value. */
  setOptions(options: ViewerOptions, rewritten: readonly string[] = []): void {
    const before = this.#options
    const { onError } = this.events
    this.#options = options
    for (const [name, form, parts] of TEXT_OPTIONS) {
      const text = options[name]
      if (text === before[name] && !rewritten.includes(name)) continue
      const attribute = name.replace(/[A-Z]/g, '-$&').toLowerCase()
      this.#terms[name] = text || (text as unknown) === 0 ? parseTerms(attribute, text, form, onError) : undefined
      this.#orbit.apply(parts)
      this.#moved('none')
    }
    if (!this.#wantsPrompt) this.#hidePrompt?.()
    if (options.autoRotate !== before.autoRotate) this.#host?.redraw()
  }

  /** Listens until the function that it gives is called. */
  attach(host: ViewerHost): () => void {
    const undo: (() => void)[] = []
    const listen = createListen(undo)
    this.#host = host
    this.#mustJump = true
    this.#isDragging = listenToOrbitInput(listen, host.box, host.canvas, () => this.#moves())
    for (const type of ['pointerdown', 'keydown'] as const) listen(host.box, type, () => this.#dropPrompt())
    return () => {
      for (const step of undo) step()
      this.#hidePrompt?.()
      this.forgetContent()
      this.#host = undefined
    }
  }

  /** Moves the camera. That comes first, because the view's labels, sprites and shadows depend on it. */
  beforeViewUpdate(seconds: number, isInUse: boolean): void {
    if (!this.#host) return
    const { camera, redraw } = this.#host
    const orbit = this.#orbit
    const step = Math.min(seconds, this.#isMoving ? LONGEST_STEP : LONGEST_FIRST_STEP)
    const isByUser = this.#source === 'user-interaction'
    const cuts = this.#mustJump || (this.isMotionReduced && !this.#isDragging())
    const hasMoved = orbit.approach(cuts ? 0 : Math.exp(-step / (isByUser ? INPUT_LAG : PAGE_LAG)))
    const spin = this.#spin * step
    if (spin !== 0 && !this.#isDragging() && !orbit.spin(spin * this.#spinSign)) this.#spinSign *= -1
    const hasChanged = isInUse && (hasMoved || spin !== 0 || this.#mustJump)
    this.#isInUse = isInUse
    this.#isMoving = isInUse && ((hasMoved && !cuts) || this.#spin !== 0)
    this.#mustJump = false
    orbit.project(camera)
    if (hasChanged) orbit.place(camera)
    if (this.#isMoving) redraw()
    if (hasChanged && this.#view) this.events.onCameraChange({ source: hasMoved || !spin ? this.#source : 'automatic' })
  }

  /** Measures what the view last drew, and fits the camera to it. Gives whether there is anything. */
  frame(view: ViewInternals, isOtherModel: boolean = false): boolean {
    const { world, subject } = view
    const isKnown = view === this.#view && subject !== undefined
    const bounds = roughBounds(view)
    const isSame = isKnown && !isOtherModel && !this.#hasNewClip && bounds.equals(this.#framed)
    this.#framed = bounds
    this.#view = view
    this.#hasNewClip = false
    this.#stopWatchingClips?.()
    this.#stopWatchingClips = world.tryService(Playback)?.onClipChange(() => {
      this.#hasNewClip ||= world.store(Animator).count <= MAX_ANIMATORS
    })
    if (bounds.isEmpty()) {
      this.#box = bounds
      return false
    }
    if (isSame) return true

    const content = new Content(view)
    const center = content.box.getCenter(new Vector3())
    const sphere = new Sphere(center, content.radiusFrom(center) || 1)
    // What is over twice or under half the size is another thing, to which a glide would be a long flight.
    const isNew = !isKnown || Math.abs(Math.log2(sphere.radius / subject.sphere.radius)) > 1
    view.subject = { sphere }
    this.#box = content.box
    this.#orbit.frame(content, isNew, world.service(Extents).size > 0)
    this.#moved('none')
    if (isNew) this.jumpCameraToGoal()
    return true
  }

  /** Call it in each frame, once the view knows what it will draw. */
  afterViewUpdate(view: ViewInternals): void {
    if (view !== this.#view || !this.#host) return
    if (this.#hasNewClip) this.frame(view)
    view.camera.updateMatrixWorld()
    this.hotspots.update(this.#framed.isEmpty() ? undefined : view)
    if (this.#hidePrompt || !view.subject || !this.#isInUse || !this.#wantsPrompt) return
    const delay = this.#options.interactionPromptThreshold ?? PROMPT_DELAY
    this.#hidePrompt = showInteractionPrompt(this.#host.box, delay, () => this.isMotionReduced)
  }

  /** Makes the next `frame` start afresh, as for another model. */
  forgetContent(): void {
    this.#stopWatchingClips?.()
    this.#view = undefined
    this.hotspots.update(undefined)
  }

  getCameraOrbit(): CameraOrbit {
    const { theta, phi, radius } = this.#orbit.pose
    return { theta, phi, radius, toString: () => `${rounded(theta)}rad ${rounded(phi)}rad ${rounded(radius)}m` }
  }

  getCameraTarget(): ViewerVector {
    return withText(this.#orbit.target)
  }

  getFieldOfView(): number {
    return rounded(this.#orbit.fieldOfView(this.#host?.camera.aspect ?? Infinity))
  }

  jumpCameraToGoal(): void {
    this.#orbit.approach(0)
    this.#mustJump = true
    if (!this.#host) return
    this.#orbit.project(this.#host.camera)
    this.#orbit.place(this.#host.camera)
    this.#host.redraw()
  }

  resetCamera(): void {
    this.#orbit.reset()
    this.#moved('none')
  }

  positionAndNormalFromPoint(clientX: number, clientY: number): SurfacePoint | null {
    if (!this.#host || !this.#view) return null
    const { left, top, width, height } = this.#host.canvas.getBoundingClientRect()
    const x = ((clientX - left) / width) * 2 - 1
    const y = 1 - ((clientY - top) / height) * 2
    const surface = Math.max(Math.abs(x), Math.abs(y)) <= 1 && surfaceAt(this.#view, x, y)
    return surface ? { position: withText(surface.position), normal: withText(surface.normal) } : null
  }

  getDimensions(): ViewerVector {
    return withText(this.#box.getSize(new Vector3()))
  }

  getBoundingBoxCenter(): ViewerVector {
    return withText(this.#box.getCenter(new Vector3()))
  }

  updateHotspot({ name, position, normal }: Parameters<ViewerMethods['updateHotspot']>[0]): void {
    this.hotspots.move(name, position, normal)
  }

  queryHotspot(name: string): HotspotPlace | null {
    const found = this.hotspots.locate(name)
    if (!found) return null
    const { position, normal, onCanvas, facingCamera } = found
    return {
      position: withText(position),
      normal: normal && withText(normal),
      canvasPosition: withText(onCanvas),
      facingCamera,
    }
  }

  /** In radians per second. It rests while a hotspot has the keyboard's focus, which it would carry out of sight. */
  get #spin(): number {
    const { autoRotate } = this.#options
    const given = this.#terms.rotationPerSecond
    if (!autoRotate || (this.isMotionReduced && !this.isActive) || this.hotspots.hasFocus) return 0
    return given ? resolve(given[0], FULL_SPIN) : autoRotate === true ? DEFAULT_SPIN : autoRotate
  }

  get #wantsPrompt(): boolean {
    return this.#options.interactionPrompt !== 'none' && this.#options.cameraControls !== false
  }

  #dropPrompt(): void {
    this.#hidePrompt?.()
    this.#hidePrompt = () => {}
  }

  #moved(source: CameraChange['source']): void {
    this.#source = source
    this.#host?.redraw()
  }

  #moves(): OrbitMoves | undefined {
    const { cameraControls, disableZoom, disablePan, touchAction } = this.#options
    if (!this.#isInUse || cameraControls === false) return undefined
    const orbit = this.#orbit
    const byUser =
      (move: (a: number, b: number) => void) =>
      (a = 0, b = 0): void => {
        move(a, b)
        this.#moved('user-interaction')
      }
    return {
      isActive: this.isActive,
      touchAction,
      turn: byUser((theta, phi) => orbit.turn(theta, phi)),
      zoom: disableZoom ? undefined : byUser((factor) => orbit.zoom(factor)),
      pan: disablePan ? undefined : byUser((right, up) => orbit.pan(right, up, this.#host!.camera)),
      reset: byUser(() => orbit.reset()),
    }
  }

  #reveal(position: Vector3, normal: Vector3 | undefined, isInPicture: boolean): void {
    const view = this.#view
    if (!view?.subject) return
    const viewpoint = findViewpoint(view, position, normal)
    view.subject = { sphere: view.subject.sphere, viewpoint }
    this.#dropPrompt()
    this.#orbit.lookFrom(viewpoint, position, isInPicture)
    this.#moved('none')
  }
}

/** To six figures, with no exponent for what is all but zero. */
const rounded = (value: number): number => Number(Number(value.toFixed(6)).toPrecision(6))

function withText({ x, y, z }: Vector3): ViewerVector {
  return { x, y, z, toString: () => `${rounded(x)}m ${rounded(y)}m ${rounded(z)}m` }
}
