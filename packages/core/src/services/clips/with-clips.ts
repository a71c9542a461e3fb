import type { Component, ListenerProps } from '../../kernel/ecs/definitions.js'
import type { Schema } from '../../kernel/ecs/schema.js'
import type { World } from '../../kernel/world/world-api.js'
import { withLoader, type HasFile } from '../files/with-file.js'
import { Playback } from './animator.js'
import { ClipLoader } from './clip-loader.js'
import type { ClipSource } from './clip-source.js'

/** Like `withFile`, and also hands the file's clips to the entity's `Animator`. Saves and restores need no more. */
export function withClips<S extends Schema & { src: string }, Listeners extends ListenerProps, File>(
  component: Component<S, Listeners>,
  source: ClipSource<S, File>,
): Component<S, Listeners> & HasFile<File> {
  const { asset, reloadOn } = source
  const create = (world: World, loading: Component<S>): ClipLoader<S, File> => new ClipLoader(world, loading, source)
  return withLoader(component, { asset, reloadOn, restoreAfter: [Playback], create })
}
