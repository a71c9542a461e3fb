import { Collider, CollisionEnter, CollisionExit, createWorld, Transform } from 'playset/core'
import type { ComponentEntry, Entity, Given, PlaysetError, Vec3Like, WorldOptions } from 'playset/core'
import { onTestFinished } from 'vitest'

export type ColliderProps = Given<(typeof Collider)['schema']>

/** A world whose collision events are written down as "enter a b", by name. */
export function createScene(options: WorldOptions = {}) {
  const errors: PlaysetError[] = []
  const world = createWorld({ capacity: 1024, onError: (error) => errors.push(error), ...options })
  onTestFinished(() => world.dispose())
  const names = new Map<Entity, string>()
  const heard: string[] = []
  world.on(CollisionEnter, ({ entity, other }) => heard.push(`enter ${names.get(entity)} ${names.get(other)}`))
  world.on(CollisionExit, ({ entity, other }) => heard.push(`exit ${names.get(entity)} ${names.get(other)}`))

  function put(name: string, position: Vec3Like, collider: ColliderProps = {}, ...more: ComponentEntry[]) {
    const entity = world.spawn([Transform, { position }], [Collider, collider], ...(more as []))
    world.setName(entity, name)
    names.set(entity, name)
    return entity
  }

  /** Runs a tick, with `update` as a system in it, and gives its events. */
  function tick(update: () => unknown = () => {}) {
    const remove = world.addSystem(update)
    world.step()
    remove()
    return heard.splice(0)
  }

  const move = (entity: Entity, position: Vec3Like) => world.set(entity, Transform, { position })
  return { world, errors, put, tick, move }
}
