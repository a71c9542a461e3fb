import { defineService, messageOf, PlaysetError, type Resource, type RestoreReport } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { checkSave } from '#core/services/saves/check-state.js'
import { MAX_FILE_BYTES } from '#core/services/saves/container.js'
import { Frames } from '../../render/view/frames.js'
import { browserStorage, memoryStorage, type SaveSlot, type SlotStorage } from './slot-storage.js'

/**
 * A game's saves. Each action gives whether it worked, and never rejects: `error` says why not. A system may call them
 * too, since they wait for the frame's ticks and for loads. In a tick that a rewind runs again, they do nothing and
 * give false.
 */
export interface Saves {
  /** Newest first, as of the last action. Another tab's saves show after the next. */
  readonly slots: readonly SaveSlot[]
  /** False until the slots have been read. */
  readonly ready: boolean
  /** Why the last action failed, if it did. */
  readonly error: PlaysetError | undefined
  /** How the save that was last loaded differed from this release of the game. */
  readonly report: RestoreReport | undefined
  /** Replaces a slot with the game as it is, once the running tick and any load have ended. */
  readonly save: (name: string) => Promise<boolean>
  /** Restores the game from a slot. One that cannot be restored leaves the game as it is. */
  readonly load: (name: string) => Promise<boolean>
  /** Deletes a slot, if there is one. */
  readonly remove: (name: string) => Promise<boolean>
  /** Downloads a slot as a `.playset` file. */
  readonly exportFile: (name: string) => Promise<boolean>
  /** Checks a file and keeps it in a slot, by default named after the file. It does not load it. */
  readonly importFile: (file: Blob, name?: string) => Promise<boolean>
}

const EXTENSION = '.playset'

/** Runs the actions on one game's slots, one after another. */
export class SaveSlots {
  /** Replaced on each change. */
  state: Saves
  readonly #storage: SlotStorage
  readonly #resets = new Set<{ readonly current: readonly Resource[] }>()
  #queue: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly world: WorldInternals,
    game: string,
  ) {
    // It is checked last, since a browser that blocks storage may throw as soon as `indexedDB` is read.
    const isUnderTest = world.service(Frames).isSteppedByHand && typeof indexedDB === 'undefined'
    const storage = isUnderTest ? memoryStorage() : browserStorage(game)
    this.#storage = storage
    this.state = {
      slots: [],
      ready: false,
      error: undefined,
      report: undefined,
      save: (name) => this.#run('Saving', name, () => world.ready().then(() => this.#write(name, world.snapshot()))),
      load: (name) => this.#run('Loading', name, async () => this.#restore(await this.#read(name))),
      remove: (name) => this.#run('Removing', name, () => storage.remove(name)),
      exportFile: (name) => this.#run('Exporting', name, async () => download(await this.#read(name), name)),
      importFile: (file, name = (file as Partial<File>)?.name?.replace(/\.playset$/i, '') || 'imported') =>
        this.#run('Importing', name, async () => {
          if (file.size > MAX_FILE_BYTES)
            throw new PlaysetError(
              'SAVE_TOO_LARGE',
              'The file is over the limit of 1 GiB, so it is no save. Choose another file.',
            )
          const bytes = new Uint8Array(await file.arrayBuffer())
          checkSave(world, bytes)
          await this.#write(name, bytes)
        }),
    }
  }

  refresh(): void {
    this.#queue = this.#queue.then(() => this.#publish(undefined))
  }

  /** Has each load reset some resources. Gives a function that stops it. */
  resetOnLoad(resources: { readonly current: readonly Resource[] }): () => void {
    this.#resets.add(resources)
    return () => void this.#resets.delete(resources)
  }

  #run(verb: string, name: string, action: () => Promise<void>): Promise<boolean> {
    if (this.world.rerunning) return Promise.resolve(false)
    const done = this.#queue.then(async () => {
      let error: PlaysetError | undefined
      try {
        if (typeof name !== 'string') throw new PlaysetError('INVALID_OPTION', 'Give the name of a slot, as a string.')
        await action()
      } catch (thrown) {
        error = explain(typeof name === 'string' ? `${verb} "${name}"` : verb, thrown)
      }
      await this.#publish(error)
      return !error
    })
    this.#queue = done
    return done
  }

  /** Listing is a transaction of its own, so its failure says nothing of the action before it. */
  async #publish(error: PlaysetError | undefined): Promise<void> {
    let { slots } = this.state
    try {
      slots = (await this.#storage.list()).toSorted((a, b) => b.savedAt - a.savedAt)
    } catch (thrown) {
      error ??= explain('Listing the saves', thrown)
    }
    this.state = { ...this.state, slots, ready: true, error }
    this.world.changeCount++
    this.world.wake()
  }

  async #read(name: string): Promise<Uint8Array> {
    const bytes = await this.#storage.read(name)
    if (bytes) return bytes
    throw new PlaysetError('UNKNOWN_SLOT', 'There is no such save. Choose one of "slots".')
  }

  async #write(name: string, bytes: Uint8Array): Promise<void> {
    await this.#storage.write({ name, savedAt: Date.now(), size: bytes.length }, bytes)
  }

  /** A restore that had to wait for files reports its failure to the world's handlers. */
  async #restore(bytes: Uint8Array): Promise<void> {
    const { world } = this
    let failure: PlaysetError | undefined
    const note = (error: PlaysetError): void => {
      if (error.code.startsWith('SAVE_')) failure = error
    }
    await world.ready()
    const report = world.restore(bytes)
    world.faults.handlers.add(note)
    await world.ready()
    world.faults.handlers.delete(note)
    if (failure) throw failure
    for (const { current } of this.#resets) for (const resource of current) world.resetResource(resource)
    this.state = { ...this.state, report }
  }
}

function explain(what: string, cause: unknown): PlaysetError {
  const failed = `${what} failed, and what was saved is unchanged.`
  if (cause instanceof PlaysetError) return new PlaysetError(cause.code, `${failed} ${cause.message}`, { cause })
  if ((cause as Error | null)?.name === 'QuotaExceededError') {
    return new PlaysetError('STORAGE_FULL', `${failed} The browser's storage is full: remove a save.`, { cause })
  }
  const problem = `The browser's storage refused (${messageOf(cause)}). Allow this site to store data.`
  return new PlaysetError('STORAGE_FAILED', `${failed} ${problem}`, { cause })
}

function download(bytes: Uint8Array, name: string): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]))
  Object.assign(document.createElement('a'), { href, download: name + EXTENSION }).click()
  // Some browsers read it only after asking where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** By game, so that every `useSaves` of a world sees the same. */
export const AllSaveSlots = /* @__PURE__ */ defineService('playset/SaveSlots', {
  create: () => new Map<string, SaveSlots>(),
})
