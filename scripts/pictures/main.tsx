// Scenes that are staged for one picture each, where none of the sandbox shows the subject plainly.
import type { ComponentType } from 'react'
import { createRoot } from 'react-dom/client'
import { Animation } from './animation.js'
import { Characters, Effects, Lights, Materials, Models, Sky } from './looks.js'
import { Collision, Navigation, Physics, Pointing } from './play.js'

const SCENES: Record<string, ComponentType> = {
  materials: Materials,
  lights: Lights,
  sky: Sky,
  particles: Effects,
  characters: Characters,
  animation: Animation,
  gltf: Models,
  pointing: Pointing,
  navigation: Navigation,
  collision: Collision,
  physics: Physics,
}

const Scene = SCENES[location.search.slice(1)]
createRoot(document.getElementById('root')!).render(<Scene />)
