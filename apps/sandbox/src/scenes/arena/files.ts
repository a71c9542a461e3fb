// Plain paths, not imports: they end up in components, and so must be the same in every build and in Node.
export const HEROINE_FILES = {
  src: 'assets/characters/heroine/tris.md2',
  skin: 'assets/characters/heroine/heroine.pcx',
  weapon: 'assets/characters/heroine/weapon.md2',
  weaponSkin: 'assets/characters/heroine/weapon.pcx',
}

export const GOBLIN_FILES = {
  src: 'assets/characters/goblin/tris.md2',
  green: 'assets/characters/goblin/goblin.pcx',
  red: 'assets/characters/goblin/goblin-red.pcx',
}

export const TEXTURES = { flagstones: 'assets/arena/flagstones.pcx', bricks: 'assets/arena/bricks.pcx' }

export const SOUNDS = {
  swing: 'assets/sounds/swing.wav',
  dodge: 'assets/sounds/jump.wav',
  hit: 'assets/sounds/hit.wav',
  hurt: 'assets/sounds/hurt.wav',
  goblinDeath: 'assets/sounds/goblin-death.wav',
  gem: 'assets/sounds/coin.wav',
  pickUp: 'assets/sounds/pick-up.wav',
  fanfare: 'assets/sounds/fanfare.wav',
  gameOver: 'assets/sounds/game-over.wav',
}

export const MUSIC = 'assets/sounds/music-battle.wav'

/** What a first frame or a first blow would be wrong without. The music may come late. */
export const PRELOAD = [HEROINE_FILES, GOBLIN_FILES, TEXTURES, SOUNDS].flatMap((files) => Object.values(files))
