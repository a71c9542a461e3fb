import type { Component, Resource, Schema, Target, World } from '../../engine.js'
import { timingOf, type AnyOptions, type AnyValues, type TweenOptions, type TweenValues } from './options.js'
import { checkOwner, planTracks, type Owner } from './plan-tracks.js'
import { Problems } from './problems.js'
import { requireComponent, Tweens } from './tweens.js'

/** The arguments of a tween after the world, in either form. A resource has no target. */
export interface TweenArguments {
  readonly target: Target | undefined
  readonly owner: Owner
  readonly values: AnyValues
  readonly options: AnyOptions
}

export function readArguments(given: readonly unknown[]): TweenArguments {
  const first = given[0] as Partial<Owner> | undefined
  const hasTarget = first?.kind === undefined
  const [owner, values, options = {}] = given.slice(hasTarget ? 1 : 0) as [Owner, AnyValues, AnyOptions?]
  checkOwner(owner, hasTarget ? 'component' : 'resource')
  return { target: hasTarget ? ((given[0] as Target | undefined) ?? 0) : undefined, owner, values, options }
}

/**
 * Changes fields of an entity's component over time, and gives an id for `world.cancel` and `skipToEnd`. It takes its
 * first step in the next tick, ahead of the game's own systems, ends on exactly the given values, and emits `TweenFinish`.
 * It is saved, replayed and rewound, and stands still in a `Freeze`.
 *
 * - Only the fields and axes that are given are written, so `{ position: { y: 2 } }` leaves x and z to others.
 * - `rotation` goes through every angle on the way, so 0 to 2π is a whole turn, and one number is an angle about Z. A
 *   quaternion takes the shortest way. Colours are mixed in sRGB, and an `i32` is rounded.
 * - When it begins, it takes its axes over from the tweens that are writing them. One that has none left ends there.
 *   A `yoyo` that takes over from another starts where that one did, so both leave the field as they found it.
 * - It ends, with no event, when its entity is destroyed or loses the component. For a target that is not there it does
 *   nothing and gives 0. A target that lacks the component throws `MISSING_COMPONENT`.
 * - On a presentation-only entity it is not saved either, and has a negative id.
 */
export function tween<S extends Schema>(
  world: World,
  target: Target,
  component: Component<S>,
  values: NoInfer<TweenValues<S>>,
  options?: NoInfer<TweenOptions<S>>,
): number
/** Changes fields of a resource over time. Like a delayed event, it ends with the `<Scene>` that is mounted now. */
export function tween<S extends Schema>(
  world: World,
  resource: Resource<S>,
  values: NoInfer<TweenValues<S>>,
  options?: NoInfer<TweenOptions<S>>,
): number
export function tween(world: World, ...given: unknown[]): number {
  const { target, owner, values, options } = readArguments(given)
  const timing = timingOf(world, options)
  const plans = planTracks(owner, values, options.from)
  const entity = target === undefined ? 0 : world.service(Problems).resolve(target)
  if (entity === undefined) return 0
  if (owner.kind === 'component') requireComponent(world, entity, owner)
  return world
    .service(Tweens)
    .start({ entity, owner, plans, timing, scope: entity === 0 ? world.scope : 0, listener: 0 })
}
