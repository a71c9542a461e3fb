import { renderGame, type RenderGameOptions } from 'playset/testing'
import { use, type ReactNode } from 'react'
import { afterEach, beforeEach, expect, onTestFinished, vi } from 'vitest'

/** `renderGame` for one test. `errors` fills with what reaches `onError`. */
export async function play(scene: ReactNode, options: RenderGameOptions = {}) {
  const errors: Parameters<NonNullable<RenderGameOptions['onError']>>[0][] = []
  const game = await renderGame(scene, { capacity: 1024, onError: (error) => errors.push(error), ...options })
  onTestFinished(() => game.unmount())
  return { game, world: game.world, errors, named: (name: string) => game.world.find(name)! }
}

/** Fails each test of the file in which React, or Playset, logs an error: a missing key or `act`, for one. */
export function forbidConsoleErrors() {
  let logged: unknown[][] = []
  beforeEach(() => {
    logged = []
    vi.spyOn(console, 'error').mockImplementation((...message) => logged.push(message))
    vi.spyOn(console, 'warn').mockImplementation((...message) => logged.push(message))
  })
  afterEach(() => expect(logged).toEqual([]))
}

/** A promise that the test settles. */
export function deferred<Value = void>() {
  let resolve!: (value: Value) => void
  const promise = new Promise<Value>((settle) => (resolve = settle))
  return { promise, resolve }
}

/** Suspends until its promise settles. */
export function Waits({ on }: { on: Promise<unknown> }) {
  use(on)
  return null
}

export const xyz = ({ x, y, z }: { x: number; y: number; z: number }) => [x, y, z]
