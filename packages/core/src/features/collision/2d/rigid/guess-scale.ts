import { lengthOf, type World } from '../../../../engine.js'
import { gravityOf } from '../../options.js'
import type { Shapes } from '../shapes.js'
import { RIGID } from '../traits.js'

/** It makes sprites of 8 to 100 pixels the size of things that one can throw or push. */
const PIXELS_PER_METRE = 50

/** From this gravity, or else this thickness of the median rigid collider, a game is taken to be in pixels. */
const LEAST_PIXELS = 6
const LEAST_GRAVITY = 100

/** The units in a metre, for a game that has not said. */
export function guessScale(world: World, shapes: Shapes): number {
  const gravity = world.options.gravity === undefined ? 0 : lengthOf(gravityOf(world.options, 1))
  if (gravity > 0) return gravity >= LEAST_GRAVITY ? PIXELS_PER_METRE : 1
  const thicknesses: number[] = []
  for (let index = 0; index < shapes.at.length; index++) {
    if (!shapes.has(index) || !(shapes.traits[index] & RIGID)) continue
    const { box } = shapes.geometries[index]!
    thicknesses.push(Math.min(box[2] - box[0], box[3] - box[1]))
  }
  const median = thicknesses.sort((a, b) => a - b)[thicknesses.length >> 1]
  return median >= LEAST_PIXELS ? PIXELS_PER_METRE : 1
}
