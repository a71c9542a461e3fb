import {
  defineComponent,
  defineService,
  excerpt,
  getClipFile,
  listNames,
  PlaysetError,
  type Component,
  type NoFields,
  type Service,
  type World,
} from '../../engine.js'
import { mayBeGltf, type GltfOutline } from './gltf-outline.js'
import { MeshRenderer } from './mesh-renderer.js'

/** An error lists at most this many names. */
const MAX_LISTED = 100
/** A longer URL, such as a data URL, is cut short in an error. */
const MAX_URL_LENGTH = 200

const schema = {
  /** The node or bone, exactly as the file names it. */
  name: '',
  /** False hides the node's meshes and those below it. Entities attached to it stay. */
  visible: true,
}

const PartChecks: Service<void> = /* @__PURE__ */ defineService('playset/PartChecks', { create: checkPartsAtTicks })

/**
 * Makes its entity stand for a node or bone of its parent's glTF model. A `Material` on it restyles that node, and its
 * children are drawn on it. The node's pose is only drawn: to the simulation this is an ordinary child of the model.
 */
export const Part: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent('playset/Part', schema, {
  services: [PartChecks],
  onAdd: ({ world }) => world.use(PartChecks),
})

/**
 * Checks each changed `Part` before the next tick. By then its model has loaded, and changes to both have been made.
 */
function checkPartsAtTicks(world: World): void {
  const { hierarchy, entities } = world
  const parts = world.store(Part)
  const renderers = world.store(MeshRenderer)
  const partChanges = world.changes(Part)
  const modelChanges = world.changes(MeshRenderer)
  const reported = new Set<string>()

  function check(index: number): void {
    const name = parts.columns.name[index]
    const parent = hierarchy.parent(index)
    const src = parent >= 0 && renderers.has(parent) ? renderers.columns.src[parent] : ''
    const names = src ? getClipFile<GltfOutline>(world, entities.at[parent], MeshRenderer)?.partNames : undefined
    if (names?.has(name)) return
    // A glTF model that failed to load has had an error of its own.
    if (!names && mayBeGltf(src)) return
    // A crowd with the same mistake gets one error.
    const key = `${src} ${name}`
    if (reported.has(key)) return
    reported.add(key)

    const message = names
      ? unknownPartMessage(src, name, world.describe(entities.at[parent]), names)
      : `The part "${name}" has no model. Put it directly inside an entity whose MeshRenderer has a glTF src.`
    world.report(new PlaysetError('UNKNOWN_PART', message, { entity: entities.at[index] }))
  }

  function tickWillStart(): void {
    const changed = partChanges.take()
    const models = modelChanges.take()
    for (let i = 0; i < models.size; i++) {
      for (let child = hierarchy.firstChild(models.items[i]); child >= 0; child = hierarchy.nextSibling(child)) {
        changed.add(child)
      }
    }
    for (let i = 0; i < changed.size; i++) if (parts.has(changed.items[i])) check(changed.items[i])
  }

  world.observe({ tickWillStart }, { name: 'playset/parts' })
}

function unknownPartMessage(src: string, name: string, owner: string, names: ReadonlySet<string>): string {
  const file = src.length > MAX_URL_LENGTH ? excerpt(src) : src
  const listed = listNames([...names], MAX_LISTED)
  const fix = listed ? `Use one of: ${listed}.` : 'It names no nodes at all. Name them, and export it again.'
  return `${file} has no part "${name}" for ${owner}. ${fix}`
}
