import type { Component, ListenerProps } from '../../kernel/ecs/definitions.js'
import type { Schema } from '../../kernel/ecs/schema.js'
import { withLoader, type HasFile } from '../files/with-file.js'
import { ClipLoader } from './clip-loader.js'
import type { ClipSource } from './clip-source.js'

/** Like `withFile`, and also hands the file's clips to the entity's `Animator`. Saves and restores need no more. */
export function withClips<S extends Schema & { src: string }, Listeners extends ListenerProps, File>(
  component: Component<S, Listeners>,
  source: ClipSource<S, File>,
): Component<S, Listeners> & HasFile<File> {
  const { asset, reloadOn } = source
  return withLoader(component, { asset, reloadOn, create: (world, loading) => new ClipLoader(world, loading, source) })
}
