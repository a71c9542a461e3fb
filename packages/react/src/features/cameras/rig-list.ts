import type { Component, Entity, Query } from '#core'
import type { View } from '../../engine.js'
import { cameraDrawerOf } from './camera-drawer.js'
import type { Rig } from './rig.js'

/** One rig for each entity that has a controller's component. */
export class RigList<Kind extends Rig> {
  readonly all: Kind[] = []
  readonly #cameras: Query
  /** The cameras that drew the last frame, in the order of the views. */
  readonly #lastActive: Entity[]

  constructor(
    private readonly view: View,
    private readonly component: Component,
    private readonly create: (entity: Entity, wasOnScreen: boolean) => Kind,
  ) {
    this.#cameras = view.world.query(component)
    // Started now, so that it has chosen the cameras that draw before the first `control`.
    cameraDrawerOf(view)
    this.#lastActive = view.views.map(({ cameraEntity }) => cameraEntity)
  }

  of(entity: Entity): Kind | undefined {
    for (let i = 0; i < this.all.length; i++) if (this.all[i].entity === entity) return this.all[i]
    return undefined
  }

  /** Drops the rigs of entities that have lost the component, and makes rigs for those that have gained it. */
  update(): void {
    const { all } = this
    for (let i = all.length - 1; i >= 0; i--) if (!this.view.world.has(all[i].entity, this.component)) all.splice(i, 1)
    const { entities } = this.#cameras
    for (let i = 0; all.length < entities.length; i++) {
      if (!this.of(entities[i])) all.push(this.create(entities[i], this.#lastActive.includes(entities[i])))
    }
  }

  /** Call it in each frame's `draw`. */
  noteActiveCameras(): void {
    const { views, world } = this.view
    for (let i = 0; i < views.length; i++) {
      const entity = views[i].cameraEntity
      // A camera that a frame callback has just spawned has no rig yet. It should start at its goal, not ease from here.
      if (!world.has(entity, this.component) || this.of(entity)) this.#lastActive[i] = entity
    }
    this.#lastActive.length = views.length
  }
}
