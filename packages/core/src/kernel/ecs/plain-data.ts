// The values of `object` fields. A write checks a value with `findUnsaveable`, and stores its `frozenCopy`.

/** The typed arrays that a save can hold, by name. */
export const NUMBER_ARRAYS = {
  Float64Array,
  Float32Array,
  Int32Array,
  Int16Array,
  Int8Array,
  Uint32Array,
  Uint16Array,
  Uint8Array,
  Uint8ClampedArray,
}

export type NumberArray = InstanceType<(typeof NUMBER_ARRAYS)[keyof typeof NUMBER_ARRAYS]>

/** The most levels that a value may have: far beyond real data, and well within the stack. */
export const MAX_DATA_DEPTH = 500

/** The part of a value that a save could not give back. */
export interface Unsaveable {
  /** From the whole value to the part, such as `.bags[2]`. */
  path: string
  /** Completes "cannot be ...". */
  readonly what: string
  /** A sentence. */
  readonly fix: string
}

type Data = Record<string, unknown>

/** The copies that nothing can change, each with its number of levels. Any number of rows and worlds may share one. */
const depths = /* @__PURE__ */ new WeakMap<object, number>()
/** The last copy of each nested value, so that a list which many entities are given stays one list for caches. */
const copies = /* @__PURE__ */ new WeakMap<object, object>()
/** By prototype: what its instances hide, or `''`. */
const hiddenByPrototype = /* @__PURE__ */ new WeakMap<object, string>()

const FIXES: Readonly<Record<string, string>> = {
  Map: 'Give its entries, [...map], or a plain object.',
  Set: 'Give an array, [...set].',
  Date: 'Give a number, such as date.getTime().',
  ArrayBuffer: 'Give a typed array, such as new Uint8Array(buffer).',
  function: 'Give a name, and look the function up by it.',
  bigint: 'Give a number or a string.',
  symbol: 'Give a string.',
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null

/** `Object` for a plain object or an instance of a class, and otherwise the name of the built-in, such as `Map`. */
export const builtInName = (value: object): string => Object.prototype.toString.call(value).slice(8, -1)

function hasPlainPrototype(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null
}

/** What is copied of the world's own live values and of three.js's vectors, all of which have accessors. */
function vectorKeys(value: Data): readonly string[] | undefined {
  if (Object.hasOwn(value, '__cursor')) return Object.keys(value)
  if (value.isVector2 === true) return ['x', 'y']
  if (value.isVector3 === true) return ['x', 'y', 'z']
  if (value.isVector4 === true || value.isQuaternion === true) return ['x', 'y', 'z', 'w']
  return value.isEuler === true ? ['x', 'y', 'z', 'order'] : undefined
}

/** The first part of a value that a save could not give back, if there is one. */
export function findUnsaveable(value: unknown, ancestors?: object[]): Unsaveable | undefined {
  if (!isObject(value)) {
    const type = typeof value
    return type === 'function' || type === 'bigint' || type === 'symbol' ? unsaveableKind(type) : undefined
  }
  ancestors ??= []
  const knownDepth = depths.get(value)
  if (ancestors.length + (knownDepth ?? 1) > MAX_DATA_DEPTH) {
    return { path: '', what: `over ${MAX_DATA_DEPTH} levels deep`, fix: 'Give a flat list.' }
  }
  if (knownDepth !== undefined) return undefined
  if (ancestors.includes(value)) {
    return { path: '', what: 'a value that contains itself', fix: 'Give an index or a name in place of the reference.' }
  }

  let keys: readonly string[] | undefined
  if (!Array.isArray(value)) {
    const isPlain = hasPlainPrototype(value)
    const name = isPlain ? 'Object' : builtInName(value)
    if (name !== 'Object') return Object.hasOwn(NUMBER_ARRAYS, name) ? undefined : unsaveableKind(name)
    keys = isPlain ? undefined : vectorKeys(value as Data)
    if (!keys) {
      keys = Object.keys(value)
      const hidden = hiddenProperty(value, keys) || (isPlain ? '' : hiddenInPrototype(Object.getPrototypeOf(value)))
      if (hidden) return hiddenState(value, hidden)
    }
  }

  ancestors.push(value)
  const count = (keys ?? (value as unknown[])).length
  for (let i = 0; i < count; i++) {
    const found = findUnsaveable(keys ? (value as Data)[keys[i]] : (value as unknown[])[i], ancestors)
    if (!found) continue
    found.path = (keys ? `.${keys[i]}` : `[${i}]`) + found.path
    return found
  }
  ancestors.pop()
  return undefined
}

function unsaveableKind(name: string): Unsaveable {
  const article = /^[AEIO]/.test(name) ? 'an' : 'a'
  return { path: '', what: `${article} ${name}`, fix: FIXES[name] ?? 'Give arrays and plain objects.' }
}

function hiddenState(value: object, hidden: string): Unsaveable {
  const className = hasPlainPrototype(value) ? '' : value.constructor?.name
  const subject = className && className !== 'Object' ? `an instance of ${className}` : 'an object'
  return {
    path: '',
    what: `${subject} with ${hidden}, which a save would lose`,
    fix: 'Give a plain object with its values.',
  }
}

function hiddenProperty(value: object, keys: readonly string[]): string {
  if (Object.getOwnPropertySymbols(value).length > 0) return 'a symbol as a key'
  const names = Object.getOwnPropertyNames(value)
  if (names.length === keys.length) return ''
  return `the non-enumerable property "${names.find((name) => !keys.includes(name))}"`
}

function hiddenInPrototype(prototype: object | null): string {
  // The root of a chain is `Object.prototype`, which may be that of another frame.
  if (prototype === null || Object.hasOwn(prototype, 'isPrototypeOf')) return ''
  let hidden = hiddenByPrototype.get(prototype)
  if (hidden === undefined) {
    hidden = hiddenByOwnMembers(prototype) || hiddenInPrototype(Object.getPrototypeOf(prototype))
    hiddenByPrototype.set(prototype, hidden)
  }
  return hidden
}

function hiddenByOwnMembers(prototype: object): string {
  const isClass = Object.hasOwn(prototype, 'constructor')
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (member.get ?? member.set) return `the accessor "${name}"`
    if (!isClass && member.enumerable && typeof member.value !== 'function') return `the inherited property "${name}"`
  }
  // Private fields cannot be listed, but a class that has any use for one names it in its source.
  const privateName = isClass ? /\.(#[\p{ID_Start}_$][\p{ID_Continue}$]*)/u.exec(String(prototype.constructor)) : null
  return privateName ? `the private member ${privateName[1]}` : ''
}

/**
 * Whether it is a plain point or the like. Thousands of entities may be given one in each tick, and to copy it again is
 * far cheaper than to remember it in `depths`.
 */
function isFewNumbers(value: object): boolean {
  if (Array.isArray(value)) {
    if (value.length > 4) return false
    for (let i = 0; i < value.length; i++) if (typeof value[i] !== 'number') return false
    return true
  }
  if (!hasPlainPrototype(value)) return false
  let count = 0
  for (const key in value) {
    count++
    if (count > 4 || key === '__proto__' || typeof (value as Data)[key] !== 'number') return false
  }
  return true
}

/** Whether it is a copy that nothing can change, and that is more than a few numbers. What is worked out from it holds for good. */
export function isKnownCopy(value: unknown): value is object {
  return isObject(value) && depths.has(value)
}

/** Whether nothing can change a stored value, so that rows may share it: a primitive, or a copy with no typed array in it. */
export function isImmutable(value: unknown): boolean {
  return !isObject(value) || (Object.isFrozen(value) && isFewNumbers(value)) || depths.has(value)
}

/**
 * A checked value as plain data that is frozen at every depth. What is already such a copy is shared. A typed array
 * cannot be frozen, so it and the objects round it are copied every time.
 */
export function frozenCopy<Value>(value: Value): Value {
  if (!isObject(value) || depths.has(value)) return value
  if (isFewNumbers(value)) return Object.freeze(Array.isArray(value) ? Array.from(value) : { ...value }) as Value
  const earlier = copies.get(value)
  if (earlier && isSameData(earlier, value)) return earlier as Value
  const copy = copyOf(value) as object
  if ((depths.get(copy) ?? 0) > 1) copies.set(value, copy)
  return copy as Value
}

function copyOf(value: unknown): unknown {
  if (!isObject(value) || depths.has(value)) return value
  // Not `slice`, which gives a view where the value is one of Node's buffers.
  if (ArrayBuffer.isView(value)) return new NUMBER_ARRAYS[builtInName(value) as 'Uint8Array'](value as Uint8Array)
  let deepest = 0
  let copy: unknown[] | Data
  if (Array.isArray(value)) {
    copy = []
    for (let i = 0; i < value.length; i++) {
      const item = copyOf(value[i])
      copy.push(item)
      deepest = Math.max(deepest, depthOf(item))
    }
  } else {
    copy = {}
    for (const key of (hasPlainPrototype(value) ? undefined : vectorKeys(value as Data)) ?? Object.keys(value)) {
      const item = copyOf((value as Data)[key])
      if (key === '__proto__') Object.defineProperty(copy, key, { value: item, enumerable: true })
      else copy[key] = item
      deepest = Math.max(deepest, depthOf(item))
    }
  }
  if (deepest < Infinity) depths.set(copy, deepest + 1)
  return Object.freeze(copy)
}

/** Infinite for a copy that is, or holds, a typed array. */
const depthOf = (copy: unknown): number => (isObject(copy) ? (depths.get(copy) ?? Infinity) : 0)

/**
 * Whether two values are the same plain data. Anything else, such as an instance of a class, equals only itself. The
 * order of keys counts unless `inAnyOrder`, since a game can see it.
 */
export function isSameData(a: unknown, b: unknown, inAnyOrder: boolean = false, depth: number = 0): boolean {
  if (Object.is(a, b)) return true
  if (!isObject(a) || !isObject(b) || depth > MAX_DATA_DEPTH) return false
  if (Array.isArray(a) || ArrayBuffer.isView(a)) {
    const first = a as unknown[]
    const second = b as unknown[]
    if (a.constructor !== b.constructor || first.length !== second.length) return false
    for (let i = 0; i < first.length; i++) if (!isSameData(first[i], second[i], inAnyOrder, depth + 1)) return false
    return true
  }
  if (!hasPlainPrototype(a) || !hasPlainPrototype(b)) return false
  const keys = Object.keys(a)
  const otherKeys = Object.keys(b)
  if (keys.length !== otherKeys.length) return false
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]
    if (key !== otherKeys[i] && !(inAnyOrder && Object.hasOwn(b, key))) return false
    if (!isSameData((a as Data)[key], (b as Data)[key], inAnyOrder, depth + 1)) return false
  }
  return true
}
