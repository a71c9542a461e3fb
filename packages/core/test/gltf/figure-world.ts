import { Animator, MeshRenderer, Part, type ComponentEntry, type Entity, type Given, type World } from 'playset/core'
import { expect } from 'vitest'
import { worldWith } from '../animation/models.js'
import { figure } from './figure.js'

export const FIGURE = figure().glb()

/** A world with one model, once that has loaded. */
export async function figureWorld(
  animator: Given<typeof Animator.schema> = {},
  {
    files = {},
    model = {},
    more = [],
  }: { files?: Record<string, Uint8Array>; model?: Given<typeof MeshRenderer.schema>; more?: ComponentEntry[] } = {},
) {
  const { world, errors } = worldWith({ '/figure.glb': FIGURE, ...files })
  const hero = world.spawn([MeshRenderer, { src: '/figure.glb', ...model }], [Animator, animator], ...(more as []))
  await world.ready()
  const part = (name: string, ...entries: ComponentEntry[]) =>
    world.spawnChild(hero, [Part, { name }], ...(entries as []))
  return { world, errors, hero, part, animator: () => world.get(hero, Animator) }
}

export function placeOf(world: World, entity: Entity): number[] {
  const { x, y, z } = world.worldPosition(entity)
  return [x, y, z]
}

export const gapBetween = (a: readonly number[], b: readonly number[]) =>
  Math.max(...a.map((value, i) => Math.abs(value - b[i])))

export function expectNear(actual: readonly number[], expected: readonly number[], tolerance = 1e-5): void {
  if (!(gapBetween(actual, expected) <= tolerance)) expect(actual).toEqual(expected)
}
