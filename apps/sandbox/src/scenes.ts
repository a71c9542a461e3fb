import type { ComponentType } from 'react'
import { lazyPage } from './lazy-page.js'

interface SandboxScene {
  /** What `?scene=` takes. */
  readonly name: string
  readonly Page: ComponentType
}

/** The first one opens by default. */
export const scenes: readonly SandboxScene[] = [
  { name: 'arena', Page: lazyPage(() => import('./scenes/arena/arena.js')) },
  { name: 'horde', Page: lazyPage(() => import('./scenes/arena/horde.js')) },
  { name: 'platformer', Page: lazyPage(() => import('./scenes/platformer/platformer.js')) },
  { name: 'adventure', Page: lazyPage(() => import('./scenes/adventure/adventure.js')) },
  { name: 'cubes', Page: lazyPage(() => import('./scenes/cubes.js')) },
  { name: 'swarm', Page: lazyPage(() => import('./scenes/swarm.js')) },
  { name: 'md2', Page: lazyPage(() => import('./scenes/md2/viewer.js')) },
  { name: 'crowd', Page: lazyPage(() => import('./scenes/crowd.js')) },
  { name: 'collisions', Page: lazyPage(() => import('./scenes/collisions.js')) },
  { name: 'physics', Page: lazyPage(() => import('./scenes/physics/playground.js')) },
  { name: 'pinball', Page: lazyPage(() => import('./scenes/pinball/pinball.js')) },
  { name: 'sprites', Page: lazyPage(() => import('./scenes/sprites/sprites.js')) },
  { name: 'tilemap', Page: lazyPage(() => import('./scenes/tilemap/tilemap.js')) },
  { name: 'studio', Page: lazyPage(() => import('./scenes/studio/studio.js')) },
  { name: 'embeds', Page: lazyPage(() => import('./scenes/embeds/embeds.js')) },
]
