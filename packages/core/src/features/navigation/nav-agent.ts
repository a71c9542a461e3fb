import {
  defineComponent,
  Freeze,
  object,
  target,
  vec3,
  type Component,
  type EntityContext,
  type NoFields,
  type Point,
  type Tick,
} from '../../engine.js'
import type { Mask } from '../collision/index.js'
import { Navigation } from './navigation.js'

const schema = {
  /** Whom it follows: an entity, a ref or a name. It stops while that is dead or missing. */
  target: /* @__PURE__ */ target(),
  /** Where it goes while no `target` is set, in world space. Two numbers are on the collision plane. */
  destination: /* @__PURE__ */ object<Point | null>(null),
  /** Units per second. At 0 it stands, and others go round it. Default 3. */
  speed: 3,
  /** It stops this far from its goal, centre to centre, once no wall is between them. In units; default 0. */
  stopDistance: 0,
  /** How far it keeps from walls and other agents, in world units. At 0, the default: its collider's, or else 0.5. */
  radius: 0,
  /** The layers of the static colliders that it goes round. Default: those that stop its `CharacterBody`, or else all. */
  blockedBy: /* @__PURE__ */ object<Mask>(null),
  /** Whether it keeps apart from the other agents that do. Default true. */
  avoidOthers: true,
  /** How fast it turns to face its way, in radians per second. At 0, the default, its rotation is left alone. */
  turnSpeed: 0,
  /** Set it to knock the agent back, in units per second. It fades, having carried it an eighth of that in units. */
  knockback: /* @__PURE__ */ vec3(),
  /** How it moved in the last tick, in units per second. */
  velocity: /* @__PURE__ */ vec3(),
  /** Whether it is within `stopDistance` of its goal. */
  arrived: false,
  /** Whether there is a goal and a way to it. With no way, it goes as near as it can. */
  reachable: false,
  /** The length of the way that is left, in units; 0 with no goal. */
  remainingDistance: 0,
}

function moveAgents({ world, dt }: Tick): void {
  if (world.resource(Freeze).active) return
  world.service(Navigation).step(dt)
}

function noteAgent({ world, entity }: EntityContext): void {
  world.service(Navigation).note(entity)
}

/** Walks to a target or a point, round 2D static colliders and other agents. */
export const NavAgent: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/NavAgent',
  schema,
  {
    systems: [[moveAgents, { name: 'playset/navigation', phase: 'physics', before: 'playset/physics' }]],
    // A getter, as either of these modules may be loaded first.
    get services() {
      return [Navigation]
    },
    onAdd: noteAgent,
    onRemove: noteAgent,
  },
)
