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

const MAX_CLIP_FILES = 256

const isObjectOf = (value: unknown, type: 'string' | 'number'): value is object =>
  typeof value === 'object' && value !== null && Object.values(value).every((part) => typeof part === type)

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
   * own space, so its position, rotation and scale at rest do not count. Only an `Animator` plays clips on it. A
   * node with no name is `node_0` and so on, and a name that recurs gets `_2`.
   */
  node: '',
  /**
   * The names of nodes to leave out, with those below them. A collider that takes the model leaves them out too.
   * `ModelNodes` sets it to the nodes that have become entities.
   */
  omit: /* @__PURE__ */ object<readonly string[]>([], {
    accepts: (names) => Array.isArray(names) && names.every((name) => typeof name === 'string'),
    expectation: () => "a list of the names of nodes, as in ['Door', 'Crate.001']",
  }),
  /**
   * Further glTF files whose clips the model's `Animator` can play, as a list of URLs or by the name to give each one's
   * clip: `{ run: 'Running.glb' }`. In a list, clips keep their names, and a file's only clip also gets the file's. Bones
   * are matched by name, whatever their prefix and punctuation, and keep the model's own lengths. Where their axes differ,
   * both files have to rest in a like pose, such as a T or an A. No tick runs while they load. At most 256 files.
   */
  clips: /* @__PURE__ */ object<readonly string[] | Readonly<Record<string, string>>>([], {
    accepts: (files) => isObjectOf(files, 'string') && Object.keys(files).length <= MAX_CLIP_FILES,
    expectation: () =>
      `up to ${MAX_CLIP_FILES} URLs of glTF files, in a list or by clip name, as in { run: 'Running.glb' }`,
  }),
  /**
   * The weights of a glTF model's morph targets by name, as in `{ smile: 0.8 }`, in every mesh that has one of that name.
   * They replace what a clip or the file gives. They are only drawn, and change no collider.
   */
  morphs: /* @__PURE__ */ object<Readonly<Record<string, number>>>(
    {},
    {
      accepts: (weights) => isObjectOf(weights, 'number') && !Array.isArray(weights),
      expectation: 'weights by the name of their morph target, as in { smile: 0.8 }',
    },
  ),
  /**
   * The name of one of a glTF model's material variants, as `getVariants` lists them, or `''` for its own materials. A
   * variant's textures load when it is first shown, and until then the entity stays as it was. A level of a `Lod` that
   * has a `src` keeps its own materials.
   */
  variant: '',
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
  otherFiles: ({ clips }) => Object.values(clips),
  reloadOn: ['clips'],
  clipsOf({ world, entity, values, file: outline, otherFiles, report }) {
    const files = Object.entries(values.clips).map(([name, url], i) => ({
      url,
      name: Array.isArray(values.clips) ? undefined : name,
      clips: otherFiles[i]?.clips,
    }))
    const clips = outline?.clips.with(files, report)
    if (clips && clips.byName.size > 0) return clips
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
