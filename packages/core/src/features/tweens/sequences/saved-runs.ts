import { PlaysetError, type World } from '../../../engine.js'
import type { Program } from './program.js'
import { Run } from './run.js'

/** The sequences of a save. Each array has a number for each sequence, and `counts` and `marks` one for each of its steps. */
export interface SavedRuns {
  /** The texts of their programs. `program` has places among them. */
  readonly programs: readonly string[]
  readonly program: Int32Array
  readonly id: Float64Array
  readonly owner: Float64Array
  /** From 1, or 0 for none. */
  readonly scene: Int32Array
  readonly whileFrozen: Uint8Array
  readonly repeats: Float64Array
  readonly counts: Float64Array
  readonly marks: Float64Array
}

export function saveRuns(world: World, all: Iterable<Run>): SavedRuns | undefined {
  const runs = [...all].filter(({ settings }) => settings.id > 0)
  if (runs.length === 0) return undefined
  const places = new Map<string, number>()
  const stepCount = runs.reduce((sum, { counts }) => sum + counts.length, 0)
  const saved = {
    program: new Int32Array(runs.length),
    id: new Float64Array(runs.length),
    owner: new Float64Array(runs.length),
    scene: new Int32Array(runs.length),
    whileFrozen: new Uint8Array(runs.length),
    repeats: new Float64Array(runs.length),
    counts: new Float64Array(stepCount),
    marks: new Float64Array(stepCount),
  }
  let at = 0
  for (const [i, { settings, repeats, counts, marks }] of runs.entries()) {
    const { text } = settings.program
    if (!places.has(text)) places.set(text, places.size)
    saved.program[i] = places.get(text)!
    saved.id[i] = settings.id
    saved.owner[i] = settings.owner
    saved.scene[i] = world.openScopes.indexOf(settings.scope) + 1
    saved.whileFrozen[i] = Number(settings.whileFrozen)
    saved.repeats[i] = repeats
    for (let step = 0; step < counts.length; step++, at++) {
      saved.counts[at] = counts[step]
      // The tween of a presentation-only entity is not saved, and its id would mean another on another page.
      saved.marks[at] = Math.max(0, marks[step])
    }
  }
  return { programs: [...places.keys()], ...saved }
}

export function restoreRuns(
  world: World,
  saved: SavedRuns,
  scopes: readonly number[],
  programOf: (text: string) => Program,
): Run[] {
  const programs = saved.programs.map(programOf)
  const runs: Run[] = []
  let at = 0
  for (let i = 0; i < saved.id.length; i++) {
    const settings = {
      id: saved.id[i],
      program: programs[saved.program[i]],
      owner: saved.owner[i],
      scope: scopes[saved.scene[i]] ?? 0,
      whileFrozen: saved.whileFrozen[i] !== 0,
    }
    const run = new Run(world, settings, saved.repeats[i])
    for (let step = 0; step < run.counts.length; step++, at++) {
      run.counts[step] = saved.counts[at]
      run.marks[step] = saved.marks[at]
    }
    runs.push(run)
  }
  if (at === saved.counts.length && at === saved.marks.length) return runs
  throw new PlaysetError('SAVE_CORRUPT', 'This save has damaged sequences. Use another copy of it.')
}
