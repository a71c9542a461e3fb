import { distinctNames, type Clip, type ClipSet } from '../../engine.js'
import type { Md2Model } from '../../formats.js'
import { PLAYER_FRAME_COUNT, playerClips } from './player-clips.js'

/** The file stores no rate. Quake 2 shows this many frames a second. */
const DEFAULT_FPS = 10

/** A clip of an MD2 model. What is left out comes from the model's own clip of the same name. */
export interface Md2ClipOptions {
  /** Its first frame, counted from 0. */
  readonly first?: number
  /** Its last frame, which it includes. */
  readonly last?: number
  /** Frames per second. Default 10. */
  readonly fps?: number
}

/** Clips by name. */
export type Md2Clips = Readonly<Record<string, Md2ClipOptions>>

/** Every frame lasts as long, the last of a one-shot too. */
export interface Md2Clip extends Clip, Required<Md2ClipOptions> {}

type ClipTable = ReadonlyMap<string, Md2Clip>

const tables = /* @__PURE__ */ new WeakMap<Md2Model, ClipTable>()

function clipOf(name: string, first: number, last: number, fps: number = DEFAULT_FPS): Md2Clip {
  return { name, first, last, fps, duration: (last - first + 1) / fps }
}

function ownClips(model: Md2Model): ClipTable {
  const known = tables.get(model)
  if (known) return known
  const table = new Map<string, Md2Clip>()
  const names = distinctNames(model.clips.map(({ name }) => name))
  for (const [i, { first, last }] of model.clips.entries()) table.set(names[i], clipOf(names[i], first, last))
  if (model.frameCount === PLAYER_FRAME_COUNT) {
    for (const { name, first, last } of playerClips()) table.set(name, clipOf(name, first, last))
  }
  for (const stem of ['pain', 'death']) {
    const numbered = table.get(`${stem}1`)
    if (numbered && !table.has(stem)) table.set(stem, { ...numbered, name: stem })
  }
  tables.set(model, table)
  return table
}

const isOption = (key: string): boolean => key === 'first' || key === 'last' || key === 'fps'

/** The clips of a model, or of none if it failed to load. A custom clip that does not fit is reported and left out. */
export function md2ClipSet(model: Md2Model | undefined, custom: Md2Clips, report: (problem: string) => void): ClipSet {
  let table: ClipTable = model ? ownClips(model) : new Map()
  const entries = Object.entries(custom ?? {})
  if (model && entries.length > 0) {
    const extended = new Map(table)
    for (const [name, options] of entries) {
      const own = table.get(name)
      const { first = own?.first ?? NaN, last = own?.last ?? NaN, fps = DEFAULT_FPS } = options ?? {}
      const fits = Number.isInteger(first) && Number.isInteger(last) && first >= 0 && first <= last
      const isWellFormed = typeof options === 'object' && Object.keys(options ?? {}).every(isOption)
      if (isWellFormed && fits && last < model.frameCount && Number.isFinite(fps) && fps > 0) {
        extended.set(name, clipOf(name, first, last, fps))
      } else {
        report(
          `the clip "${name}" cannot be ${JSON.stringify(options)}. ` +
            `Give { first, last } as frames from 0 to ${model.frameCount - 1} in that order, and an fps above 0.`,
        )
      }
    }
    table = extended
  }
  return { byName: table }
}
