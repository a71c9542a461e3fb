// What the two instance buffers hold for each sprite. Its pose is that of the last tick, with the way back to the tick
// before, as in `TickPoses`. sprite-buffers.ts has a loop unrolled for each of the two sizes.

/** The floats that change as a sprite moves and plays: its position, then `FRAME` and `SHIFT`. */
export const MOTION_SIZE = 7
/** The row of the frame that it shows, in the `FrameTable`. */
export const FRAME = 3
/** Three floats: its earlier position minus the later. */
export const SHIFT = 4

/** The floats that seldom change. Where each is follows. */
export const APPEARANCE_SIZE = 18
/** Three floats, in world space. */
export const X_AXIS = 0
export const ANCHOR_X = 3
/** Three floats, in world space. */
export const Y_AXIS = 4
export const ANCHOR_Y = 7
/** Red + 256 green + 65536 blue, in sRGB. */
export const TINT = 8
export const OPACITY = 9
export const STYLE = 10
/** flipX + 2 flipY + 4 times its row in `SpriteExtras`. */
export const FLIPS = 11
/** Four floats: the quaternion that turns the axes into those of the tick before. */
export const TURN = 12
/** Two floats: the earlier length of each axis, divided by the later. */
export const RATIOS = 16

// The bits of `STYLE`. The lowest three say which of its draw call's textures the sprite reads.
export const SMOOTH = 8
export const BILLBOARD = 16
export const UPRIGHT = 32
export const ANCHORED = 64
export const ADDITIVE = 128
export const UNLIT = 256
export const TILED = 512
export const FRONT_ONLY = 1024
export const BACK_ONLY = 2048
/** Where four bits start that give the texture of its normal map, and of its emissive map, counted from 1. */
export const NORMAL_SHIFT = 12
export const EMISSIVE_SHIFT = 16
/** All the bits that name textures. */
export const TEXTURE_BITS = 7 | (0xff << NORMAL_SHIFT)

// The bits of a sprite's kind, which says what it needs of its draw call.
/** The shader that slices, tiles and glows. Other sprites can be drawn with it too. */
export const FULL = 1
export const EMISSIVE_MAPS = 2
/** Sprites share a draw call only if their kinds differ in no other bits than these. */
export const SHARED_BITS = FULL | EMISSIVE_MAPS
export const MULTIPLY = 4
export const SCREEN = 8
export const BLENDING_BITS = MULTIPLY | SCREEN
/** Where the number of the game's own shader code starts. */
export const CODE_SHIFT = 4

/** The floats of a row in `SpriteExtras`, which the vertex shader reads as five texels. Where each is follows. */
export const EXTRAS_SIZE = 20
/** Two floats. Below 0, a side is the frame's own. */
export const SIZE = 0
/** Packed as `TINT` is. */
export const FLASH_COLOR = 2
export const FLASH = 3
/** Left, top, right and bottom. With a left below 0 they are the frame's own. */
export const BORDERS = 4
/** Two floats. */
export const TILE_OFFSET = 8
/** Two floats: the earlier offset minus the later. It counts only during `SCROLL_TICK`. */
export const TILE_SHIFT = 10
/** Two floats, as in `SpriteLook`. */
export const REPEAT = 12
export const SCROLL_TICK = 14
export const NORMAL_SCALE = 15
/** Three floats, linear. */
export const EMISSIVE = 16
/** The entity's index, by which the game's own code finds its fields. */
export const ENTITY = 19
