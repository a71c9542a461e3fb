import { createWorld, type PlaysetError, type WorldOptions } from 'playset/core'
import { onTestFinished } from 'vitest'
import { buildMd2 } from '../md2/build-md2.js'

/** One triangle, in frames with these names. */
export const modelWith = (names: string[]) =>
  buildMd2({ frames: names.map((name) => ({ name, positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] })), triangles: [0, 1, 2] })

export const numbered = (stem: string, count: number) => Array.from({ length: count }, (_, i) => `${stem}${i + 1}`)

/** The hero stands for 1 s, runs for 0.6 and attacks for 0.5. The bat flies for 0.3 and runs for 0.8. */
export const FILES: Record<string, Uint8Array> = {
  '/hero.md2': modelWith([...numbered('stand', 10), ...numbered('run', 6), ...numbered('attack', 5)]),
  '/bat.md2': modelWith([...numbered('fly', 3), ...numbered('run', 8)]),
}

export function worldWith(files = FILES, options: WorldOptions = {}) {
  const errors: PlaysetError[] = []
  const asked: string[] = []
  async function read(url: string) {
    asked.push(url)
    if (!files[url]) throw new Error('no such file')
    return files[url]
  }
  const world = createWorld({ capacity: 2048, read, onError: (error) => errors.push(error), ...options })
  onTestFinished(() => world.dispose())
  return { world, errors, asked }
}
