import fc from 'fast-check'

const TELLING_BYTES = [0, 1, 2, 12, 0x7f, 0x80, 0xc0, 0xff]

/** Copies of a binary file with a few bytes changed, half of them in its header, and sometimes cut short. */
export function damagedCopies(file: Uint8Array, headerSize: number) {
  const place = fc.noBias(fc.oneof(fc.nat(headerSize - 1), fc.nat(file.length - 1)))
  const edits = fc.array(fc.tuple(place, fc.oneof(fc.constantFrom(...TELLING_BYTES), fc.nat(255))), { maxLength: 4 })
  const length = fc.oneof({ arbitrary: fc.constant(file.length), weight: 4 }, { arbitrary: place, weight: 1 })
  return fc.tuple(edits, length).map(([changes, end]) => {
    const copy = file.slice()
    for (const [at, value] of changes) copy[at] = value
    return copy.slice(0, end)
  })
}
