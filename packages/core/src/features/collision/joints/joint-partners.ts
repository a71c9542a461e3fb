import { lengthOf, type Entity } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { is2D, type Body } from '../shared/space.js'
import { gapBetween, startingFrames, worldFrame } from './joint-frames.js'
import { problemWith, type JointState } from './joint-state.js'

/** Finds a joint's partner and gives it its ends, or says why it cannot. That completes "The Joint of entity 7 ...". */
export function startJoint(physics: PhysicsContext, joint: JointState): string | undefined {
  const { world } = physics
  const { entity, values } = joint
  const partner = values.to === 0 ? 0 : world.resolve(values.to)
  if (partner === undefined) {
    const missing =
      typeof values.to === 'string' ? `"${values.to}", which is no entity's name` : 'an entity that is gone'
    return `is to ${missing}. Correct \`to\`, or leave it out to hold on to the world.`
  }
  const problem = problemWith(values) ?? problemBetween(physics, entity, partner)
  if (problem) return problem
  const rigid = [entity, partner].map((end) => bodyAbove(physics, end)).find((body) => body?.kind === 'rigid')!
  const dimensions = dimensionsOf(rigid)
  const frames = startingFrames(world, entity, partner, values, dimensions)
  const gap = gapBetween(worldFrame(world, partner, frames[0]), worldFrame(world, entity, frames[1]), dimensions)
  if (!(lengthOf(gap) < 1e9)) return 'has an end that is no finite point. Look for a division by zero.'
  joint.dimensions = dimensions
  joint.startLength = lengthOf(gap)
  const isHinge = values.type === 'hinge' || (values.type === 'ball' && dimensions === 2)
  if (isHinge && partner === 0) joint.jams = null
  else delete joint.jams
  joint.ends = [partner, entity].map((end, i) => ({
    entity: end,
    frame: frames[i],
    body: 0,
    isRigid: false,
    followed: null,
  }))
  return undefined
}

/** The body with colliders that an entity is part of. */
export function bodyAbove({ world, colliders }: PhysicsContext, entity: Entity): Body | undefined {
  return entity === 0 ? undefined : colliders.bodyAt(colliders.ancestry.bodyOf(world.entities.indexOf(entity)))
}

export const dimensionsOf = (body: Body): 2 | 3 => (is2D(body.colliders[0].values.shape) ? 2 : 3)

function problemBetween(physics: PhysicsContext, entity: Entity, partner: Entity): string | undefined {
  const { world, colliders, definitions } = physics
  const name = partner === 0 ? 'the world' : world.describe(partner)
  if (entity > 0 && partner < 0) {
    return `is to ${name}, which is only for show and cannot hold what is simulated. Put the Joint on that one.`
  }
  const [own, other] = [entity, partner].map((end) => bodyAbove(physics, end))
  if (entity === partner || (own && own === other)) return `is to ${name}, which is its own body. Name another one.`
  if (own && other && dimensionsOf(own) !== dimensionsOf(other)) {
    return `is to ${name}, but one has 2D colliders and the other 3D ones. Use one kind.`
  }
  for (const end of [entity, partner]) {
    const index = end === 0 ? -1 : colliders.ancestry.bodyOf(world.entities.indexOf(end))
    if (index < 0 || !physics.rowsOf(definitions.RigidBody).has(index) || colliders.bodyAt(index)) continue
    return `holds ${world.describe(world.entities.at[index])}, whose RigidBody has no Collider. Add one.`
  }
  if (own?.kind === 'rigid' || other?.kind === 'rigid') return undefined
  return `is to ${name}, and neither side is a rigid body. Give one a RigidBody and a Collider.`
}
