import type { Component, EntityContext, ListenerProps } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import { remember } from '../../kernel/ecs/page-definitions.js'
import type { Schema } from '../../kernel/ecs/schema.js'
import { defineService, type Service } from '../../kernel/ecs/services.js'
import type { World } from '../../kernel/world/world-api.js'
import { ClipLoader } from './clip-loader.js'
import type { ClipSource } from './clip-source.js'

/**
 * Makes a component feed its entity's `Animator`. The file in its `src` field is loaded with the clock held, and the
 * clips reach the `Animator` between ticks, so a run is the same however long that took. Saves and restores need no more.
 */
export function withClips<S extends Schema & { src: string }, Listeners extends ListenerProps, File>(
  component: Component<S, Listeners>,
  source: ClipSource<S, File>,
): Component<S, Listeners> {
  const { name, options } = component
  const { services = [] } = options
  const Loader: Service<ClipLoader<S, File>> = defineService(`${name} clips`, {
    create: (world) => new ClipLoader(world, animated, source),
    restore: (loader) => loader.restore(),
    restoreAfter: services,
  })

  /** The component's own hook, if it has one, runs after the loader's. */
  const hook =
    (method: 'load' | 'unload', own: ((context: EntityContext) => void) | undefined) =>
    (context: EntityContext): void => {
      context.world.service(Loader)[method](context.entity)
      own?.(context)
    }

  const onChange = { ...options.onChange }
  for (const field of ['src', ...(source.reloadOn ?? [])]) onChange[field] = hook('load', onChange[field])

  const animated: AnimatedComponent<S, Listeners> = {
    ...component,
    clipLoader: Loader,
    options: {
      ...options,
      services: [...services, Loader],
      onAdd: hook('load', options.onAdd),
      onRemove: hook('unload', options.onRemove),
      onChange,
    },
  }
  return remember(animated)
}

interface AnimatedComponent<S extends Schema, Listeners extends ListenerProps> extends Component<S, Listeners> {
  readonly clipLoader: Service<{ fileOf(entity: Entity): unknown }>
}

/**
 * The file that an entity's component has loaded for its clips: the value of the source's `asset`. It is `undefined`
 * while that loads, if it failed, and if the component is not from `withClips`.
 */
export function getClipFile<File>(world: World, entity: Entity, component: Component): File | undefined {
  const { clipLoader } = component as Partial<AnimatedComponent<Schema, ListenerProps>>
  return clipLoader && (world.service(clipLoader).fileOf(entity) as File | undefined)
}
