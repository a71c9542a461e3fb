import {
  Animator,
  color,
  defineComponent,
  defineService,
  getClipFile,
  oneOf,
  Playback,
  withClips,
  type ClipSet,
  type ClipSource,
  type Component,
  type Entity,
  type NoFields,
  type Service,
  type World,
} from '../../engine.js'
import { mayBeGltf, outlineAsset, type GltfOutline } from './gltf-outline.js'

const schema = {
  /**
   * Each is centred and fits a unit cube, except the capsule, which is 2 tall. Plane and torus face +Z. A plane shows
   * both sides.
   */
  shape: /* @__PURE__ */ oneOf('box', 'sphere', 'plane', 'cylinder', 'cone', 'capsule', 'torus'),
  /**
   * The URL of a glTF (`.glb`, `.gltf`) or OBJ model, which is drawn in place of the shape. A URL with no extension,
   * such as a `blob:` one, is told by its content. No tick runs while a glTF file is read, so its clips are there from
   * the next tick on, in Node too. The game runs while an OBJ file loads.
   */
  src: '',
  /** A name, `#rrggbb`, `rgb(r, g, b)` or `hsl(h, s%, l%)`. It multiplies a model's own colours. */
  color: /* @__PURE__ */ color(),
  /** `false` hides this mesh alone, and not the entity's children. */
  visible: true,
}

interface RemovedAnimatorsState {
  readonly world: World
  /** The restored entities whose `Animator` the game had removed. They must not get one when their model arrives. */
  readonly restored: Set<Entity>
}

/** A model with clips gets an `Animator` by itself, so a save lists the entities from which the game removed it. */
const RemovedAnimators: Service<RemovedAnimatorsState> = /* @__PURE__ */ defineService('playset/ModelSaves', {
  create: (world) => ({ world, restored: new Set<Entity>() }),
  save({ world, restored }) {
    const hasClips = (entity: Entity): boolean =>
      restored.has(entity) || (getClipFile<GltfOutline>(world, entity, MeshRenderer)?.clips.size ?? 0) > 0
    const entities = world.entities.at.filter(
      (entity) => entity > 0 && hasClips(entity) && !world.has(entity, Animator),
    )
    return entities.length > 0 ? entities : undefined
  },
  hash: () => undefined,
  restore({ restored }, saved = []) {
    restored.clear()
    for (const entity of saved as Entity[]) restored.add(entity)
  },
})

const NO_CLIPS: ClipSet['byName'] = /* @__PURE__ */ new Map()

const clipSource: ClipSource<typeof schema, GltfOutline> = {
  asset: outlineAsset,
  readsFile: mayBeGltf,
  clipsOf({ world, entity, file: outline }) {
    if (outline && outline.clips.size > 0) {
      const wasRemoved = world.service(RemovedAnimators).restored.delete(entity)
      if (!wasRemoved && !world.has(entity, Animator)) world.add(entity, Animator)
      return { byName: outline.clips }
    }
    // A model with no clips leaves the Animator to a sprite or character on the same entity.
    if (world.service(Playback).clipSetAt(world.entities.indexOf(entity))) return undefined
    return { byName: NO_CLIPS, isStill: outline !== undefined }
  },
}

/**
 * Draws a built-in shape or a model. Entities with the same one share a draw call, whatever their colours.
 *
 * This one is the data alone. The `MeshRenderer` of `playset` also draws.
 */
export const MeshRenderer: Component<typeof schema, NoFields> = /* @__PURE__ */ withClips(
  /* @__PURE__ */ defineComponent('playset/MeshRenderer', schema, {
    services: [RemovedAnimators],
    hints: { src: { url: ['glb', 'gltf', 'obj'] } },
  }),
  clipSource,
)
