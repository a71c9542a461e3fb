/** Adds a listener to a callback property, after the callback that it has. Returns a function that removes it. */
export function chainCallback<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  listener: NonNullable<Owner[Key]>,
): () => void {
  type Callback = (...args: unknown[]) => void
  const previous = owner[key]
  const callPrevious = previous as Callback | undefined
  let isListening = true
  const chained: Callback = (...args) => {
    callPrevious?.apply(owner, args)
    if (isListening) (listener as Callback)(...args)
  }
  owner[key] = chained as Owner[Key]
  return () => {
    isListening = false
    if (owner[key] === chained) owner[key] = previous
  }
}
