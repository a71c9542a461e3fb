import { emitParticles, type Entity, type EmitParticlesOptions, type World } from 'playset'

export const DUST = {
  burst: 10,
  color: '#f3e6cf',
  size: [0.25, 0.45],
  lifetime: 0.4,
  spread: 1.5,
  opacity: 0.6,
} as const

export const SPARKS = {
  burst: 22,
  speed: [3, 8],
  spread: Math.PI,
  size: 0.08,
  stretch: 0.05,
  lifetime: [0.15, 0.4],
  color: '#ffe08a',
  blending: 'additive',
} as const

export const CONFETTI = {
  burst: 220,
  lifetime: [2.5, 4],
  speed: [5, 13],
  spread: 0.8,
  gravity: [0, -3, 0],
  drag: 2.5,
  shape: 'paper',
  size: [0.1, 0.16],
  spin: [-9, 9],
  colors: ['#ff4d6d', '#ffd23f', '#3ddc97', '#4cc9f0'],
  opacity: 4,
} as const

/** Shows a burst `height` metres above an entity. */
export function burst(world: World, look: EmitParticlesOptions, entity: Entity, height = 0): void {
  const { x, y, z } = world.worldPosition(entity)
  emitParticles(world, { ...look, at: [x, y + height, z] })
}
