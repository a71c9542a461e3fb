import { defineComponent, type Component, type EntityContext } from '../ecs/definitions.js'
import { addReader } from '../ecs/change-log.js'
import type { NoFields } from '../ecs/schema.js'
import { defineService } from '../ecs/services.js'
import { PlaysetError } from '../errors/playset-error.js'
import { excerpt } from '../files/file-error.js'
import { mayBeGltf, MeshRenderer, ModelLink } from '../mesh/mesh-renderer.js'
import { observe } from '../world/observers.js'
import { internalsOf, type WorldInternals } from '../world/world.js'

/** An error lists at most this many names. */
const MAX_LISTED = 100

const schema = {
  /** The node or bone, exactly as the file names it. */
  name: '',
  /** False hides the node's meshes and those below it. Entities hung on it stay. */
  visible: true,
}

/**
 * Makes its entity stand for a node or bone of its parent's glTF model. A `Material` on it restyles that node, and its
 * children are drawn on it. The node's pose is only drawn: to the simulation this is an ordinary child of the model.
 */
export const Part: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent('playset/Part', schema, {
  get services() {
    return [PartChecks]
  },
  onAdd: ({ world }: EntityContext) => void world.service(PartChecks),
})

const PartChecks = /* @__PURE__ */ defineService('playset/PartChecks', {
  create: (world) => checkPartsAtTicks(internalsOf(world)),
})

/** At the tick, by when a model has loaded, and since a model and its parts change one after the other. */
function checkPartsAtTicks(world: WorldInternals): Set<string> {
  const { hierarchy, registry, entities } = world
  const parts = registry.store(Part)
  const renderers = registry.store(MeshRenderer)
  const changedParts = addReader(parts.changes)
  const changedModels = addReader(renderers.changes)
  const reported = new Set<string>()
  for (const index of world.query(Part).indices) changedParts.add(index)

  function check(index: number): void {
    const name = parts.table.column('name')[index] as string
    const parent = hierarchy.parent(index)
    const src = parent >= 0 && renderers.has(parent) ? (renderers.table.column('src')[parent] as string) : ''
    const names = src ? world.service(ModelLink).cast?.fileOf(entities.at[parent])?.partNames : undefined
    // A model that failed has had its own error, and a crowd shares one.
    if ((names ? names.has(name) : mayBeGltf(src)) || reported.has(`${src} ${name}`)) return
    reported.add(`${src} ${name}`)
    const entity = entities.at[index]
    const listed =
      [...(names ?? [])].slice(0, MAX_LISTED).join(', ') + (names && names.size > MAX_LISTED ? ', ...' : '')
    const message = names
      ? `${src.length > 200 ? excerpt(src) : src} has no part "${name}" for ${world.describe(entities.at[parent])}. ` +
        (listed ? `Use one of: ${listed}.` : 'It names no nodes at all.')
      : `The part "${name}" has no model. Put it directly inside an entity whose MeshRenderer has a glTF src.`
    world.faults.announce(new PlaysetError('UNKNOWN_PART', message, { entity }))
  }

  observe(world, {
    tickWillStart() {
      parts.changes.collect()
      renderers.changes.collect()
      for (let i = 0; i < changedModels.size; i++) {
        let child = hierarchy.firstChild(changedModels.items[i])
        for (; child >= 0; child = hierarchy.nextSibling(child)) changedParts.add(child)
      }
      for (let i = 0; i < changedParts.size; i++) if (parts.has(changedParts.items[i])) check(changedParts.items[i])
      changedModels.clear()
      changedParts.clear()
    },
  })
  return reported
}
