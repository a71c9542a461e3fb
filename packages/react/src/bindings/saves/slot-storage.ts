/** A stored save, without its bytes. */
export interface SaveSlot {
  /** What `save`, `load` and `remove` take. */
  readonly name: string
  /** When it was written, in milliseconds since 1970. */
  readonly savedAt: number
  /** In bytes. */
  readonly size: number
}

/** The slots of one game. A change happens whole or not at all. */
export interface SlotStorage {
  list(): Promise<SaveSlot[]>
  read(name: string): Promise<Uint8Array | undefined>
  write(slot: SaveSlot, bytes: Uint8Array): Promise<void>
  remove(name: string): Promise<void>
}

const DATABASE = 'playset-saves'
/** Apart, so that a list reads no bytes. Both are keyed by the game and the slot's name. */
const STORES = ['slots', 'bytes']

/**
 * Gives a request's result once its whole transaction has reached the disk. No connection stays open, so none can block
 * another tab's upgrade or deletion, and none is found closed after the user clears the site's data.
 */
async function transact<Result>(
  mode: IDBTransactionMode,
  ask: (slots: IDBObjectStore, bytes: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1)
    opening.addEventListener('upgradeneeded', () => STORES.forEach((name) => opening.result.createObjectStore(name)))
    opening.addEventListener('success', () => resolve(opening.result))
    opening.addEventListener('error', () => reject(opening.error))
  })
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(STORES, mode, { durability: 'strict' })
      transaction.addEventListener('abort', () => reject(transaction.error ?? new Error('the browser cancelled it')))
      try {
        const request = ask(transaction.objectStore(STORES[0]), transaction.objectStore(STORES[1]))
        transaction.addEventListener('complete', () => resolve(request.result))
      } catch (thrown) {
        // Or the requests made so far would be committed.
        transaction.abort()
        throw thrown
      }
    })
  } finally {
    database.close()
  }
}

export function browserStorage(game: string): SlotStorage {
  return {
    // An array sorts after every string.
    list: () => transact('readonly', (slots) => slots.getAll(IDBKeyRange.bound([game], [game, []]))),
    read: (name) => transact('readonly', (_, bytes) => bytes.get([game, name])),
    async write(slot, data) {
      await transact('readwrite', (slots, bytes) => {
        slots.put(slot, [game, slot.name])
        return bytes.put(data, [game, slot.name])
      })
    },
    remove: (name) =>
      transact('readwrite', (slots, bytes) => {
        slots.delete([game, name])
        return bytes.delete([game, name])
      }),
  }
}

/** For a game under test in Node. */
export function memoryStorage(): SlotStorage {
  const stored = new Map<string, [SaveSlot, Uint8Array]>()
  return {
    list: async () => Array.from(stored.values(), ([slot]) => slot),
    read: async (name) => stored.get(name)?.[1],
    write: async (slot, bytes) => void stored.set(slot.name, [slot, bytes]),
    remove: async (name) => void stored.delete(name),
  }
}
