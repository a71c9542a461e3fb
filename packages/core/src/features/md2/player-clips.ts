/** A model with this many frames has Quake 2's player layout, in which a frame's position says what it is. */
export const PLAYER_FRAME_COUNT = 198

const FIRST_FRAMES = {
  stand: 0,
  run: 40,
  attack: 46,
  pain1: 54,
  pain2: 58,
  pain3: 62,
  jump: 66,
  flip: 72,
  salute: 84,
  taunt: 95,
  wave: 112,
  point: 123,
  crstand: 135,
  crwalk: 154,
  crattack: 160,
  crpain: 169,
  crdeath: 173,
  death1: 178,
  death2: 184,
  death3: 190,
}

/** The standard clips of a player model, whatever its frames are called. */
export function playerClips(): { name: string; first: number; last: number }[] {
  return Object.entries(FIRST_FRAMES).map(([name, first], i, all) => ({
    name,
    first,
    last: (all[i + 1]?.[1] ?? PLAYER_FRAME_COUNT) - 1,
  }))
}
