/** Joins a callback property, leaving whoever had it working. Gives a function that leaves again. */
export function listen<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  listener: NonNullable<Owner[Key]>,
): () => void {
  type Callback = (...args: unknown[]) => void
  const previous = owner[key]
  let isListening = true
  const joined: Callback = (...args) => {
    ;(previous as Callback | undefined)?.apply(owner, args)
    if (isListening) (listener as Callback)(...args)
  }
  owner[key] = joined as Owner[Key]
  return () => {
    isListening = false
    if (owner[key] === joined) owner[key] = previous
  }
}
