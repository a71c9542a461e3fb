// Ragdolls. `ragdoll-plan.ts` works out a model's limbs from its skeleton and skin. `spawn-limbs.ts` makes them ordinary
// entities with a rigid body and a joint, so saves, queries and impulses need to know nothing of ragdolls, and
// `ragdoll-pose.ts` makes the model follow them.

import {
  defineComponent,
  defineService,
  lengthOf,
  MATRIX_SIZE,
  minus,
  resolvePoint,
  savedRows,
  type Component,
  type Entity,
  type EntityContext,
  type NoFields,
  type Service,
  type Tick,
  type Vec3,
  type World,
} from '../../../engine.js'
import {
  getModelPose,
  MeshRenderer,
  withPoseModifier,
  type BoundModifier,
  type ModifierContext,
} from '../../meshes/index.js'
import { CharacterBody, Collider, FormerCharacters, Physics, RigidBody } from '../components.js'
import { formatVector, isZero, transformed, vector, ZERO } from '../shared/vectors.js'
import { dealBlow } from './blows.js'
import { carrierOf, disableColliders, holdCarrier, moveCarrier } from './carrier.js'
import { RagdollModels } from './ragdoll-models.js'
import { planOf } from './ragdoll-plan.js'
import { followLimbs } from './ragdoll-pose.js'
import { ragdollHints, ragdollSchema } from './ragdoll-schema.js'
import { spawnLimbs } from './spawn-limbs.js'

/** A model that yields fewer limbs is a prop, such as a chest with its lid. */
const MIN_LIMBS = 3

const Models: Service<RagdollModels> = /* @__PURE__ */ defineService('playset/RagdollModels', {
  create: (world) => new RagdollModels(world),
  restore: (models, _saved, { world }) =>
    models.restore(world.query(Ragdoll).entities.filter((entity) => world.get(entity, Ragdoll).limbs.length === 0)),
})

const isForShow = (world: World, entity: Entity): boolean =>
  !savedRows(world, Ragdoll).has(world.entities.indexOf(entity))

/** One that `<Each>` puts on a simulated entity must leave that entity as it is. */
const isLent = (world: World, entity: Entity): boolean => entity > 0 && isForShow(world, entity)

function addRagdoll({ world, entity }: EntityContext): void {
  const ragdoll = world.get(entity, Ragdoll)
  const former = world.service(FormerCharacters)
  const carrier = carrierOf(
    world,
    entity,
    (above) => world.has(above, CharacterBody) || former.velocityOf(above) !== undefined,
  )
  const body = world.tryGet(carrier, CharacterBody) ?? world.tryGet(carrier, RigidBody)
  const { x, y, z } = body?.velocity ?? former.velocityOf(carrier) ?? ZERO
  ragdoll.velocity ??= [x, y, z]
  ragdoll.carrier = isLent(world, entity) ? 0 : carrier
  world.service(Models).request(entity)
}

function removeRagdoll({ world, entity }: EntityContext): void {
  const { limbs, disabled } = world.get(entity, Ragdoll)
  world.service(Models).release(entity)
  for (const limb of limbs) world.destroy(limb)
  for (const other of disabled) if (world.has(other, Collider)) world.set(other, Collider, { enabled: true })
}

/** For development. `mistake` completes "The Ragdoll of entity 7 ...". */
function warn(world: World, entity: Entity, mistake: string): void {
  const { colliders } = world.service(Physics)
  if (colliders.warnings) colliders.warnOnce(mistake, `The Ragdoll of ${world.describe(entity)}`)
}

function start(world: World, entity: Entity): void {
  const models = world.service(Models)
  const points = models.pointsOf(entity)
  const pose = points && getModelPose(world, entity)
  if (!points) {
    if (!world.tryGet(entity, MeshRenderer)?.src)
      warn(world, entity, 'has no glTF model to make limbs of. Put it beside a MeshRenderer with a src.')
    return
  }
  const ragdoll = world.get(entity, Ragdoll)
  const { mass, stiffness, carrier } = ragdoll
  const named = ragdoll.bones.map((name) => pose?.skeleton.byName.get(name) ?? -1)
  // The pose modifier has reported these.
  if (!pose || named.includes(-1)) return void models.failed.add(entity)
  if (!(mass > 0 && mass < 1e9)) return models.report(entity, `has the mass ${mass}. Give a number above 0.`)
  if (!(stiffness >= 0)) return models.report(entity, `has the stiffness ${stiffness}. Give a number from 0 up.`)
  const plan = planOf(pose.skeleton, points, named)
  if (plan.limbs.length === 0)
    return models.report(entity, 'has a model with no glTF mesh to fit limbs to. Use another.')
  if (named.length === 0 && plan.limbs.length < MIN_LIMBS) {
    warn(
      world,
      entity,
      'has a model with too few bones to go limp. Use a rigged one, or a RigidBody and a hull Collider.',
    )
  }
  const velocity = pointOf(world, ragdoll.velocity) ?? ZERO
  const limbs = spawnLimbs(world, entity, ragdoll, plan, pose, { velocity, isForShow: isForShow(world, entity) })
  if (!limbs)
    return models.report(entity, 'has a position or scale that is 0 or no number. Look for a division by zero.')
  models.release(entity)
  ragdoll.limbs = limbs
  if (!world.isAlive(carrier)) return
  const toWorld = world.poses.worldMatrix(world.entities.indexOf(entity), new Float64Array(MATRIX_SIZE))
  const position = world.worldPosition(carrier)
  const offset = minus(position, transformed(toWorld, vector(0, plan.bottom, 0)))
  world.set(entity, Ragdoll, { offset, position, disabled: [...ragdoll.disabled, ...disableColliders(world, carrier)] })
}

const pointOf = (world: World, point: Parameters<typeof resolvePoint>[1] | null): Vec3 | undefined =>
  point ? resolvePoint(world, point) : undefined

/** Whether it has started, and still has all its limbs. */
function isWhole(world: World, limbs: readonly Entity[]): boolean {
  return limbs.length > 0 && limbs.every((limb) => world.isAlive(limb))
}

function startRagdolls({ world }: Tick): void {
  for (const entity of world.query(Ragdoll).entities) {
    const ragdoll = world.get(entity, Ragdoll)
    if (ragdoll.limbs.length > 0 && !isWhole(world, ragdoll.limbs)) {
      for (const limb of ragdoll.limbs) world.destroy(limb)
      world.set(entity, Ragdoll, { limbs: [], velocity: [0, 0, 0] })
    }
    if (ragdoll.limbs.length === 0) start(world, entity)
    if (ragdoll.limbs.length === 0) continue
    holdCarrier(world, ragdoll)
    const { impulse } = ragdoll
    if (isZero(impulse)) continue
    const point = pointOf(world, ragdoll.point)
    if (Number.isFinite(lengthOf(impulse) + lengthOf(point ?? ZERO))) dealBlow(world, ragdoll.limbs, impulse, point)
    else
      world
        .service(Models)
        .report(entity, `has the impulse ${formatVector(impulse)}. Give it, and its point, finite numbers.`)
    world.set(entity, Ragdoll, { impulse: 0 })
  }
}

function followRagdolls({ world }: Tick): void {
  world.query(Ragdoll).each((_entity, ragdoll) => {
    if (isWhole(world, ragdoll.limbs)) moveCarrier(world, ragdoll)
  })
}

function isIdle(world: World): boolean {
  return world.query(Ragdoll).entities.every((entity) => {
    const { limbs, impulse } = world.get(entity, Ragdoll)
    return limbs.length > 0 ? isZero(impulse) : world.service(Models).failed.has(entity)
  })
}

function bind(context: ModifierContext): BoundModifier | undefined {
  const { world, entity, node, findNode, report } = context
  if (node >= 0) return report("a Ragdoll is for a whole model. Put it beside the model's MeshRenderer.")
  const { bones, limbs } = world.get(entity, Ragdoll)
  for (const name of bones) findNode(name)
  return limbs.length > 0 ? followLimbs(context, limbs) : undefined
}

/** Lets its entity's glTF model go limp, from the pose that it has. Remove it to give the model back to its clips. */
export const Ragdoll: Component<typeof ragdollSchema, NoFields> = /* @__PURE__ */ withPoseModifier(
  /* @__PURE__ */ defineComponent('playset/Ragdoll', ragdollSchema, {
    systems: [
      [
        startRagdolls,
        {
          name: 'playset/ragdolls',
          phase: 'physics',
          whileFrozen: false,
          idle: isIdle,
          after: ['playset/navigation', 'playset/root-motion'],
          before: 'playset/physics',
        },
      ],
      [
        followRagdolls,
        {
          name: 'playset/ragdoll-carriers',
          phase: 'physics',
          whileFrozen: false,
          idle: isIdle,
          after: 'playset/physics',
        },
      ],
    ],
    services: [Physics, Models],
    hints: ragdollHints,
    onAdd: addRagdoll,
    onRemove: removeRagdoll,
  }),
  { order: 1000, rebindOn: ['limbs', 'bones'], bind },
)
