import {
  defineComponent,
  defineService,
  findDefinition,
  object,
  oneOf,
  PlaysetError,
  savedRows,
  target,
  type Component,
  type Entity,
  type EntityContext,
  type Tick,
  type World,
} from '../../engine.js'
import { EASES } from './eases.js'
import { timingOf, type AnyValues } from './options.js'
import { planTracks, type Owner } from './plan-tracks.js'
import { Problems } from './problems.js'
import { TweenFinish } from './tween-finish.js'
import { Tweens } from './tweens.js'

const isValues = (value: unknown): boolean => typeof value === 'object' && value !== null && !Array.isArray(value)
const valuesRule = { accepts: isValues, expectation: 'values by field, as in { position: [0, 1, 0] }' }

const tweenSchema = {
  /** The name of the component whose fields it changes. */
  component: 'playset/Transform',
  /** The name of a resource, to change that in place of a component. */
  resource: '',
  /** The entity to change, where that is another than its own. */
  target: /* @__PURE__ */ target(),
  /** Makes its parent the default target. The tag sets it, since each tag is a child entity. */
  ofParent: false,
  to: /* @__PURE__ */ object<AnyValues>({}, valuesRule),
  from: /* @__PURE__ */ object<AnyValues>({}, valuesRule),
  duration: 1,
  ease: /* @__PURE__ */ (() => oneOf(...EASES))(),
  delay: 0,
  repeat: 0,
  yoyo: false,
  relative: false,
  whileFrozen: false,
  /** Whether it has started its tween. Clear it to play again. */
  started: false,
  /** Of its tween, for `world.cancel` and `skipToEnd`. */
  id: 0,
}

function ownerOf(world: World, entity: Entity): Owner {
  const { resource, component } = world.get(entity, Tween)
  const owner = resource ? findDefinition(world, 'resource', resource) : findDefinition(world, 'component', component)
  if (owner) return owner
  throw new PlaysetError('INVALID_DEFINITION', `Nothing is defined as "${resource || component}". Check the name.`)
}

function targetOf(world: World, entity: Entity): Entity | undefined {
  const values = world.get(entity, Tween)
  if (values.target) return world.service(Problems).resolve(values.target)
  const found = values.ofParent ? world.parent(entity) : entity
  if (found !== undefined) return found
  throw new PlaysetError('INVALID_VALUE', 'It has no entity to change. Put it inside an <Entity>, or give it a target.')
}

/** Gives the id, or 0 where there is nothing to do. */
function startTween(world: World, listener: Entity): number {
  const { to, from, duration, ease, delay, repeat, yoyo, relative, whileFrozen } = world.get(listener, Tween)
  if (Object.values({ ...from, ...to }).every((value) => value === undefined)) return 0
  const owner = ownerOf(world, listener)
  const timing = timingOf(world, { duration, ease, delay, repeat, yoyo, relative, whileFrozen })
  const plans = planTracks(owner, to, from)
  const entity = owner.kind === 'resource' ? 0 : targetOf(world, listener)
  if (entity === undefined) return 0
  const isSimulated = owner.kind === 'resource' || savedRows(world, owner).has(world.entities.indexOf(entity))
  if (listener < 0 && isSimulated && !owner.options.presentation) {
    const fix = 'Put it in a child <Entity> with what it is to change, or call tween() from a system.'
    throw new PlaysetError('INVALID_VALUE', `It is only for show, so it cannot change the saved ${owner.name}. ${fix}`)
  }
  return world.service(Tweens).start({ entity, owner, plans, timing, scope: 0, listener })
}

/** Gives 0 for one that cannot start, and reports why. */
function tryToStart(world: World, entity: Entity): number {
  const { ofParent, resource, component, to } = world.get(entity, Tween)
  try {
    return startTween(world, entity)
  } catch (cause) {
    if (!(cause instanceof PlaysetError) || cause.code === 'SYSTEM_FAILED') throw cause
    const subject = (ofParent && world.parent(entity)) || entity
    const message = `The Tween of ${world.describe(subject)} cannot start: ${cause.message}`
    const key = `${cause.code} ${resource || component} ${Object.keys(to).join()}`
    world.service(Problems).report(key, new PlaysetError(cause.code, message, { entity: subject, cause }))
    return 0
  }
}

function followStarted({ world, entity }: EntityContext): void {
  const { started, id: earlier } = world.get(entity, Tween)
  // The earlier one ends last, since what has only a `from` goes to where that was heading.
  const id = started ? tryToStart(world, entity) : 0
  world.cancel(earlier)
  if (world.has(entity, Tween)) world.get(entity, Tween).id = id
}

/** A tag's entity is made ahead of its parent's components, so the tag starts it once React has committed them. */
function add({ world, entity }: EntityContext): void {
  world.store(Tween).writeUnchecked(world.entities.indexOf(entity), { started: false, id: 0 })
  const values = world.get(entity, Tween)
  if (!values.ofParent) values.started = true
}

function areAllStarted(world: World): boolean {
  const { indices } = world.query(Tween)
  const { started } = world.store(Tween).columns
  for (let i = 0; i < indices.length; i++) if (started[indices[i]] === 0) return false
  return true
}

function startTweens({ world }: Tick): void {
  if (!areAllStarted(world)) world.query(Tween).each((_entity, values) => (values.started = true))
}

/** A release of the game that declares other values runs no hook, so its tween is started anew here. */
const UpdatedTweens = /* @__PURE__ */ defineService('playset/UpdatedTweens', {
  create: () => undefined,
  restoreAfter: [Tweens],
  restore(_state, _saved, { world, updated }) {
    for (const entity of updated) if (world.has(entity, Tween)) world.get(entity, Tween).started = false
  },
})

function defineTween(): Component<typeof tweenSchema, { onFinish: typeof TweenFinish }> {
  const settings = Object.keys(tweenSchema).filter((name) => name !== 'id')
  const seconds = { min: 0, max: 10, unit: 's' }
  return defineComponent('playset/Tween', tweenSchema, {
    systems: [[startTweens, { name: 'playset/start-tweens', idle: areAllStarted }]],
    services: [Tweens, UpdatedTweens],
    listeners: { onFinish: TweenFinish },
    hints: {
      target: { entityName: true },
      duration: seconds,
      delay: seconds,
      repeat: { min: -1, step: 1 },
      started: { runTime: true },
      id: { runTime: true },
    },
    onAdd: add,
    onChange: Object.fromEntries(settings.map((name) => [name, followStarted])),
    onRemove: ({ world, entity }) => void world.cancel(world.get(entity, Tween).id),
  })
}

/**
 * Declares a tween, with the options of `tween` as its fields. It starts when it is added, starts again from where the
 * fields are when one of its own changes, and ends when it is removed.
 */
export const Tween: Component<typeof tweenSchema, { onFinish: typeof TweenFinish }> = /* @__PURE__ */ defineTween()
