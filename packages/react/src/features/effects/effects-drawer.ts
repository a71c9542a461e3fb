import { reportOnce, type CameraKey } from '#core/features/effects/effect-options.js'
import { Fades, NO_CAMERA, opacityAt } from '#core/features/effects/fades.js'
import { Pulses, strengthOf, type Pulse } from '#core/features/effects/pulses.js'
import { DEFAULT_LAYER, EffectSettings, type Entity } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { Drawer, View } from '../../engine.js'
import { Cover, COVER_ORDER } from './cover.js'
import { LabelCover } from './label-cover.js'
import { MotionPreference } from './motion-preference.js'
import { PictureShift } from './picture-shift.js'

/** The most that a flash covers with reduced motion. */
const FAINT_FLASH = 0.15

/** A pulse that no frame has shown this many seconds after its end is dropped, as in a world that was not drawn. */
const MAX_LATENESS = 1

/** Which effects are meant: those of this view's camera alone, those of all cameras, or both. */
type Reach = 'own' | 'all' | 'both'

/** Shows the shakes, flashes and fades of one view. The main view also shows the covers of the whole picture. */
export class EffectsDrawer implements Drawer {
  /** Ahead of the camera's drawer, which has to find its projection as it left it, and of labels, which shake along. */
  readonly order = -3
  readonly #shift = new PictureShift()
  readonly #labels: LabelCover
  /** For the labels in this view's viewport, which go with a fade of its camera alone. */
  #ownLabels: { readonly camera: Entity; readonly cover: LabelCover } | undefined
  readonly #motion: MotionPreference
  /** Each is made when it first shows. */
  readonly #covers = {
    flash: {} as Partial<Record<Reach, Cover>>,
    fade: {} as Partial<Record<Reach, Cover>>,
  }

  constructor(private readonly view: View) {
    this.#labels = new LabelCover(view, '--playset-fade')
    this.#motion = new MotionPreference(view.world)
  }

  get isBusy(): boolean {
    const { world } = this.view
    const { shakes, flashes } = world.service(Pulses)
    const canShake = !world.paused && !this.#motion.isReduced
    return flashes.length > 0 || this.#shift.isApplied || shakes.some(({ duration }) => canShake || duration < Infinity)
  }

  /** It runs in one view of a world, so pulses age once in each frame. */
  control({ dt }: Frame): void {
    const pulses = this.view.world.service(Pulses)
    pulses.clock = pulses.shakes.length > 0 ? pulses.clock + dt : 0
    this.#age(pulses.shakes, dt)
    this.#age(pulses.flashes, dt)
  }

  followPoses(): void {
    this.#shift.undo()
  }

  draw(): void {
    this.#shake()
    this.#flash('own')
    this.#coverOwnLabels(this.#fade('own'))
    if (this.view !== this.view.main) return
    this.#flash('all')
    this.#labels.set(this.#fade('all'))
  }

  dispose(): void {
    this.#shift.undo()
    this.#labels.set(0)
    this.#ownLabels?.cover.set(0)
    for (const covers of Object.values(this.#covers)) for (const cover of Object.values(covers)) cover.dispose()
  }

  #coverOwnLabels(amount: number): void {
    const camera = this.view.cameraEntity
    if (this.#ownLabels?.camera !== camera) {
      this.#ownLabels?.cover.set(0)
      this.#ownLabels = { camera, cover: new LabelCover(this.view, `--playset-fade-${camera}`) }
    }
    this.#ownLabels.cover.set(amount)
  }

  #age(pulses: Pulse[], seconds: number): void {
    const { world } = this.view
    let kept = 0
    for (const pulse of pulses) {
      const isNew = pulse.age === undefined
      if (isNew) this.#checkCamera(pulse.camera)
      const isLate = isNew && (world.tick - pulse.tick) / world.tickRate > pulse.duration + MAX_LATENESS
      pulse.age = isNew ? 0 : pulse.age! + seconds
      if (pulse.age < pulse.duration && !isLate) pulses[kept++] = pulse
    }
    pulses.length = kept
  }

  #checkCamera(camera: CameraKey): void {
    const { world } = this.view
    if (typeof camera !== 'string' || camera === NO_CAMERA || world.find(camera) !== undefined) return
    const message = `A camera effect is for "${camera}", and no entity has that name. Name the camera's entity, or leave camera out.`
    reportOnce(world, `camera ${camera}`, message)
  }

  #reaches(camera: CameraKey, reach: Reach): boolean {
    if (camera === 0) return reach !== 'own'
    return reach !== 'all' && this.view.world.resolve(camera) === this.view.cameraEntity
  }

  #strongest<Kind extends Pulse>(pulses: readonly Kind[], reach: Reach): Kind | undefined {
    const { paused } = this.view.world
    let strongest: Kind | undefined
    for (const pulse of pulses) {
      // One with no end would go on behind a pause menu for ever.
      if (!this.#reaches(pulse.camera, reach) || (paused && pulse.duration === Infinity)) continue
      if (!strongest || strengthOf(pulse) >= strengthOf(strongest)) strongest = pulse
    }
    return strongest
  }

  #shake(): void {
    const { world, size, pixelRatio: ratio, camera } = this.view
    const { shakes, clock } = world.service(Pulses)
    const { isBase, layers, size: part } = this.view.settings
    // A HUD holds still, as the DOM's does, unless a shake names its camera.
    const isHud = !isBase && !part && !layers.includes(DEFAULT_LAYER)
    const shake = this.#strongest(shakes, isHud ? 'own' : 'both')
    if (!shake || this.#motion.isReduced) return
    const width = Math.max(1, Math.floor(size.width * ratio))
    const height = Math.max(1, Math.floor(size.height * ratio))
    const reach = strengthOf(shake) * world.resource(EffectSettings).shake * height
    if (!(reach > 0 && reach < Infinity)) return
    const phase = clock * shake.frequency * 2 * Math.PI
    // Whole device pixels keep pixel art on its grid.
    const x = Math.round(reach * wobble(phase + 1))
    const y = Math.round(reach * wobble(phase * 0.83 + 4))
    this.#shift.apply(camera, (2 * x) / width, (2 * y) / height)
  }

  #flash(reach: Reach): void {
    const flash = this.#strongest(this.view.world.service(Pulses).flashes, reach)
    const scale = flash && this.#motion.isReduced ? FAINT_FLASH : 1
    this.#show('flash', reach, flash?.color, flash ? strengthOf(flash) * scale : 0)
  }

  /** Gives how much it covers. */
  #fade(reach: Reach): number {
    const { world } = this.view
    let color: string | undefined
    let opacity = 0
    for (const fade of world.service(Fades).fades) {
      if (reach === 'all' && world.tick < fade.end) this.#checkCamera(fade.camera)
      if (!this.#reaches(fade.camera, reach)) continue
      color = fade.color
      // What the game does in a fade's last tick must be wholly hidden, though the picture is part of a tick behind.
      opacity = opacityAt(fade, world.tick >= fade.end ? fade.end : world.tick - 1 + world.alpha)
    }
    this.#show('fade', reach, color, opacity)
    return opacity
  }

  #show(kind: 'flash' | 'fade', reach: Reach, color: string | undefined, amount: number): void {
    const { view } = this
    const covers = this.#covers[kind]
    if (color === undefined) return covers[reach]?.hide()
    covers[reach] ??= new Cover(reach === 'all' ? view.overlay : view.root, COVER_ORDER[kind])
    covers[reach].show(view.colors.parse(color), amount)
  }
}

/** From -1 to 1. Its two waves never fall into step, so it shows no pattern. */
function wobble(phase: number): number {
  return 0.65 * Math.sin(phase) + 0.35 * Math.sin(phase * Math.SQRT2)
}
