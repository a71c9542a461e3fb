import type { Cast } from '../animation/cast.js'
import { defineComponent, type Component, type EntityContext } from '../ecs/definitions.js'
import { color, oneOf } from '../ecs/fields.js'
import type { NoFields } from '../ecs/schema.js'
import { defineService } from '../ecs/services.js'
import type { GltfOutline } from '../gltf/gltf-outline.js'
import type { WorldInternals } from '../world/world.js'

const schema = {
  /** Each is centred and fits a unit cube, except the capsule, which is 2 tall. Plane and torus face +Z. */
  shape: /* @__PURE__ */ oneOf('box', 'sphere', 'plane', 'cylinder', 'cone', 'capsule', 'torus'),
  /** The URL of a glTF or OBJ model, which is drawn in place of the shape. No tick runs while a glTF file is read. */
  src: '',
  /** Multiplies a model's own colours. */
  color: /* @__PURE__ */ color(),
  /** `false` hides this mesh alone, and not the entity's children. */
  visible: true,
}

/** Holds what gives models their clips, whose code is fetched with a world's first glTF model. */
export const ModelLink = /* @__PURE__ */ defineService('playset/Model', {
  create: (): { cast?: Cast<GltfOutline | undefined> } => ({}),
})

/** A URL with no extension tells nothing, so only OBJ is ruled out. */
export const mayBeGltf = (src: string): boolean => !/^$|\.obj($|[?#])/i.test(src)

function load({ world: given, entity }: EntityContext): void {
  const world = given as WorldInternals
  const { cast } = world.service(ModelLink)
  // Not through a view, which a crowd would pay for once per member.
  const src = world.registry.store(MeshRenderer).table.column('src')[world.entities.indexOf(entity)] as string
  if (cast) cast.load(entity)
  else if (mayBeGltf(src))
    world.hold(
      import('../gltf/fetch-gltf-cast.js').then((code) => code.default(world)),
      src,
    )
}

/** Draws a built-in shape or a model. Entities with the same one share a draw call, whatever their colours. */
export const MeshRenderer: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/MeshRenderer',
  schema,
  {
    onAdd: load,
    onChange: { src: load },
    onRemove: ({ world, entity }) => world.service(ModelLink).cast?.unload(entity),
  },
)
