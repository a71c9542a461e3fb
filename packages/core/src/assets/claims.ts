interface Disposable {
  dispose(): void
}

/** One user's hold on something shared. */
export interface Claim<Resource> {
  readonly resource: Resource
  /** Only the first call counts. */
  readonly release: () => void
}

/** Makes each thing for its first user, and frees it after the last. */
export class Claims<Kind extends Disposable = Disposable> {
  /** One that is deleted stays with its users, and the next claim makes another. */
  readonly shared = new Map<unknown, { readonly resource: Kind; readonly users: Set<object> }>()

  claim<Resource extends Kind>(key: unknown, create: () => Resource): Claim<Resource> {
    const entry = this.shared.get(key) ?? { resource: create(), users: new Set() }
    const claim = {
      resource: entry.resource as Resource,
      release: (): void => {
        if (!entry.users.delete(claim) || entry.users.size > 0) return
        if (this.shared.get(key) === entry) this.shared.delete(key)
        entry.resource.dispose()
      },
    }
    this.shared.set(key, entry)
    entry.users.add(claim)
    return claim
  }
}

/** The claims that a table keeps for one owner. */
export function claimsOf<Kind extends Disposable>(table: WeakMap<object, Claims<Kind>>, owner: object): Claims<Kind> {
  if (!table.has(owner)) table.set(owner, new Claims())
  return table.get(owner)!
}
