import { checkOption, dataToText, defineService, PlaysetError, repeatCount } from '../../../engine.js'
import type { Service, Target, World } from '../../../engine.js'
import { checkedFlag, checkOptionNames } from '../options.js'
import { Problems } from '../problems.js'
import { Compiler } from './compile.js'
import { saveRuns, type SavedRuns } from './saved-runs.js'
import type { Step } from './steps.js'
import { WorldSequences } from './world-sequences.js'

/** How a sequence plays. */
export interface SequenceOptions {
  /**
   * How many more times it plays after the first: up to 100,000, or `Infinity` or -1 for ever. It stops repeating once
   * all the entities that its steps give by number or ref are gone. Default 0.
   */
  readonly repeat?: number | undefined
  /**
   * An entity that it ends with, or `null` for none, as for a cutscene that changes the level. By default it ends with
   * the `<Scene>` that is mounted now.
   */
  readonly owner?: Target | null | undefined
  /** `true` lets it and its tweens run on in a `Freeze`, as for a cutscene that stops the game. Default `false`. */
  readonly whileFrozen?: boolean | undefined
}

/** A skip does every play that is left, so there is a limit to them. */
const MAX_REPEATS = 100_000

const idle = (world: World): boolean => world.service(Sequences).isIdle

export const Sequences: Service<WorldSequences> = /* @__PURE__ */ defineService('playset/Sequences', {
  create: (world) => new WorldSequences(world),
  systems: [
    [({ world }) => world.service(Sequences).advance(), { name: 'playset/sequences', after: 'playset/tweens', idle }],
    [({ world }) => world.service(Sequences).resume(), { name: 'playset/resume-sequences', phase: 'late', idle }],
  ],
  save: ({ runs }, world) => saveRuns(world, runs.values()),
  hash({ runs }, world) {
    const saved = saveRuns(world, runs.values())
    return saved && { ...saved, scene: undefined }
  },
  restore: (sequences, saved, { scopes }) => sequences.restore(saved as SavedRuns | undefined, scopes),
  isPending: (sequences, id) => sequences.isPending(id),
  cancel: (sequences, id) => sequences.cancel(id),
  dispose: (sequences) => sequences.dispose(),
})

function compile(world: World, steps: readonly Step[], namesShown: boolean): Compiler {
  const compiler = new Compiler(world, namesShown)
  compiler.add([steps].flat())
  return compiler
}

/**
 * Plays steps in turn, and gives an id for `world.cancel` and `skipToEnd`. Its first steps begin at once, each of the
 * others in the tick in which the one before ends, and `SequenceFinish` follows the last. Cancelling it ends its tweens
 * where they are. A save holds its steps and how far it has come.
 *
 * All steps are checked first, so a call that throws has changed nothing. Refs and vectors are read now, and a name when
 * its step begins. A step whose target is gone does nothing, and one whose target lacks the component is reported. There
 * can be 10,000 steps.
 *
 * One that changes only presentation-only entities, or has one as its `owner`, is not saved and has a negative id. Any
 * other can change such an entity if that has a name, and does not hear its events.
 */
export function playSequence(world: World, steps: readonly Step[], options: SequenceOptions = {}): number {
  checkOptionNames('A sequence', options, ['repeat', 'owner', 'whileFrozen'])
  const repeats = repeatCount(options.repeat ?? 0)
  checkOption('repeat', repeats, repeats <= MAX_REPEATS || repeats === Infinity, `at most ${MAX_REPEATS}, or Infinity`)
  const whileFrozen = checkedFlag('whileFrozen', options.whileFrozen)
  const draft = compile(world, steps, false)
  const owner = options.owner == null ? 0 : world.service(Problems).resolve(options.owner)
  if (owner === undefined) return 0
  if (owner < 0 && draft.changesSimulation) {
    const message = `The presentation-only ${world.describe(owner)} cannot own a sequence that changes the game. Give another owner.`
    throw new PlaysetError('INVALID_OPTION', message, { entity: owner })
  }
  const isShown = owner < 0 || (draft.shownEntity < 0 && !draft.changesSimulation)
  const { nodes } = isShown || draft.shownEntity === 0 ? draft : compile(world, steps, true)
  const sequences = world.service(Sequences)
  const program = sequences.programOf(dataToText(nodes))
  const scope = options.owner === undefined ? world.scope : 0
  return sequences.start({ program, owner, scope, whileFrozen }, repeats, isShown)
}
