// What is only seen and heard. None of it is state.
import { emitParticles, playSound, type Entity, type World } from 'playset'

export const SOUNDS = ['jump', 'coin', 'stomp', 'hurt', 'pick-up', 'door', 'fanfare', 'game-over'] as const
export const soundUrl = (name: string): string => `assets/sounds/${name}.wav`

export function sound(world: World, name: (typeof SOUNDS)[number], speed = 1): void {
  playSound(world, soundUrl(name), { volume: 0.5, speed })
}

const PIXELS = { shape: 'square', size: [2, 3], endSize: 1, opacity: 3 } as const

/** At the hero's feet. */
export function dust(world: World, hero: Entity, burst: number): void {
  const { x, y } = world.worldPosition(hero)
  const puff = { speed: [15, 50], spread: 1.5, drag: 4, lifetime: [0.2, 0.45], color: '#fff8ec' } as const
  emitParticles(world, { ...PIXELS, ...puff, at: [x, y - 7, 1], burst })
}

export function sparkle(world: World, at: Entity, colors: string[], burst = 10): void {
  const { x, y } = world.worldPosition(at)
  const spray = { speed: [30, 60 + burst * 3], drag: 3, gravity: [0, -120, 0], lifetime: [0.3, 0.7] } as const
  emitParticles(world, { ...PIXELS, ...spray, at: [x, y, 1], burst, colors })
}

export const GOLD = ['#ffcf45', '#fff2a0', '#fff8ec']
export const RED = ['#e5504f', '#ff9db0', '#fff8ec']
export const BLUE = ['#6cc4ee', '#bdeef7', '#fff8ec']
