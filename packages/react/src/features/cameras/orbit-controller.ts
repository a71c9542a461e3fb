import type { Component, Entity, WorldObserver } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { Drawer, View } from '../../engine.js'
import { cameraDrawerOf } from './camera-drawer.js'
import { Pinch } from './pinch.js'
import { RigList } from './rig-list.js'
import type { SteeredRig } from './steered-rig.js'

/** Moves the camera that draws, if it has `component`, which is one that orbits. */
export class OrbitCameraController implements Drawer, WorldObserver {
  isBusy = false
  /** The rig of the camera that draws, as of the last `control`. */
  protected rig: SteeredRig | undefined
  readonly #rigs: RigList<SteeredRig>
  readonly #pinch: Pinch
  readonly #stopObserving: () => void

  constructor(
    protected readonly view: View,
    component: Component,
    Kind: new (view: View, entity: Entity, wasOnScreen: boolean) => SteeredRig,
  ) {
    this.#rigs = new RigList(view, component, (entity, wasOnScreen) => new Kind(view, entity, wasOnScreen))
    this.#pinch = new Pinch(view.renderer.domElement, () => view.world.wake())
    this.#stopObserving = view.world.observe(this, { name: component.name })
  }

  restored(): void {
    for (const rig of this.#rigs.all) rig.noteRestore()
  }

  control(frame: Frame): void {
    this.#rigs.update()
    const rig = this.#rigs.of(cameraDrawerOf(this.view).entity)
    this.rig = rig
    this.#pinch.setEnabled(rig !== undefined)
    // The target may be a camera that has just moved.
    this.view.poses.update()
    rig?.orbit(frame, this.#pinch)
    this.#pinch.reset()
    this.isBusy = rig?.isBusy ?? false
  }

  draw(): void {
    this.#rigs.noteActiveCamera()
  }

  dispose(): void {
    this.#stopObserving()
    this.#pinch.setEnabled(false)
  }
}
