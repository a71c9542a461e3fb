import type { Input } from '#core'

/** In powers of e: per CSS pixel of the wheel, and per second of a key. */
const WHEEL_ZOOM = 0.0015
const KEY_ZOOM = 1.5

/** The actions or controls for each move. */
type Bindings<Move extends string> = Readonly<Record<Move, readonly string[]>>

/** Reads a controller's `controls`, in which a move that is left out has its default. */
export class Controls<Move extends string> {
  constructor(private readonly defaults: Bindings<Move>) {}

  /** From -1, all `against`, to 1, all `towards`. */
  axis(input: Input, given: Partial<Bindings<Move>>, against: Move, towards: Move): number {
    return strength(input, this.boundTo(towards, given)) - strength(input, this.boundTo(against, given))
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

/** The frame of the release counts, as it has the end of the movement. */
export function isDragging(input: Input, buttons: readonly string[]): boolean {
  for (let i = 0; i < buttons.length; i++) if (input.held(buttons[i]) || input.released(buttons[i])) return true
  return false
}

/** How far the wheel, and keys held at `out` from -1 to 1, zoom out in a frame, in powers of e. */
export function zoomOut(input: Input, out: number, seconds: number): number {
  return input.pointer.wheel * WHEEL_ZOOM + out * KEY_ZOOM * seconds
}
