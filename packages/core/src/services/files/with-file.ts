// Components that need the file which their `src` field names. `withClips` builds on this.

import { PlaysetError } from '../../base/errors/playset-error.js'
import type { AssetType } from '../../kernel/assets/asset-type.js'
import type { Component, EntityContext, ListenerProps } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import { remember } from '../../kernel/ecs/page-definitions.js'
import type { Schema } from '../../kernel/ecs/schema.js'
import { defineService, type Service } from '../../kernel/ecs/services.js'
import type { World } from '../../kernel/world/world-api.js'
import { FileLoader } from './file-loader.js'

/** A component that loads a file, as `withFile` and `withClips` make one. */
export interface HasFile<File> {
  /** What `getFile` asks. */
  readonly fileLoader: Service<{ fileOf(entity: Entity): File | undefined }>
}

/**
 * Makes a component load the file in its `src` field, for `getFile`. No tick runs while it loads, and it is handed over
 * between ticks, so a run is the same however long that took. It follows `src` and restores, is shared by all who name
 * it, and is released after the last. Its arrival counts as a change to the component, in `world.changes`.
 */
export function withFile<S extends Schema & { src: string }, Listeners extends ListenerProps, File>(
  component: Component<S, Listeners>,
  asset: AssetType<File>,
): Component<S, Listeners> & HasFile<File> {
  return withLoader(component, { asset, create: (world, loading) => new FileLoader(world, loading, asset) })
}

/**
 * The file of an entity's component from `withFile` or `withClips`. It is `undefined` where `src` is empty or the file
 * failed, while it loads, and for the rest of a tick that adds the component or changes `src`, even if it is loaded.
 */
export function getFile<File>(
  world: World,
  entity: Entity,
  component: Component & Partial<HasFile<File>>,
): File | undefined {
  if (component.fileLoader) return world.service(component.fileLoader).fileOf(entity)
  const message = `${component.name} loads no file. Give getFile the component that withFile or withClips returned.`
  throw new PlaysetError('INVALID_VALUE', message, { entity })
}

interface LoaderOptions<S extends Schema & { src: string }, File> {
  readonly asset: AssetType<File>
  /** The fields besides `src` whose change has the file handed over again. */
  readonly reloadOn?: readonly string[] | undefined
  /** The services to restore before the loader, besides those of the component. */
  readonly restoreAfter?: readonly Service[]
  readonly create: (world: World, component: Component<S>) => FileLoader<S, File>
}

/** Gives a component a loader in each world, and the hooks that keep that up to date. */
export function withLoader<S extends Schema & { src: string }, Listeners extends ListenerProps, File>(
  component: Component<S, Listeners>,
  { asset, reloadOn = [], restoreAfter = [], create }: LoaderOptions<S, File>,
): Component<S, Listeners> & HasFile<File> {
  const { name, options } = component
  if (component.fields?.src?.kind !== 'string' || typeof asset?.load !== 'function') {
    const message = `To load a file, ${name} needs a string field named "src", and a kind of file from defineAsset.`
    throw new PlaysetError('INVALID_DEFINITION', message)
  }
  const { services = [] } = options
  const Loader: Service<FileLoader<S, File>> = defineService(`${name} file`, {
    create: (world) => create(world, loading),
    // There is nothing to save, but a hot reload restores only a service that has a `save`.
    save: () => undefined,
    restore: (loader) => loader.restore(),
    restoreAfter: [...services, ...restoreAfter],
    dispose: (loader) => loader.dispose(),
  })

  /** The component's own hook, if it has one, runs after the loader's. */
  const hook =
    (method: 'load' | 'unload', own: ((context: EntityContext) => void) | undefined) =>
    (context: EntityContext): void => {
      context.world.service(Loader)[method](context.entity)
      own?.(context)
    }

  const onChange = { ...options.onChange }
  for (const field of ['src', ...reloadOn]) onChange[field] = hook('load', onChange[field])

  const loading: Component<S, Listeners> & HasFile<File> = {
    ...component,
    fileLoader: Loader,
    options: {
      ...options,
      services: [...services, Loader],
      onAdd: hook('load', options.onAdd),
      onRemove: hook('unload', options.onRemove),
      onChange,
    },
  }
  return remember(loading)
}
