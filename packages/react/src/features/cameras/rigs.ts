import type { Component, Entity, Query } from '#core'
import type { View } from '../../engine.js'
import { lensOf } from './lens.js'
import type { Rig } from './rig.js'

/** Keeps a rig for each entity that has a controller's component, for as long as it has. */
export class Rigs<Kind extends Rig> {
  readonly all: Kind[] = []
  readonly #cameras: Query
  /** The camera of the last frame. */
  #onScreen: Entity

  constructor(
    private readonly view: View,
    private readonly component: Component,
    private readonly create: (entity: Entity, isSeen: boolean) => Kind,
  ) {
    this.#cameras = view.world.query(component)
    this.#onScreen = lensOf(view).entity
  }

  of(entity: Entity): Kind | undefined {
    for (let i = 0; i < this.all.length; i++) if (this.all[i].entity === entity) return this.all[i]
    return undefined
  }

  update(): void {
    const { all } = this
    for (let i = all.length - 1; i >= 0; i--) if (!this.view.world.has(all[i].entity, this.component)) all.splice(i, 1)
    const { entities } = this.#cameras
    for (let i = 0; all.length < entities.length; i++) {
      if (!this.of(entities[i])) all.push(this.create(entities[i], entities[i] === this.#onScreen))
    }
  }

  noteDrawn(): void {
    const { entity } = lensOf(this.view)
    // One that a frame callback has only just made is still new to its controller.
    if (!this.view.world.has(entity, this.component) || this.of(entity)) this.#onScreen = entity
  }
}
