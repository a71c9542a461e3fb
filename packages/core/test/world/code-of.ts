import { PlaysetError } from 'playset/core'

/** The code of the PlaysetError that `act` throws, or `undefined` if it throws nothing. */
export function codeOf(act: () => unknown) {
  try {
    act()
  } catch (thrown) {
    if (thrown instanceof PlaysetError) return thrown.code
    throw thrown
  }
  return undefined
}
