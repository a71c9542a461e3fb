// Plain paths, not imports: they end up in components, and so must be the same in every build and in Node.
export const MODELS = {
  level: 'assets/adventure/level.glb',
  hero: 'assets/rigged/hero.glb',
  guard: 'assets/rigged/guard.glb',
}

export const SOUNDS = {
  swing: 'assets/sounds/swing.wav',
  jump: 'assets/sounds/jump.wav',
  step: 'assets/sounds/stomp.wav',
  hit: 'assets/sounds/hit.wav',
  hurt: 'assets/sounds/hurt.wav',
  alert: 'assets/sounds/blip.wav',
  guardDeath: 'assets/sounds/goblin-death.wav',
  pickUp: 'assets/sounds/pick-up.wav',
  door: 'assets/sounds/door.wav',
  fanfare: 'assets/sounds/fanfare.wav',
  gameOver: 'assets/sounds/game-over.wav',
}

export const MUSIC = { calm: 'assets/sounds/music-cheerful.wav', alarm: 'assets/sounds/music-battle.wav' }

/** What a first frame or a first blow would be wrong without. The music may come late. */
export const PRELOAD = [...Object.values(MODELS), ...Object.values(SOUNDS)]
