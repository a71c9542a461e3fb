/** One action or control as a tick or frame sees it. `x` and `y` are not yet limited to unit length. */
export interface Reading {
  x: number
  y: number
  held: boolean
  pressed: boolean
  released: boolean
}

/** All that one tick or frame can learn from `input`, as plain data, with the actions already resolved. */
export interface InputSample {
  readings: Record<string, Reading | undefined>
  pointer: { x: number; y: number; dx: number; dy: number; wheel: number; locked: boolean }
  /** The view's rotation about +Y, in radians; 0 looks down -Z. */
  viewYaw: number
}

export function createReading(): Reading {
  return { x: 0, y: 0, held: false, pressed: false, released: false }
}

export function createSample(): InputSample {
  return {
    // No prototype, so that an action may be called 'constructor'.
    readings: Object.create(null) as InputSample['readings'],
    pointer: { x: 0, y: 0, dx: 0, dy: 0, wheel: 0, locked: false },
    viewYaw: 0,
  }
}
