import { Material, type Tick } from 'playset'
import { Health } from '../state.js'

const FLASH_SECONDS = 0.3

/** Whoever was just hit flashes. */
export function fadeWounds({ world, dt }: Tick): void {
  world.query(Health, Material).each((_fighter, health, material) => {
    health.secondsSinceHurt += dt
    material.emissiveIntensity = Math.max(0, 0.8 * (1 - health.secondsSinceHurt / FLASH_SECONDS))
  })
}
