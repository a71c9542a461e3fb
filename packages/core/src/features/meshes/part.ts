import {
  defineComponent,
  defineService,
  Playback,
  PlaysetError,
  type Component,
  type ComponentEntry,
  type Entity,
  type EntityContext,
  type HasFile,
  type ListenerProps,
  type NoFields,
  type Schema,
  type Service,
  type Target,
  type World,
} from '../../engine.js'
import { MeshRenderer } from './mesh-renderer.js'
import type { PoseModifier } from './skeleton/pose-modifier.js'
import type { ModelPose } from './skeleton/pose.js'
import { Rigs } from './skeleton/rigs.js'

const schema = {
  /** The node or bone, exactly as the file names it, or as `node_` and its index in the file. */
  name: '',
  /** False hides the node's meshes and those below it. Entities attached to it stay. */
  visible: true,
}

const fileLoaderOf = (component: Component): Service => (component as Component & HasFile<unknown>).fileLoader

const WorldRigs: Service<Rigs> = /* @__PURE__ */ defineService('playset/PartRigs', {
  create: (world) => new Rigs(world, Part),
  restore: (rigs) => rigs.restore(),
  restoreAfter: [Playback, /* @__PURE__ */ fileLoaderOf(MeshRenderer)],
})

function addPart({ world, entity }: EntityContext): void {
  world.service(WorldRigs).addPart(entity)
}

/**
 * Makes its entity stand for a node or bone of its parent's glTF model. It has that node's pose, as the last tick left it,
 * and so its children, colliders and `worldPosition` follow the clip. Its own Transform applies to the node on top of the
 * clip, a `Material` on it restyles the node, and an `Animator` on it is a layer.
 */
export const Part: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent('playset/Part', schema, {
  services: [WorldRigs],
  onAdd: addPart,
  onChange: { name: addPart },
  onRemove: ({ world, entity }) => world.service(WorldRigs).removePart(entity),
})

/** The `Part` of this name directly inside a model's entity. Of several, the first. Throws `UNKNOWN_PART` if there is none. */
export function getPart(world: World, model: Target, name: string): Entity {
  const { hierarchy, entities } = world
  const parts = world.store(Part)
  const entity = world.resolve(model)
  const index = entities.indexOf(entity ?? 0)
  for (let child = index < 0 ? -1 : hierarchy.firstChild(index); child >= 0; child = hierarchy.nextSibling(child)) {
    if (parts.has(child) && parts.columns.name[child] === name) return entities.at[child]
  }
  const problem = entity === undefined ? 'there is no such model' : `${world.describe(entity)} has none`
  const message = `getPart looked for the part "${name}", but ${problem}. Put a <Part name="${name}"> directly inside the model's entity.`
  throw new PlaysetError('UNKNOWN_PART', message, { entity })
}

/**
 * Works out the pose of an entity's glTF model, with its clips, parts and modifiers, as the last tick left them. The entity
 * needs a `Part` or a pose modifier. It is `undefined` until the model has loaded, and in the tick that adds the first.
 */
export function getModelPose(world: World, model: Entity): ModelPose | undefined {
  return world.tryService(WorldRigs)?.wholePoseOf(world.entities.indexOf(model))
}

/** Makes a component change the pose of a glTF model. It goes on a `Part`, or on the model's own entity. */
export function withPoseModifier<S extends Schema, Listeners extends ListenerProps>(
  component: Component<S, Listeners>,
  modifier: PoseModifier,
): Component<S, Listeners> {
  const { name, options } = component
  // A restore runs no hooks, but makes a component's services.
  const Registration: Service<void> = defineService(`${name} modifier`, {
    create: (world) => world.service(WorldRigs).addKind({ component: modifying, modifier }),
  })

  /** The component's own hook, if it has one, runs after this. */
  const hook =
    (own: ((context: EntityContext) => void) | undefined) =>
    (context: EntityContext): void => {
      context.world.use(Registration)
      context.world.service(WorldRigs).noteModifier(context.entity)
      own?.(context)
    }

  const onChange = { ...options.onChange }
  for (const field of modifier.rebindOn ?? []) onChange[field] = hook(onChange[field])
  const services = [...(options.services ?? []), WorldRigs, Registration]
  const modifying = defineComponent<Schema, Listeners, readonly ComponentEntry[]>(name, component.schema, {
    ...options,
    services,
    onAdd: hook(options.onAdd),
    onRemove: hook(options.onRemove),
    onChange,
  }) as Component<S, Listeners>
  return modifying
}
