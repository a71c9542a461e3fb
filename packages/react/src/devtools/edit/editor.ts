import { messageOf, type Entity, type Vec3Like } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { Selection } from '../selection.js'
import { duplicate, freeName } from './duplicate.js'
import { additionStep, deleteEntity } from './edits.js'
import { History, type Step } from './history.js'

/** What the gizmo does. */
export type Tool = 'translate' | 'rotate' | 'scale'

/** What the user has chosen in the toolbar. */
export interface EditorSettings {
  /** Whether the Edit switch is on. While it is off, the pointer and the keys in the view go to the game. */
  readonly isOn: boolean
  readonly tool: Tool
  /** Whether the gizmo's axes are the entity's own, and not the world's. */
  readonly usesOwnAxes: boolean
}

/** The state of editing in one inspector, and the commands that its buttons and keys share. */
export class Editor {
  readonly history = new History()
  settings: EditorSettings
  /** Why the last command was refused, or what it left out. */
  notice: string | undefined
  /** Why there is no gizmo. */
  gizmoNotice: string | undefined
  readonly #listeners = new Set<() => void>()

  constructor(
    readonly world: WorldInternals,
    readonly selection: Selection,
    isOn: boolean,
  ) {
    this.settings = { isOn, tool: 'translate', usesOwnAxes: false }
  }

  /** Calls a listener after each edit and each change of settings. Returns a function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  notify(): void {
    for (const listener of this.#listeners) listener()
  }

  choose(settings: Partial<EditorSettings>): void {
    this.settings = { ...this.settings, ...settings }
    this.notice = undefined
    this.notify()
  }

  /** Adds an edit that has been made, if there was one, to the history. */
  record(step: Step | undefined): void {
    if (step) this.history.record(step)
    this.notice = undefined
    this.notify()
  }

  /** Makes an edit, or shows why it was refused. */
  attempt(edit: () => Step | undefined): void {
    this.#run(() => this.record(edit()))
  }

  undo(): void {
    this.#run(() => this.#noteDropped(this.history.undo()))
  }

  redo(): void {
    this.#run(() => this.#noteDropped(this.history.redo()))
  }

  /** Selects an entity that was just made, and adds its creation to the history. */
  recordAdded(entity: Entity, verb: string): void {
    this.#select(entity)
    this.record(additionStep(this.world, entity, verb, this.#select))
  }

  addEntity(position: Vec3Like): void {
    const { world } = this
    this.#run(() => {
      const entity = world.spawn()
      world.setName(entity, freeName(world, 'entity'))
      world.teleport(entity, position)
      this.recordAdded(entity, 'add')
    })
  }

  duplicateSelected(): void {
    const { entity } = this.selection
    if (entity) this.#run(() => this.recordAdded(duplicate(this.world, entity), 'duplicate'))
  }

  deleteSelected(): void {
    const { entity } = this.selection
    if (!entity) return
    this.selection.select(undefined)
    this.attempt(() => deleteEntity(this.world, entity, this.#select))
  }

  readonly #select = (entity: Entity): void => this.selection.select(entity)

  #noteDropped(steps: readonly Step[]): void {
    if (steps.length === 0) return
    const which = steps.length === 1 ? `"${steps[0].label}"` : `${steps.length} steps`
    this.notice = `Skipped ${which}: the game has removed what was edited.`
  }

  #run(command: () => void): void {
    this.notice = undefined
    try {
      command()
    } catch (thrown) {
      this.notice = messageOf(thrown)
    }
    this.notify()
  }
}
