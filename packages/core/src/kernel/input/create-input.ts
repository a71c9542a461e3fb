import { isDevelopment } from '../../base/errors/development.js'
import { PlaysetError } from '../../base/errors/playset-error.js'
import { sineAndCosine } from '../../base/math/sine-cosine.js'
import { TICK, type Reading } from './button.js'
import type { Channel } from './channel.js'
import type { InputHub } from './input-hub.js'
import type { Input, Pointer } from './input.js'
import { checkInputName } from './misspelt-names.js'
import type { PointerSample } from './tick-input.js'

/** Makes the `input` that games read. Its methods are arrow functions, so that `const { held } = input` works. */
export function createInput(hub: InputHub): Input {
  function channelFor(method: keyof Input, name: string): Channel {
    const known = hub.channels.get(name)
    if (known) return known
    if (isDevelopment()) checkInputName(hub, method, name)
    return hub.channel(name)
  }

  function read(channel: Channel): Reading {
    const reader = hub.currentReader()
    channel.wasRead = true
    if (reader === TICK) channel.wasReadByTick = true
    return channel.merged.readings[reader]
  }

  function readPointer<Part extends keyof PointerSample>(part: Part): PointerSample[Part] {
    const reader = hub.currentReader()
    const value = hub.pointersSampled[reader][part]
    if (reader === TICK) hub.pointerAsRead[part] = value
    return value
  }

  const pointer: Pointer = {
    get x() {
      return readPointer('x')
    },
    get y() {
      return readPointer('y')
    },
    get dx() {
      return readPointer('dx')
    },
    get dy() {
      return readPointer('dy')
    },
    get wheel() {
      hub.channel('Wheel').wasRead = true
      return readPointer('wheel')
    },
    get locked() {
      return readPointer('locked')
    },
    get down() {
      return read(hub.channel('MouseLeft')).held
    },
  }

  /** The sine and the cosine of the camera's yaw. */
  const turn = new Float64Array(2)

  return {
    pointer,
    held: (name) => read(channelFor('held', name)).held,
    pressed: (name) => read(channelFor('pressed', name)).pressed,
    released: (name) => read(channelFor('released', name)).released,
    axis: (name) => Math.max(-1, Math.min(1, read(channelFor('axis', name)).x)),
    vector: (name, options) => {
      const channel = channelFor('vector', name)
      const { x, y } = read(channel)
      const isRelative = options?.relativeTo === 'camera' || options?.camera !== undefined
      // A replay has to keep each sample of the screen that is read, so none is read for a stick at rest.
      const right = options?.camera && (x !== 0 || y !== 0) ? hub.cameraSample?.(options.camera)?.right : undefined
      const level = right ? Math.sqrt(right.x * right.x + right.z * right.z) : 0
      if (right && level > 0) {
        turn[0] = -right.z / level
        turn[1] = right.x / level
      } else {
        turn[0] = isRelative ? readPointer('yaw') : 0
        sineAndCosine(turn, 0)
      }
      const length = Math.max(1, Math.sqrt(x * x + y * y))
      const vector = isRelative ? channel.relativeVector : channel.vector
      // Adding 0 turns -0 into 0.
      vector.x = (x * turn[1] - y * turn[0]) / length + 0
      vector.y = (x * turn[0] + y * turn[1]) / length + 0
      return vector
    },
    set: (name, value) => {
      const parts = value as Record<0 | 1 | 'x' | 'y', number> | undefined
      const isScalar = typeof value === 'boolean' || typeof value === 'number'
      const x = isScalar ? Number(value) : (parts?.x ?? parts?.[0])!
      const y = isScalar ? 0 : (parts?.y ?? parts?.[1])!
      if (!Number.isFinite(x) || !Number.isFinite(y)) {
        const message = `input.set("${name}") takes a boolean, a finite number, [x, y] or { x, y }.`
        throw new PlaysetError('INVALID_INPUT', message)
      }
      hub.write(channelFor('set', name), x, y, x !== 0 || y !== 0)
    },
  }
}
