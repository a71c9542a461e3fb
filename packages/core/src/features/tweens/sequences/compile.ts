import { checkOption, checkValues, isEntityHolder, object, PlaysetError } from '../../../engine.js'
import type { Entity, EventType, Target, World } from '../../../engine.js'
import { checkedFlag, checkedTicks, checkOptionNames, timingOf, type AnyValues } from '../options.js'
import { planTracks, type Owner } from '../plan-tracks.js'
import type { Node } from './program.js'
import type { Step, StepData } from './steps.js'

const MAX_STEPS = 10_000
const MAX_DEPTH = 64

/** Checks steps, and turns them into plain data. It also finds out whether they change the simulation. */
export class Compiler {
  readonly nodes: Node[] = []
  /** A presentation-only entity that a step gives by number, or 0. */
  shownEntity: Entity = 0
  /** Whether a step writes, destroys or emits something that is saved. */
  changesSimulation = false

  constructor(
    private readonly world: World,
    /** Whether presentation-only entities are to be kept by name, as a saved sequence has to. */
    private readonly namesShown: boolean,
  ) {}

  /** Gives the step's place in `nodes`. */
  add(step: Step, depth: number = 0): number {
    const place = this.nodes.length
    if (place >= MAX_STEPS || depth > MAX_DEPTH) {
      const message = `A sequence has over ${MAX_STEPS} steps, or over ${MAX_DEPTH} levels of them. Split it, or use "repeat".`
      throw new PlaysetError('INVALID_VALUE', message)
    }
    // The place is taken first, so that a step comes ahead of those inside it.
    this.nodes.length++
    this.nodes[place] = Array.isArray(step)
      ? { kind: 'list', children: Array.from(step, (child: Step) => this.add(child, depth + 1)) }
      : this.#nodeOf(step as StepData, depth)
    return place
  }

  #nodeOf(step: StepData, depth: number): Node {
    const { world } = this
    switch (step?.kind) {
      case 'together':
        return { kind: 'together', children: step.steps.map((child) => this.add(child, depth + 1)) }
      case 'wait':
        return { kind: 'wait', ticks: checkedTicks(world, 'seconds', step.seconds) }
      case 'destroy':
        return { kind: 'destroy', target: this.#changed(step.target) }
      case 'set':
      case 'tween': {
        const { owner, values, options } = step
        world.use(owner)
        if (step.target === undefined) this.changesSimulation = true
        const target = step.target === undefined ? null : this.#changed(step.target)
        const write = { target, owner: owner.name, values: plainValues(owner, values) }
        if (step.kind === 'set') return { kind: 'set', ...write }
        const timing = timingOf(world, options)
        checkOption('whileFrozen', true, !timing.whileFrozen, 'it to playSequence, and not to one of its tweens')
        planTracks(owner, values, options.from)
        return { kind: 'tween', ...write, from: plainValues(owner, options.from ?? {}), timing }
      }
      case 'emit': {
        world.use(checkedEvent(step.type))
        checkOptionNames('Step.emit', step.options, ['whenSkipped'])
        const values = plainValues(step.type, step.values)
        if (!((values.entity as Entity) < 0)) this.changesSimulation = true
        else if (this.namesShown)
          throw unsaveable(world, values.entity as Entity, 'Emit that from a sequence of its own.')
        else this.shownEntity = values.entity as Entity
        const whenSkipped = checkedFlag('whenSkipped', step.options.whenSkipped ?? true)
        return { kind: 'emit', event: step.type.name, values, whenSkipped }
      }
      case 'waitFor': {
        world.use(checkedEvent(step.type))
        checkOptionNames('Step.waitFor', step.options, ['timeout'])
        const { timeout = Infinity } = step.options
        const ticks = timeout === Infinity ? timeout : checkedTicks(world, 'timeout', timeout)
        return { kind: 'waitFor', event: step.type.name, values: this.#wanted(step.type, step.values), ticks }
      }
      default: {
        const hint =
          typeof step === 'function' ? ' No save could hold a function: use Step.emit, and listen for that.' : ''
        const message = `A sequence cannot have a step of type ${typeof step}. Make each with a function of Step.${hint}`
        throw new PlaysetError('INVALID_VALUE', message)
      }
    }
  }

  #changed(target: Target): Entity | string {
    const saved = this.#saved(target)
    const entity = typeof saved === 'string' ? (this.world.find(saved) ?? Infinity) : saved
    if (entity > 0) this.changesSimulation = true
    return saved
  }

  #saved(target: Target): Entity | string {
    const { world } = this
    const given = (isEntityHolder(target) ? target.current : target) ?? 0
    if (typeof given !== 'string' && typeof given !== 'number') {
      throw new PlaysetError(
        'INVALID_VALUE',
        `A step cannot have a target of type ${typeof given}. Give an entity, a ref or a name.`,
      )
    }
    if (typeof given === 'string' || given >= 0) return given
    this.shownEntity = given
    if (!this.namesShown) return given
    if (!world.isAlive(given)) return 0
    const name = world.nameOf(given)
    if (name !== undefined && world.find(name) === given) return name
    throw unsaveable(world, given, 'Give it a name of its own, or a sequence of its own.')
  }

  /** The values that an awaited event has to have. */
  #wanted({ name, fields }: EventType, given: AnyValues): AnyValues {
    const values: Record<string, unknown> = {}
    for (const [field, value] of Object.entries(given)) {
      if (value === undefined) continue
      const isTarget = fields[field]?.kind === 'entity' || fields[field]?.kind === 'target'
      if (!isTarget) checkValues(name, fields, { [field]: value })
      if (!isTarget && (typeof value === 'object' || fields[field].axes)) {
        const fix = 'Give only numbers, texts, booleans and targets.'
        throw new PlaysetError('INVALID_VALUE', `Step.waitFor cannot compare ${name}.${field}. ${fix}`)
      }
      values[field] = isTarget ? this.#saved(value as Target) : value
    }
    return values
  }
}

function checkedEvent(type: EventType): EventType {
  if (type?.kind === 'event') return type
  throw new PlaysetError('INVALID_DEFINITION', `A step expected a defined event, not ${typeof type}. Check the import.`)
}

function unsaveable(world: World, entity: Entity, fix: string): PlaysetError {
  const message = `A sequence that changes the game is saved, so it cannot hold the presentation-only ${world.describe(entity)}.`
  return new PlaysetError('INVALID_VALUE', `${message} ${fix}`, { entity })
}

/** Checked values with their refs and live vectors read, as a field of plain data would store them. */
function plainValues({ name, fields }: Owner | EventType, given: AnyValues): AnyValues {
  checkValues(name, fields, given)
  const values: Record<string, unknown> = {}
  for (const [field, value] of Object.entries(given)) {
    const { kind } = fields[field]
    const isRef = (kind === 'entity' || kind === 'target') && isEntityHolder(value)
    if (value !== undefined) values[field] = isRef ? (value.current ?? 0) : value
  }
  return object(values).initial
}
