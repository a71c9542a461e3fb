import { messageOf, type Field, type FieldHint, type World } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import { editorFor, type FieldEditor } from './field-editors.js'
import { fieldLabel } from './field-label.js'
import { GameLevaStore, OWN_PATH, type LevaStore } from './leva-store.js'
import { TypingTracker } from './typing-tracker.js'
import type { DebugSchema } from './use-debug-controls.js'

/** A value that lives in the game and is shown in the inspector. */
export interface LiveField {
  readonly name: string
  readonly field: Field
  readonly hint?: FieldHint | undefined
  /** How many decimals of a number are shown. By default that depends on its size and its step. */
  readonly decimals?: number
  /** Returns the current value, or `undefined` if its entity or component is gone. */
  readonly read: () => unknown
  /** Writes an edit, or throws to refuse it. A field without this is read-only. */
  readonly write?: ((value: unknown) => void) | undefined
}

interface BoundField extends LiveField {
  readonly editor: FieldEditor
}

type Inputs = Record<string, { value?: unknown }>

/**
 * Shows live values in a game's Leva store. Data flows one way: an edit goes to the game and never into the store,
 * and the store only mirrors the game, so a refresh cannot write anything.
 */
export class FieldBinding {
  /** The game's store as one `<LevaPanel>` sees it: only these fields, with their edits diverted. */
  readonly panelStore: LevaStore
  readonly #store: LevaStore
  readonly #fields = new Map<string, BoundField>()
  readonly #typing = new TypingTracker()
  /** The last value of each field and how it was shown, so that an unchanged object is not turned into JSON again. */
  readonly #lastRead = new Map<string, { value: unknown; shown: unknown }>()

  /** `namespace` is unique on the page, since Leva makes paths into DOM ids. `report` gets why an edit was refused. */
  constructor(
    world: World,
    namespace: string,
    fields: readonly LiveField[],
    private readonly report: (refusal: string | undefined) => void,
  ) {
    this.#store = world.service(GameLevaStore)
    for (const live of fields) {
      // Leva would read a dot in a path as a folder.
      const path = `${OWN_PATH}${namespace}/${live.name}`.replaceAll('.', '%2E')
      const editor = editorFor(world, live.field, live.read() ?? live.field.initial, live.hint)
      this.#fields.set(path, { ...live, editor })
    }
    const paths = [...this.#fields.keys()]
    this.panelStore = {
      ...this.#store,
      getVisiblePaths: () => paths,
      setValueAtPath: (path, edit) => this.#edit(path, edit),
    }
  }

  /** Adds the fields to the store. `element` is where their panel goes. Gives a function that removes them. */
  attach(element: HTMLElement): () => void {
    const schema = Array.from(this.#fields, ([path, { name, editor, hint, decimals, write }]) => [
      path,
      {
        ...editor.input,
        ...(decimals !== undefined && { pad: decimals }),
        label: fieldLabel(name, hint),
        disabled: !write,
      },
    ])
    const [inputs] = this.#store.getDataFromSchema(Object.fromEntries(schema) as DebugSchema)
    this.#store.addData(inputs, false)
    this.refresh()
    const stopTyping = this.#typing.attach(element)
    return () => {
      stopTyping()
      // Leva's own disposal would keep every entity that was ever selected.
      this.#change((all) => this.#fields.forEach((_, path) => delete all[path]))
    }
  }

  refresh(): void {
    const activeId = this.#typing.activeInput?.id
    this.#change((inputs) => {
      for (const [path, { editor }] of this.#fields) {
        const input = inputs[path]
        if (!input) continue
        const shown = this.#show(path) ?? input.value
        // Leva gives the first axis the path as its id.
        const activeAxis = editor.axes?.find((axis, i) => activeId === (i === 0 ? path : `${path}.${axis}`))
        if (activeAxis) input.value = { ...(shown as AnyValues), [activeAxis]: (input.value as AnyValues)[activeAxis] }
        else if (activeId !== path) input.value = shown
      }
    })
  }

  #show(path: string): unknown {
    const { read, editor } = this.#fields.get(path)!
    const value = read()
    if (value === undefined) return undefined
    const last = this.#lastRead.get(path)
    if (last && Object.is(last.value, value)) return last.shown
    const shown = editor.show(value)
    this.#lastRead.set(path, { value, shown })
    return shown
  }

  #edit(path: string, edit: unknown): void {
    const { name, editor, read, write } = this.#fields.get(path)!
    this.#typing.discardTyping()
    try {
      write?.(editor.parse(edit, read()))
      this.report(undefined)
    } catch (thrown) {
      this.report(`${name}: ${messageOf(thrown)}`)
    }
    const before: unknown = this.#store.get(path)
    const shown = this.#show(path) ?? before
    this.#change((inputs) => {
      if (inputs[path]) inputs[path].value = shown
    })
    this.refresh()
    // Leva replaces the typed text only when the value changes, or on an error of this shape, which it catches.
    if (Object.is(shown, before)) throw Object.assign(new Error(name), { type: 'LEVA_ERROR', previousValue: shown })
  }

  /**
   * Changes the store's data in place, as Leva itself does. This skips Leva's checks, which would refuse to show a NaN.
   */
  #change(change: (inputs: Inputs) => unknown): void {
    const data = this.#store.getData()
    change(data as Inputs)
    this.#store.useStore.setState({ data })
  }
}
