import { defineEvent, entityRef, findDefinition, Freeze, PlaysetError } from '../../../engine.js'
import type { EventType, World } from '../../../engine.js'
import type { AnyValues } from '../options.js'
import { Tweens } from '../tweens.js'
import { Program } from './program.js'
import { Run, SequenceWait, type RunSettings } from './run.js'
import { restoreRuns, type SavedRuns } from './saved-runs.js'

/** A sequence has played to its end, or was skipped there. One that is cancelled has none. */
export const SequenceFinish = /* @__PURE__ */ defineEvent('playset/SequenceFinish', {
  /** Its `owner`, or 0. For one that is only for show and has no owner, it is an entity of its steps. */
  entity: /* @__PURE__ */ entityRef(),
  /** What `playSequence` gave. */
  id: 0,
})

const MAX_RUNS = 100_000
/** Programs that no sequence plays are kept up to this number, since a rollback brings the same ones back. */
const SPARE_PROGRAMS = 256

/** All the sequences of one world. */
export class WorldSequences {
  /** By id. Those that are simulated are in the order that they were started. */
  readonly runs = new Map<number, Run>()
  #programs = new Map<string, Program>()
  /** By the name of an event: the sequences that have a step which waits for it. */
  readonly #waiting = new Map<string, Set<Run>>()
  /** The names in `#waiting` that have no listener, since the page has yet to define their events. */
  readonly #unheard = new Set<string>()
  readonly #stops: (() => void)[]

  constructor(private readonly world: World) {
    // Its system runs after that of tweens, so its place in a tick must not depend on whether there has been one.
    world.use(Tweens)
    this.#stops = [
      world.on(SequenceWait, ({ id, step }) => this.runs.get(id)?.listen(step)),
      world.observe({ sceneEnded: (scope) => this.#cancelScope(scope) }, { name: 'playset/sequences' }),
    ]
  }

  get isIdle(): boolean {
    const isFrozen = this.world.resource(Freeze).active
    for (const run of this.runs.values()) {
      if (!this.#hasOwner(run) || ((!isFrozen || run.settings.whileFrozen) && run.ticksToNextStep < Infinity))
        return false
    }
    return true
  }

  programOf(text: string): Program {
    if (this.#programs.size > this.runs.size * 2 + SPARE_PROGRAMS) {
      this.#programs = new Map(
        Array.from(this.runs.values(), ({ settings }) => [settings.program.text, settings.program]),
      )
    }
    const program = this.#programs.get(text) ?? new Program(text)
    this.#programs.set(text, program)
    return program
  }

  start(settings: Omit<RunSettings, 'id'>, repeats: number, isShown: boolean): number {
    const { world } = this
    if (this.runs.size >= MAX_RUNS) {
      const fix = 'Cancel those that are no longer needed, and start each once and not in every tick.'
      throw new PlaysetError('WORLD_FULL', `Over ${MAX_RUNS} sequences would play at once. ${fix}`)
    }
    const run = new Run(world, { ...settings, id: world.issueId(isShown) }, repeats)
    if (world.ticking) run.startTick = world.tick
    this.#add(run)
    run.start()
    this.#finishAtEnd(run)
    return run.settings.id
  }

  isPending(id: number): boolean {
    const run = this.runs.get(id)
    return run !== undefined && this.#hasOwner(run)
  }

  cancel(id: number): void {
    const run = this.runs.get(id)
    if (!run) return
    this.#delete(run)
    run.cancel()
  }

  skip(id: number): boolean {
    if (!this.isPending(id)) return false
    const run = this.runs.get(id)!
    run.isSkipping = true
    run.advance(0)
    this.#finishAtEnd(run)
    return true
  }

  /** Counts a tick. */
  advance(): void {
    const { world } = this
    const isFrozen = world.resource(Freeze).active
    this.#listenForNew()
    for (const run of this.runs.values()) if (run.startTick !== world.tick) this.#advance(run, 1, isFrozen)
  }

  /** Lets the sequences that have heard their events in this tick go on in it. */
  resume(): void {
    const isFrozen = this.world.resource(Freeze).active
    for (const run of this.runs.values()) if (run.settings.program.awaited.length > 0) this.#advance(run, 0, isFrozen)
  }

  /** Those that are only for show stay as they are. */
  restore(saved: SavedRuns | undefined, scopes: readonly number[]): void {
    const runs = saved ? restoreRuns(this.world, saved, scopes, (text) => this.programOf(text)) : []
    for (const run of this.runs.values()) {
      if (run.settings.id > 0) this.#delete(run)
      else run.startTick = -1
    }
    for (const run of runs) this.#add(run)
  }

  dispose(): void {
    for (const stop of this.#stops) stop()
  }

  #advance(run: Run, ticks: number, isFrozen: boolean): void {
    if (!this.#hasOwner(run)) return this.cancel(run.settings.id)
    if (isFrozen && !run.settings.whileFrozen) return
    run.advance(ticks)
    this.#finishAtEnd(run)
  }

  #hasOwner({ settings: { owner } }: Run): boolean {
    return owner === 0 || this.world.isAlive(owner)
  }

  #finishAtEnd(run: Run): void {
    if (run.isOver || !run.isAtEnd) return
    const { id, owner, program } = run.settings
    run.isOver = true
    this.#delete(run)
    const entity = id > 0 || owner < 0 ? owner : program.entities.find((each) => each < 0)
    this.world.emit(SequenceFinish, { entity, id })
  }

  #add(run: Run): void {
    this.runs.set(run.settings.id, run)
    for (const name of run.settings.program.awaited) {
      if (!this.#waiting.has(name)) this.#unheard.add(name)
      this.#waiting.set(name, (this.#waiting.get(name) ?? new Set<Run>()).add(run))
    }
    this.#listenForNew()
  }

  #delete(run: Run): void {
    this.runs.delete(run.settings.id)
    for (const name of run.settings.program.awaited) this.#waiting.get(name)!.delete(run)
  }

  /** A listener only notes what it hears, so its place among the game's own, which a restore may change, has no effect. */
  #listenForNew(): void {
    for (const name of this.#unheard) {
      const type = findDefinition(this.world, 'event', name)
      if (!type) continue
      this.#unheard.delete(name)
      this.#stops.push(this.world.on(type, (event) => this.#hear(type, event)))
    }
  }

  #hear(type: EventType, event: AnyValues): void {
    const isShown = (event.entity as number) < 0
    for (const run of this.#waiting.get(type.name)!) if (!isShown || run.settings.id < 0) run.hear(type, event)
  }

  #cancelScope(scope: number): void {
    for (const { settings } of this.runs.values())
      if (scope !== 0 && settings.scope === scope) this.world.cancel(settings.id)
  }
}
