import { Animator } from '../animation/animator.js'
import { Cast } from '../animation/cast.js'
import { Playback } from '../animation/playback.js'
import { ViewInput } from '../camera/view-input.js'
import type { Entity } from '../ecs/entities.js'
import { mayBeGltf, MeshRenderer, ModelLink } from '../mesh/mesh-renderer.js'
import type { WorldInternals } from '../world/world.js'
import { outlineAsset, quietOutlineAsset, type GltfOutline } from './gltf-outline.js'
import { ModelSaves } from './model-saves.js'

/** So that the next bullet does not hold the clock. An outline is small. */
const SPARE_FILES = 64

/** From now on each `MeshRenderer` with a glTF model gets its clips, and an `Animator` if there are any. */
export function startGltfCast(world: WorldInternals): void {
  if (world.disposed || world.service(ModelLink).cast) return
  const playback = world.service(Playback)
  const { unanimated } = world.service(ModelSaves)
  const cast = new Cast<GltfOutline | undefined>(world, {
    component: MeshRenderer,
    get asset() {
      return world.service(ViewInput).views?.length ? quietOutlineAsset : outlineAsset
    },
    spareFiles: SPARE_FILES,
    readsFile: mayBeGltf,
    clipsFor(read, outline, _report, entity: Entity) {
      const url = read('src') as string
      if (!mayBeGltf(url)) return undefined
      const isAnimated = outline !== undefined && outline.clips.size > 0
      // A still model leaves the Animator to a sprite or character on the same entity.
      if (!isAnimated && playback.sourceAt(world.entities.indexOf(entity))) return undefined
      if (isAnimated && !unanimated.delete(entity) && !world.has(entity, Animator)) world.add(entity, Animator)
      return {
        owner: MeshRenderer.name,
        url,
        hasFailed: !outline,
        isStill: outline?.clips.size === 0,
        names: () => [...(outline?.clips.keys() ?? [])],
        find: (name) => outline?.clips.get(name),
      }
    },
  })
  world.service(ModelLink).cast = cast
  const store = world.registry.store(MeshRenderer)
  world.entities.at.forEach((entity, index) => {
    if (store.has(index) && mayBeGltf(store.table.column('src')[index] as string)) cast.load(entity)
  })
}
