import {
  color,
  defineComponent,
  object,
  oneOf,
  Playback,
  withClips,
  type ClipSet,
  type ClipSource,
  type Component,
  type EntityContext,
  type NoFields,
} from '../../engine.js'
import { outlineAsset, type GltfOutline } from './gltf-outline.js'
import { mayBeGltf } from './model-file.js'
import { ModelHooks } from './model-hooks.js'

export const SHAPE_NAMES = ['box', 'sphere', 'plane', 'cylinder', 'cone', 'capsule', 'torus'] as const

const schema = {
  /**
   * Each is centred and fits a unit cube, except the capsule, which is 2 tall. Plane and torus face +Z. A plane shows
   * both sides.
   */
  shape: /* @__PURE__ */ oneOf(...SHAPE_NAMES),
  /**
   * The URL of a glTF (`.glb`, `.gltf`) or OBJ model, which is drawn in place of the shape. A URL with no extension,
   * such as a `blob:` one, is told by its content. The game runs while a model loads, unless its entity has an
   * `Animator`, a `Part`, or a collider that takes its triangles. Those have the model from the next tick on, in Node too.
   */
  src: '',
  /**
   * The name of one node of a glTF `src`, to draw with those below it in place of the whole scene. It is drawn in its
   * own space, so its position, rotation and scale in the file do not count, and at rest, so clips do not move it. A
   * node with no name is `node_0` and so on, and a name that recurs gets `_2`.
   */
  node: '',
  /**
   * The names of nodes to leave out, with those below them. A collider that takes the model leaves them out too, and
   * what remains is drawn at rest. `ModelNodes` sets it to the nodes that have become entities.
   */
  omit: /* @__PURE__ */ object<readonly string[]>([], {
    accepts: (names) => Array.isArray(names) && names.every((name) => typeof name === 'string'),
    expectation: () => "a list of the names of nodes, as in ['Door', 'Crate.001']",
  }),
  /** A name, `#rrggbb`, `rgb(r, g, b)` or `hsl(h, s%, l%)`. It multiplies a model's own colours. */
  color: /* @__PURE__ */ color(),
  /** `false` hides this mesh alone, and not the entity's children. */
  visible: true,
}

const NO_CLIPS: ClipSet['byName'] = /* @__PURE__ */ new Map()

const clipSource: ClipSource<typeof schema, GltfOutline> = {
  asset: outlineAsset,
  readsFile: mayBeGltf,
  holdsOnlyForAnimator: true,
  clipsOf({ world, entity, file: outline }) {
    if (outline && outline.clips.size > 0) return { byName: outline.clips }
    // A model with no clips leaves the Animator to a sprite or character on the same entity.
    if (world.service(Playback).clipSetAt(world.entities.indexOf(entity))) return undefined
    return { byName: NO_CLIPS, isStill: outline !== undefined }
  },
}

function announceModel({ world, entity }: EntityContext): void {
  world.tryService(ModelHooks)?.onModel?.(entity)
  announceNodes({ world, entity })
}

function announceNodes({ world, entity }: Pick<EntityContext, 'world' | 'entity'>): void {
  world.tryService(ModelHooks)?.nodeLists?.load(entity)
}

/**
 * Draws a built-in shape or a model. Entities with the same one share a draw call, whatever their colours.
 *
 * This one is the data alone. The `MeshRenderer` of `playset` also draws.
 */
export const MeshRenderer: Component<typeof schema, NoFields> = /* @__PURE__ */ withClips(
  /* @__PURE__ */ defineComponent('playset/MeshRenderer', schema, {
    onAdd: announceModel,
    onChange: { src: announceModel, node: announceNodes },
    onRemove: ({ world, entity }) => world.tryService(ModelHooks)?.nodeLists?.unload(entity),
    hints: { src: { url: ['glb', 'gltf', 'obj'] } },
  }),
  clipSource,
)
