import {
  defineComponent,
  defineService,
  excerpt,
  getFile,
  listNames,
  PlaysetError,
  type Component,
  type Entity,
  type NoFields,
  type Service,
  type World,
} from '../../engine.js'
import { outlineAsset, type GltfOutline } from './gltf-outline.js'
import { MeshRenderer } from './mesh-renderer.js'
import { mayBeGltf } from './model-file.js'
import { ModelHooks } from './model-hooks.js'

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
  onAdd({ world, entity }) {
    world.use(PartChecks)
    holdForModel(world, world.hierarchy.parent(world.entities.indexOf(entity)))
  },
})

/** Holds the clock until the glTF model at an entity index, if there is one, has loaded. */
function holdForModel(world: World, index: number): void {
  const renderers = world.store(MeshRenderer)
  const src = index >= 0 && renderers.has(index) ? renderers.columns.src[index] : ''
  // The `MeshRenderer` has a reference of its own, and the hold lasts as long as that.
  if (mayBeGltf(src)) world.load(outlineAsset, src, { hold: true }).release()
}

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
    const names = src ? getFile<GltfOutline>(world, entities.at[parent], MeshRenderer)?.partNames : undefined
    if (names?.has(name)) return
    // A glTF model that failed to load has had an error of its own. One that still loads is checked when it has.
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

  function reparented(entity: Entity): void {
    const index = entities.indexOf(entity)
    if (parts.has(index)) holdForModel(world, hierarchy.parent(index))
  }

  function restored(): void {
    for (const index of world.query(Part).indices) holdForModel(world, hierarchy.parent(index))
  }

  world.service(ModelHooks).onModel = (entity) => {
    const index = entities.indexOf(entity)
    for (let child = hierarchy.firstChild(index); child >= 0; child = hierarchy.nextSibling(child)) {
      if (parts.has(child)) return holdForModel(world, index)
    }
  }
  world.observe({ tickWillStart, reparented, restored }, { name: 'playset/parts' })
}

function unknownPartMessage(src: string, name: string, owner: string, names: ReadonlySet<string>): string {
  const file = src.length > MAX_URL_LENGTH ? excerpt(src) : src
  const listed = listNames([...names], MAX_LISTED)
  const fix = listed ? `Use one of: ${listed}.` : 'It names no nodes at all. Name them, and export it again.'
  return `${file} has no part "${name}" for ${owner}. ${fix}`
}
