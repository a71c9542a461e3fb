// Loaded when editing starts, since it brings every feature along.

import type { Component } from '#core'
import { Camera2D } from '../../camera/camera-2d.js'
import * as components from '../../components.js'
import * as gltf from '../../exports/gltf.js'
import * as light from '../../exports/light.js'
import * as material from '../../exports/material.js'
import * as particles from '../../exports/particles.js'
import * as sky from '../../exports/sky.js'
import { Sound } from '../../sound/sound.js'
import { TileMap } from '../../tilemap/tile-map.js'

/** The built-in components, each with its drawing. */
export function builtInComponents(): Component[] {
  const exported: unknown[] = [components, gltf, light, material, particles, sky].flatMap(Object.values)
  return [...exported, Camera2D, Sound, TileMap].filter(
    (value): value is Component => (value as Component)?.kind === 'component',
  )
}
