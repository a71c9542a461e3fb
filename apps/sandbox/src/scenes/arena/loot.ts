import { Material, MeshRenderer, Transform, type Vec3, type World } from 'playset'
import { Battle, PickUp } from './state.js'

export const LOOT = {
  gem: { shape: 'box', color: '#45d8ff', scale: 0.26 },
  heart: { shape: 'sphere', color: '#ff3b5c', scale: 0.42 },
  fury: { shape: 'torus', color: '#ffb81f', scale: 0.65 },
} as const

/** Every five kills without being hurt add one, up to five. */
export const multiplierOf = (streak: number): number => Math.min(5, 1 + Math.floor(streak / 5))

export function addScore(world: World, points: number): void {
  const battle = world.resource(Battle)
  battle.score += points * multiplierOf(battle.streak)
}

/** A brute always leaves something, and often something good. */
export function dropLoot(world: World, at: Vec3, isBrute: boolean): void {
  const luck = world.random() * (isBrute ? 0.2 : 1)
  if (luck > 0.55) return
  const kind = luck < 0.02 ? 'fury' : luck < 0.07 ? 'heart' : 'gem'
  const { shape, color, scale } = LOOT[kind]
  world.spawn(
    [PickUp, { kind }],
    [Transform, { position: [at.x, 0.55, at.z], rotation: kind === 'gem' ? [0.6, 0, 0.8] : [0, 0, 0], scale }],
    [MeshRenderer, { shape, color }],
    [Material, { emissive: color, emissiveIntensity: 0.6 }],
  )
}
