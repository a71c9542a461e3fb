/** The typed arrays that `grown` takes. */
export type TypedNumbers = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array

/** The array itself if it holds `length` items, else a longer copy. Doubles, so that growth is linear overall. */
export function grown<T extends TypedNumbers>(array: T, length: number): T {
  if (length <= array.length) return array
  const longer = new (array.constructor as new (length: number) => T)(Math.max(length, array.length * 2))
  longer.set(array)
  return longer
}
