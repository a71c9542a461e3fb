import { useInsertionEffect, useRef } from 'react'

/** The value from the latest commit, for code that outlives a render. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const latest = useRef(value)
  useInsertionEffect(() => {
    latest.current = value
  })
  return latest
}
