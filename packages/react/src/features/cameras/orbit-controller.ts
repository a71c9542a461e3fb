import type { Component, Entity, WorldObserver } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { Drawer, View } from '../../engine.js'
import { Pinch } from './pinch.js'
import { RigList } from './rig-list.js'
import type { SteeredRig } from './steered-rig.js'
import { PointerOwner } from './pointer-owner.js'

/** Moves each camera that draws and has `component`, which is one that orbits. */
export class OrbitCameraController implements Drawer, WorldObserver {
  isBusy = false
  protected readonly rigs: RigList<SteeredRig>
  readonly #pointerOwner: PointerOwner
  readonly #pinch: Pinch
  readonly #stopObserving: () => void

  constructor(
    protected readonly view: View,
    component: Component,
    Kind: new (view: View, entity: Entity, wasOnScreen: boolean) => SteeredRig,
  ) {
    this.rigs = new RigList(view, component, (entity, wasOnScreen) => new Kind(view, entity, wasOnScreen))
    this.#pointerOwner = new PointerOwner(view, ['MouseLeft'])
    this.#pinch = new Pinch(view.renderer.domElement, () => view.world.wake())
    this.#stopObserving = view.world.observe(this, { name: component.name })
  }

  restored(): void {
    for (const rig of this.rigs.all) rig.noteRestore()
  }

  control(frame: Frame): void {
    const { views, poses } = this.view
    this.rigs.update()
    const isInUse = views.some(this.#hasRig)
    const owner = isInUse ? this.#pointerOwner.find(frame.input, this.#hasRig) : undefined
    this.#pinch.setEnabled(isInUse)
    this.isBusy = false
    for (let i = 0; i < views.length; i++) {
      const rig = this.rigs.of(views[i].cameraEntity)
      if (!rig) continue
      // The target may be a camera that has just moved.
      poses.update()
      rig.orbit(frame, this.#pinch, views[i] === owner)
      this.isBusy ||= rig.isBusy
    }
    this.#pinch.reset()
  }

  readonly #hasRig = ({ cameraEntity }: View): boolean => this.rigs.of(cameraEntity) !== undefined

  draw(): void {
    this.rigs.noteActiveCameras()
  }

  dispose(): void {
    this.#stopObserving()
    this.#pinch.setEnabled(false)
  }
}
