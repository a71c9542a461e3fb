import { PlaysetError } from '#core'

/** For when something private that a feature needs is missing from a library. `need` completes "Playset cannot". */
export function unsupportedPeer(library: string, need: string): PlaysetError {
  const fix = `Install a version in the range that playset's peerDependencies give for it.`
  return new PlaysetError('UNSUPPORTED_PEER', `With this version of ${library}, Playset cannot ${need}. ${fix}`)
}
