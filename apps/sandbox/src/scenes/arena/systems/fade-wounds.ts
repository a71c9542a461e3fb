import { Material, type Tick } from 'playset'
import { Heroine, Wounded } from '../state.js'

const FLASH_SECONDS = 0.18
const WOUND_SECONDS = 3

/** A hit shows as a flash, and for longer as a health bar. The last one fades after the game is over, too. */
export function fadeWounds({ world, dt }: Tick): void {
  world.query(Wounded, Material).each((entity, wounded, material) => {
    material.emissive = world.has(entity, Heroine) ? '#ff2a1a' : 'white'
    material.emissiveIntensity = Math.max(0, 1 - wounded.secondsAgo / FLASH_SECONDS)
    wounded.secondsAgo += dt
    if (wounded.secondsAgo > WOUND_SECONDS) world.remove(entity, Wounded)
  })
}
