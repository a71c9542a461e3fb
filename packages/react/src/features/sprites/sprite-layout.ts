/** What changes as a sprite moves and plays: its position and frame. */
export const SPOT_SIZE = 4
/** What seldom does: `across`, `upward` and `paint` in the shader. */
export const LOOK_SIZE = 12

/** Bits of a sprite's `style`, above the three that hold its texture's slot. */
export const SMOOTH = 8
export const BILLBOARD = 16
export const UPRIGHT = 32
export const ANCHORED = 64
