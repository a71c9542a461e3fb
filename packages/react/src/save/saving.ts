import {
  createWorld as createPlainWorld,
  defineService,
  internalsOf,
  Savers,
  type Declared,
  type Entity,
  type Service,
  type World,
  type WorldInternals,
  type WorldOptions,
} from '#core'
import type { EntityHandle } from '../entity/entity-handle.js'
import { moveRef } from '../entity/entity-props.js'
import { Hidden } from '../entity/hidden.js'
import { Sync } from '../world/react-sync.js'
import { canCommit, flushWhatCan, whenSceneMounts } from './react-state.js'

function rebind(world: WorldInternals, entities: ReadonlyMap<Declared, Entity | undefined>): void {
  const sync = world.service(Sync)
  for (const entity of sync.declared.keys()) if (entity > 0) sync.declared.delete(entity)
  const returned = new Set<EntityHandle | undefined>()
  for (const handle of sync.mounted) {
    const wasLeftOut = handle.entity === 0 && !handle.isDestroyed
    if (handle.lent) handle.index = world.entities.indexOf(handle.entity)
    else if (entities.has(handle) && adopt(handle, entities.get(handle))) sync.defer(handle.render)
    else if (returned.has(handle.parent) && handle.entity < 0 && !handle.isAlive) remake(handle)
    if (!wasLeftOut || !handle.isAlive) continue
    // It stayed mounted while a save had no place for it, so no commit will bring back what is only drawn.
    returned.add(handle)
    const lost = handle.tags.filter(({ component }) => component.options.presentation)
    sync.defer(() => lost.forEach((tag) => handle.isAlive && handle.tags.includes(tag) && tag.attach()))
  }
  sync.declared.delete(0)
}

/** Makes the next commit of a presentation-only `<Entity>` like its first. */
function remake(handle: EntityHandle): void {
  handle.entity = 0
  handle.isDestroyed = handle.isCommitted = false
  handle.props = undefined
  const sync = handle.world.service(Sync)
  sync.defer(handle.render)
  sync.defer(() => sync.defer(() => handle.setHidden(handle.isHidden)))
}

/** Says whether it has to render again. */
function adopt(handle: EntityHandle, saved: Entity | undefined): boolean {
  const previous = handle.entity
  const entity = saved ?? 0
  const isDestroyed = saved === undefined ? handle.isDestroyed : saved === 0
  handle.standFor(entity)
  if (entity === previous && isDestroyed === handle.isDestroyed) return false
  handle.isDestroyed = isDestroyed
  if (entity !== 0 && handle.isHidden) handle.world.add(entity, Hidden)
  moveRef(previous, handle.props?.ref, undefined)
  moveRef(entity, undefined, handle.props?.ref)
  for (const tag of handle.tags) {
    tag.stops?.forEach((stop) => stop())
    tag.stops = undefined
    tag.connect()
  }
  return true
}

interface SavingState {
  /** A hook has used the world, so a scene is to come. */
  isProvided: boolean
}

/**
 * The code behind `world.snapshot`, `restore` and `hash`. A world has it if it came from `createWorld`, `useWorld`,
 * `useRenderLoop` or `renderGame`; any other needs `<Game uses={[Saving]}>`.
 */
export const Saving: Service = /* @__PURE__ */ defineService('playset/Saving', {
  create(given) {
    const world = internalsOf(given)
    const state: SavingState = { isProvided: false }
    world.service(Savers).jsx = {
      get mounted() {
        return world.service(Sync).mounted
      },
      flush: () => flushWhatCan(world),
      whenFree: (needsScene) =>
        (needsScene && state.isProvided ? whenSceneMounts(world) : undefined) ??
        (canCommit(world) ? undefined : Promise.resolve()),
      rebind: (entities) => rebind(world, entities),
    }
    return state
  },
})

/** For hooks. */
export function withSaving<Kind extends World>(world: Kind): Kind {
  const state = world.service(Saving) as SavingState
  state.isProvided = true
  return world
}

/** Makes a world. A page, or a server, can hold any number. */
export function createWorld(options?: WorldOptions): World {
  const world = createPlainWorld(options)
  world.service(Saving)
  return world
}
