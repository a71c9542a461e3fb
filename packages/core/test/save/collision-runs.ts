import { readFileSync } from 'node:fs'
import { createWorld, Presentation, Transform, type World, type WorldOptions } from 'playset/core'
import { expect, onTestFinished } from 'vitest'
import { listen } from './collision-scene.js'

/** A game whose every choice comes from `world.random`. */
export interface Scene {
  readonly options?: WorldOptions
  /** Adds its definitions and systems. */
  use(world: World): void
  build(world: World): void
  /** Changes the world between ticks. It runs both before and after each snapshot. */
  meddle(world: World): void
}

function worldOf(scene: Scene, seed: number = 0): World {
  const world = createWorld({ capacity: 2048, seed, ...scene.options })
  onTestFinished(() => world.dispose())
  scene.use(world)
  return world
}

/** A world that knows what the collision tests use, and runs no game. */
export const emptyWorld = (options: WorldOptions = {}): World =>
  worldOf({ options, use: listen, build() {}, meddle() {} })

export const fixture = (name: string): Uint8Array => readFileSync(new URL(`fixtures/${name}`, import.meta.url))

export async function started(scene: Scene, seed: number, decorations: number = 0): Promise<World> {
  const world = worldOf(scene, seed)
  for (let i = 0; i < decorations; i++) world.spawn(Presentation, Transform)
  scene.build(world)
  await world.ready()
  return world
}

async function playTick(scene: Scene, world: World): Promise<void> {
  scene.meddle(world)
  await world.ready()
  world.step()
  scene.meddle(world)
}

/** Restores at many ticks, into the same world, a fresh one and one with another past, and compares every hash after. */
export async function expectExactRestores(scene: Scene, seed: number, ticks: number, every: number): Promise<void> {
  const [world, unwatched, other] = [
    await started(scene, seed),
    await started(scene, seed),
    await started(scene, ~seed, 7),
  ]
  const snapshots: Uint8Array[] = []
  const hashes: string[] = []
  for (let tick = 0; tick <= ticks; tick++) {
    if (tick % every === 0) snapshots[tick] = world.snapshot()
    hashes.push(world.hash())
    for (const each of [world, unwatched, other]) await playTick(scene, each)
  }
  expect(unwatched.hash(), 'a run that nobody saved').toBe(world.hash())

  for (let from = 0; from < ticks; from += every) {
    for (const [name, target] of Object.entries({ same: world, fresh: worldOf(scene), other })) {
      target.restore(snapshots[from])
      // As with JSX, which restores more than once. A fresh world may still be loading.
      if (from % 2 === 1) target.restore(target.snapshot())
      for (let tick = from; tick <= Math.min(ticks, from + every * 2); tick++) {
        expect(target.hash(), `${name} world, from tick ${from}, at ${tick}`).toBe(hashes[tick])
        await target.ready()
        await playTick(scene, target)
      }
    }
  }
}
