import type { Input } from '#core'
import type { PointerMotion } from './pointer-owner.js'

/** The natural logarithm of the zoom for each CSS pixel of the wheel. */
const WHEEL_ZOOM = 0.0015
/** The same for each second that a key is held. */
const KEY_ZOOM = 1.5

/** The actions or controls for each move. */
type Bindings<Move extends string> = Readonly<Record<Move, readonly string[]>>

/** Reads a controller's `controls`, in which a move that is left out has its default. */
export class Controls<Move extends string> {
  constructor(private readonly defaults: Bindings<Move>) {}

  /** Reads two opposite moves as one axis: -1 when `negative` is fully down, and 1 when `positive` is. */
  axis(input: Input, given: Partial<Bindings<Move>>, negative: Move, positive: Move): number {
    return strength(input, this.boundTo(positive, given)) - strength(input, this.boundTo(negative, given))
  }

  boundTo(move: Move, given: Partial<Bindings<Move>> | null): readonly string[] {
    return given?.[move] ?? this.defaults[move]
  }
}

function strength(input: Input, bound: readonly string[]): number {
  let strongest = 0
  for (let i = 0; i < bound.length; i++) strongest = Math.max(strongest, input.axis(bound[i]))
  return strongest
}

/** Also true in the frame of the release, which holds the last of the pointer's movement. */
export function isDragging(input: Input, buttons: readonly string[]): boolean {
  for (let i = 0; i < buttons.length; i++) if (input.held(buttons[i]) || input.released(buttons[i])) return true
  return false
}

/** The natural logarithm of how far the wheel and the keys zoom out in a frame. `keyAxis` is from -1 (in) to 1 (out). */
export function zoomOut(pointer: PointerMotion, keyAxis: number, seconds: number): number {
  return pointer.wheel * WHEEL_ZOOM + keyAxis * KEY_ZOOM * seconds
}
