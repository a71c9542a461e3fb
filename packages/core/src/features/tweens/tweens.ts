import {
  defineService,
  findDefinition,
  Freeze,
  isDevelopment,
  PlaysetError,
  withSavedCameraWrites,
  type Entity,
  type Service,
  type Target,
  type World,
} from '../../engine.js'
import { addTrack } from './add-track.js'
import type { Timing } from './options.js'
import type { Owner, TrackPlan, TrackValue } from './plan-tracks.js'
import { Problems } from './problems.js'
import { hashTracks, restoreTracks, saveTracks, type SavedTracks } from './saved-tracks.js'
import { TrackPlayer } from './track-player.js'
import { TweenedFields, type TweenedField } from './tweened-field.js'

/** The most fields that can be tweened at once, by simulated tweens and by those for show. */
const MAX_TRACKS = 1_000_000

/** A checked tween. Its entity is alive, and is 0 for a resource. */
export interface TweenRequest {
  readonly entity: Entity
  readonly owner: Owner
  readonly plans: readonly TrackPlan[]
  readonly timing: Timing
  /** The scope that it ends with, or 0. */
  readonly scope: number
  /** The entity of the `Tween` component that asks, or 0. */
  readonly listener: Entity
}

/** All the tweens of one world. */
export class WorldTweens {
  readonly fields: TweenedFields
  readonly simulated: TrackPlayer
  /** Those with negative ids, which no save holds. */
  readonly shown: TrackPlayer
  readonly stopObserving: () => void

  constructor(private readonly world: World) {
    this.fields = new TweenedFields(world)
    this.simulated = new TrackPlayer(world, this.fields.all)
    this.shown = new TrackPlayer(world, this.fields.all)
    this.stopObserving = world.observe({ sceneEnded: (scope) => this.#cancelScope(scope) }, { name: 'playset/tweens' })
  }

  /** Gives its id. Throws, and changes nothing, if its entity lacks the component. */
  start(request: TweenRequest): number {
    const { world } = this
    const { entity, owner, plans, timing, scope, listener } = request
    world.use(owner)
    // Whether an entity has a component that is only for show must not decide which ids are given out.
    if (owner.kind === 'component' && !owner.options.presentation) requireComponent(world, entity, owner)
    const isShown = entity < 0 || listener < 0
    const player = isShown ? this.shown : this.simulated
    if (player.list.runningCount + plans.length > MAX_TRACKS) {
      const fix = 'Cancel those that are no longer needed, and start each once and not in every tick.'
      throw new PlaysetError('WORLD_FULL', `Over ${MAX_TRACKS} fields would be tweened at once. ${fix}`)
    }
    const id = world.issueId(isShown)
    player.noteStart(id)
    const index = Math.max(0, world.entities.indexOf(entity))
    const header = { id, entity, index, timing, scope, listener }
    const fields = plans.map(({ name, shape }) => this.fields.get({ kind: owner.kind, owner: owner.name, name, shape }))
    for (const [i, plan] of plans.entries()) addTrack(player.list, header, fields[i], plan)
    if (isDevelopment() && fields.some(({ isPosition }) => isPosition)) warnIfFollowing(world, entity)
    // Only now, since a write may run a hook that starts another tween.
    const writeStarts = (): void => plans.forEach(({ from }, i) => this.#writeStart(fields[i], index, from))
    if (owner.options.presentation) withSavedCameraWrites(world, writeStarts)
    else writeStarts()
    return id
  }

  isPending(id: number): boolean {
    return this.#playerOf(id).rowsOf(id).length > 0
  }

  cancel(id: number): void {
    const { list } = this.#playerOf(id)
    for (const row of list.rowsOf(id)) list.end(row)
  }

  skip(id: number): boolean {
    this.fields.refresh()
    return withSavedCameraWrites(this.world, () => this.#playerOf(id).skip(id))
  }

  advance(): void {
    const isFrozen = this.world.resource(Freeze).active
    this.fields.refresh()
    this.simulated.advance(isFrozen)
    this.shown.advance(isFrozen)
  }

  get isIdle(): boolean {
    const isFrozen = this.world.resource(Freeze).active
    return !this.simulated.hasWork(isFrozen) && !this.shown.hasWork(isFrozen)
  }

  #playerOf(id: number): TrackPlayer {
    return id < 0 ? this.shown : this.simulated
  }

  /** Writes what the `from` option gives. */
  #writeStart(field: TweenedField, index: number, { numbers, text }: TrackValue): void {
    const axes = numbers.reduce((bits, number, axis) => (Number.isNaN(number) ? bits : bits | (1 << axis)), 0)
    if (axes === 0) return
    if (text === undefined) field.write(index, numbers, axes)
    else field.writeColor(index, text)
    if (field.isPosition) this.world.teleported.add(index)
  }

  #cancelScope(scope: number): void {
    const { columns, size } = this.simulated.list
    for (let row = 0; row < size; row++)
      if (scope !== 0 && columns.scope[row] === scope) this.world.cancel(columns.id[row])
  }
}

/** The component is found by its name, so that a game with tweens need not import cameras. */
function warnIfFollowing(world: World, entity: Entity): void {
  const follow = findDefinition(world, 'component', 'playset/FollowCamera')
  const target = follow && (world.tryGet(entity, follow)?.target as Target | undefined)
  if (!target || world.resolve(target) === undefined) return
  const problem = `a tween moves ${world.describe(entity)}, which its FollowCamera puts back in every frame.`
  const fix = 'Tween the "lookOffset" of the FollowCamera, give it another "target", or set that to null meanwhile.'
  world.service(Problems).warn('following', `${problem} ${fix}`)
}

export function requireComponent(world: World, entity: Entity, component: Extract<Owner, { kind: 'component' }>): void {
  if (world.has(entity, component)) return
  const message = `There is no ${component.name} on ${world.describe(entity)} for a tween or a step to write. Add it first.`
  throw new PlaysetError('MISSING_COMPONENT', message, { entity })
}

export const Tweens: Service<WorldTweens> = /* @__PURE__ */ defineService('playset/Tweens', {
  create: (world) => new WorldTweens(world),
  systems: [
    [
      ({ world }) => world.service(Tweens).advance(),
      { name: 'playset/tweens', idle: (world) => world.service(Tweens).isIdle },
    ],
  ],
  save: ({ simulated, fields }, world) => saveTracks(world, simulated.list, fields.all),
  hash: ({ simulated, fields }, world) => hashTracks(world, simulated.list, fields.all),
  restore({ simulated, shown, fields }, saved, { scopes }) {
    restoreTracks(simulated.list, fields, saved as SavedTracks | undefined, scopes)
    simulated.followRestore()
    shown.followRestore()
  },
  isPending: (tweens, id) => tweens.isPending(id),
  cancel: (tweens, id) => tweens.cancel(id),
  dispose: (tweens) => tweens.stopObserving(),
})
