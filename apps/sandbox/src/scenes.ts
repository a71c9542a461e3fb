import { lazy, type ComponentType } from 'react'

interface SandboxScene {
  /** What `?scene=` takes. */
  readonly name: string
  readonly Page: ComponentType
}

/** The first one opens by default. */
export const scenes: readonly SandboxScene[] = [
  { name: 'arena', Page: lazy(() => import('./scenes/arena/arena.js')) },
  { name: 'horde', Page: lazy(() => import('./scenes/arena/horde.js')) },
  { name: 'platformer', Page: lazy(() => import('./scenes/platformer/platformer.js')) },
  { name: 'adventure', Page: lazy(() => import('./scenes/adventure/adventure.js')) },
  { name: 'cubes', Page: lazy(() => import('./scenes/cubes.js')) },
  { name: 'swarm', Page: lazy(() => import('./scenes/swarm.js')) },
  { name: 'md2', Page: lazy(() => import('./scenes/md2/viewer.js')) },
  { name: 'crowd', Page: lazy(() => import('./scenes/crowd.js')) },
  { name: 'collisions', Page: lazy(() => import('./scenes/collisions.js')) },
  { name: 'physics', Page: lazy(() => import('./scenes/physics/playground.js')) },
  { name: 'pinball', Page: lazy(() => import('./scenes/pinball/pinball.js')) },
  { name: 'sprites', Page: lazy(() => import('./scenes/sprites/sprites.js')) },
  { name: 'tilemap', Page: lazy(() => import('./scenes/tilemap/tilemap.js')) },
  { name: 'studio', Page: lazy(() => import('./scenes/studio/studio.js')) },
  { name: 'embeds', Page: lazy(() => import('./scenes/embeds/embeds.js')) },
]
