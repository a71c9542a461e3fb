import { Animator } from '../animation/animator.js'
import type { Entity } from '../ecs/entities.js'
import { defineService, type Service } from '../ecs/services.js'
import { mayBeGltf, MeshRenderer, ModelLink } from '../mesh/mesh-renderer.js'
import { internalsOf, type WorldInternals } from '../world/world.js'

interface ModelState {
  readonly world: WorldInternals
  /** Restored entities whose `Animator` the game had removed, which the arrival of their model must not put back. */
  readonly unanimated: Set<Entity>
}

function restore({ world, unanimated }: ModelState, saved: unknown): void {
  unanimated.clear()
  for (const entity of (saved ?? []) as Entity[]) unanimated.add(entity)
  const { cast } = world.service(ModelLink)
  if (cast) return cast.restore()
  const store = world.registry.store(MeshRenderer)
  const sources = store.table.column('src')
  const index = world.entities.at.findIndex((_, i) => store.has(i) && mayBeGltf(sources[i] as string))
  // The first model fetches the cast, which takes up all the others.
  if (index >= 0) MeshRenderer.options.onAdd!({ world, entity: world.entities.at[index] })
}

function save({ world, unanimated }: ModelState): Entity[] | undefined {
  const { cast } = world.service(ModelLink)
  const isUnanimated = (entity: Entity): boolean =>
    entity > 0 && (unanimated.has(entity) || !!cast?.fileOf(entity)?.clips.size) && !world.has(entity, Animator)
  const entities = cast || unanimated.size > 0 ? world.entities.at.filter(isUnanimated) : []
  return entities.length > 0 ? entities : undefined
}

/** Restores the clips of glTF models. It is apart from `MeshRenderer`, so that a game with no saves does without it. */
export const ModelSaves: Service<ModelState> = /* @__PURE__ */ defineService('playset/ModelSaves', {
  create: (world) => ({ world: internalsOf(world), unanimated: new Set<Entity>() }),
  save,
  hash: () => undefined,
  restore,
})
