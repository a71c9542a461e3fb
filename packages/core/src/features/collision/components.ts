// The components' hooks call the services, and the services read the components, so they are defined in one module.

import {
  defineComponent,
  defineService,
  Freeze,
  type Component,
  type ComponentOptions,
  type EntityContext,
  type NoFields,
  type Schema,
  type Service,
  type Tick,
  type World,
} from '../../engine.js'
import { WorldPhysics } from './physics.js'
import { areaSchema, characterHints, characterSchema, rigidHints, rigidSchema } from './shared/body-schemas.js'
import { colliderHints, colliderSchema } from './shared/collider-schema.js'
import { CollisionEnter, CollisionExit } from './shared/collision-events.js'
import { FormerVelocities, type SavedFormerCharacter } from './shared/former-characters.js'
import { PendingTorques, type SavedTorque } from './shared/pending-torques.js'
import type { SavedPhysics } from './shared/saved-physics.js'

export const Physics: Service<WorldPhysics> = /* @__PURE__ */ defineService('playset/Physics', {
  create: (world) =>
    new WorldPhysics(world, { Collider, StaticBody, KinematicBody, Area, CharacterBody, RigidBody, Torques }),
  save: (physics) => physics.save(),
  hash: (physics) => physics.hash(),
  restore: (physics, saved, context) => physics.restore(saved as SavedPhysics | undefined, context),
  dispose: (physics) => physics.dispose(),
})

/** It is apart from `Physics`, so that an impulse needs no Rapier, and a saved one outlasts Rapier's version. */
export const Torques: Service<PendingTorques> = /* @__PURE__ */ defineService('playset/PendingTurns', {
  create: (world) => new PendingTorques(world, RigidBody),
  save: (torques) => torques.save(),
  restore: (torques, saved) => torques.restore(saved as SavedTorque[] | undefined),
})

export const FormerCharacters: Service<FormerVelocities> = /* @__PURE__ */ defineService('playset/FormerCharacters', {
  create: (world) => new FormerVelocities(world),
  save: (former) => former.save(),
  // Only a ragdoll reads it, which then shows any difference.
  hash: () => undefined,
  restore: (former, saved) => former.restore(saved as SavedFormerCharacter[] | undefined),
})

function stepPhysics({ world, dt }: Tick): void {
  if (!world.resource(Freeze).active) world.service(Physics).step(dt)
}

function isIdle(world: World): boolean {
  return world.tryService(Physics)?.isAtRest ?? true
}

function prepareCollider({ world, entity }: EntityContext): void {
  world.service(Physics).prepare(entity)
}

function noteBodyChange({ world, entity }: EntityContext): void {
  world.service(Physics).noteBodyChange(entity)
}

export const systems: ComponentOptions['systems'] = [
  [stepPhysics, { name: 'playset/physics', phase: 'physics', idle: isIdle }],
]

/** The props of `<Collider>` that hear of its own entity's contacts. */
type Listeners = { onEnter: typeof CollisionEnter; onExit: typeof CollisionExit }

/**
 * A shape, scaled with its entity. The nearest body, on the entity or an ancestor, says what it is; by default static.
 *
 * On a presentation-only entity, or from `<Each>`, it is only for show: simulated colliders stop it and push it, but
 * nothing simulated meets it, and it does not hold the clock while Rapier or its model loads. A `CharacterBody` or
 * `RigidBody` that `<Each>` puts on a simulated entity does not move that entity.
 */
export const Collider: Component<typeof colliderSchema, Listeners> = /* @__PURE__ */ defineComponent(
  'playset/Collider',
  colliderSchema,
  {
    listeners: { onEnter: CollisionEnter, onExit: CollisionExit },
    systems,
    services: [Physics],
    hints: colliderHints,
    onAdd: prepareCollider,
    onChange: { shape: prepareCollider },
  },
)

function defineBody<S extends Schema>(
  name: string,
  schema: S,
  options: Pick<ComponentOptions<keyof S>, 'hints' | 'services' | 'onRemove'> = {},
): Component<S, NoFields> {
  return defineComponent(name, schema, {
    systems,
    services: [Physics],
    onAdd: noteBodyChange,
    onRemove: noteBodyChange,
    ...options,
  })
}

/** Blocks, and never collides with another static body. A collider with no body behaves the same. */
export const StaticBody: Component<NoFields, NoFields> = /* @__PURE__ */ defineBody('playset/StaticBody', {})

/** Is moved by its Transform, and carries and pushes what it meets. */
export const KinematicBody: Component<NoFields, NoFields> = /* @__PURE__ */ defineBody('playset/KinematicBody', {})

/** Reports what overlaps it, and blocks nothing. In 3D, one on a `Part` never meets the body that carries that model. */
export const Area: Component<typeof areaSchema, NoFields> = /* @__PURE__ */ defineBody('playset/Area', areaSchema)

/** Moves by its `velocity` in the physics phase, and slides along what blocks it. */
export const CharacterBody: Component<typeof characterSchema, NoFields> = /* @__PURE__ */ defineBody(
  'playset/CharacterBody',
  characterSchema,
  {
    hints: characterHints,
    onRemove(context) {
      const { world, entity } = context
      noteBodyChange(context)
      world.service(FormerCharacters).note(entity, world.get(entity, CharacterBody).velocity)
    },
  },
)

/** Is moved by gravity and by what it hits. Writing its Transform moves it. */
export const RigidBody: Component<typeof rigidSchema, NoFields> = /* @__PURE__ */ defineBody(
  'playset/RigidBody',
  rigidSchema,
  {
    services: [Physics, Torques],
    hints: rigidHints,
    onRemove(context) {
      noteBodyChange(context)
      context.world.service(Torques).take(context.entity)
    },
  },
)
