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
import { Sync } from '../world/react-sync.js'

function rebind(world: WorldInternals, entities: ReadonlyMap<Declared, Entity | undefined>): void {
  const sync = world.service(Sync)
  for (const entity of sync.declared.keys()) if (entity > 0) sync.declared.delete(entity)
  for (const handle of sync.mounted) {
    if (handle.lent) handle.index = world.entities.indexOf(handle.entity)
    else if (entities.has(handle) && adopt(handle, entities.get(handle))) sync.defer(handle.render)
  }
  sync.declared.delete(0)
}

/** Says whether it has to render again. */
function adopt(handle: EntityHandle, saved: Entity | undefined): boolean {
  const previous = handle.entity
  const entity = saved ?? 0
  const isDestroyed = saved === undefined ? handle.isDestroyed : saved === 0
  handle.standFor(entity)
  if (entity === previous && isDestroyed === handle.isDestroyed) return false
  handle.isDestroyed = isDestroyed
  moveRef(previous, handle.props?.ref, undefined)
  moveRef(entity, undefined, handle.props?.ref)
  for (const tag of handle.tags) {
    tag.stops?.forEach((stop) => stop())
    tag.stops = undefined
    tag.connect()
  }
  return true
}

/**
 * The code behind `world.snapshot`, `restore` and `hash`. A world has it if it came from `createWorld`, `useWorld`,
 * `useRenderLoop` or `renderGame`; any other needs `<Game uses={[Saving]}>`.
 */
export const Saving: Service = /* @__PURE__ */ defineService('playset/Saving', {
  create(given) {
    const world = internalsOf(given)
    world.service(Savers).jsx = {
      get mounted() {
        return world.service(Sync).mounted
      },
      rebind: (entities) => rebind(world, entities),
    }
  },
})

export function withSaving<Kind extends World>(world: Kind): Kind {
  world.service(Saving)
  return world
}

/** Makes a world. A page, or a server, can hold any number. */
export function createWorld(options?: WorldOptions): World {
  return withSaving(createPlainWorld(options))
}
