import {
  defineComponent,
  defineService,
  entityRef,
  Freeze,
  object,
  target,
  vec3,
  type Columns,
  type Component,
  type EntityContext,
  type NoFields,
  type Point,
  type Service,
  type Tick,
  type World,
} from '../../engine.js'
import { maskRule, pointRule, type Mask } from '../collision/index.js'
import { Loader3D } from './3d/loader.js'
import type { SavedNavigation } from './3d/navigation-3d.js'
import type { SavedSearch } from './first-search.js'
import { WorldNavigation } from './navigation.js'

const schema = {
  /**
   * Whom it follows: an entity, a ref or a name. It stops while that is dead or missing, and a name is looked up again.
   * To a simulated agent, a presentation-only entity is missing.
   */
  target: /* @__PURE__ */ target(),
  /** Where it goes while no `target` is set, in world space. Two numbers are on the collision plane. */
  destination: /* @__PURE__ */ object<Point | null>(null, pointRule),
  /** Units per second. At 0 it stands, and others go round it. Default 3. */
  speed: 3,
  /**
   * It stops this far from its goal, centre to centre, once no wall is between them. In units; default 0. For a target
   * that is a wall itself, such as a tower, give enough to reach from its centre to an agent at its side.
   */
  stopDistance: 0,
  /** How far it keeps from walls and other agents, in world units. At 0, the default: its colliders', or else 0.5. */
  radius: 0,
  /** Among 3D colliders, the headroom that it needs, in world units. At 0, the default: its colliders', or 3.6 radii. */
  height: 0,
  /**
   * Among 3D colliders, the highest step that its paths take, in world units. At 0, the default: that of its
   * `CharacterBody`, or else its radius.
   */
  stepHeight: 0,
  /** The layers of the static colliders that it goes round. Default: those that stop its `CharacterBody`, or else all. */
  blockedBy: /* @__PURE__ */ object<Mask>(null, maskRule),
  /**
   * Whether it keeps apart from the other agents that do. One agent that is many times the size of the rest makes
   * avoidance slower for all, so turn this off for it. Default true.
   */
  avoidOthers: true,
  /**
   * How fast it turns to face where it goes, in radians per second. Forward is +Z on the `xz` plane, and +X on `xy`. At
   * 0, the default, its rotation is left alone.
   */
  turnSpeed: 0,
  /** A velocity that is added to its own, in units per second, and fades: 16 carries it 2 units. Walls stop it. */
  knockback: /* @__PURE__ */ vec3(),
  /**
   * Its step in the last tick, in units per second; a `CharacterBody` may get less far. Navigation writes this field
   * and those below in the physics phase, before bodies move.
   */
  velocity: /* @__PURE__ */ vec3(),
  /** Whether it is within `stopDistance` of a goal that it can reach. */
  arrived: false,
  /**
   * Whether there is a goal and a path to it. With no path, it goes to the nearest point that it can reach. When the
   * first agent of a size joins a running level of over 1,024 static colliders, only the walls near it count for up to
   * 130 ticks, while the level is mapped.
   */
  reachable: false,
  /**
   * The length of the path that is left, in units; 0 with no goal. Far from the goal in a large level, it is an
   * estimate.
   */
  remainingDistance: 0,
  /** The entity of the `NavLink` that it is crossing, or 0. */
  link: /* @__PURE__ */ entityRef(),
  /**
   * Its place in the order in which agents pass each other: the lower goes first, and the other steps aside or backs
   * out. It is about the tick at which it first had to pass one on this trip, and 0 until then.
   */
  passingSince: 0,
}

const hints = {
  speed: { min: 0, step: 0.1, unit: 'units/s' },
  stopDistance: { min: 0, step: 0.1, unit: 'units' },
  radius: { min: 0, step: 0.05, unit: 'units' },
  height: { min: 0, step: 0.1, unit: 'units' },
  stepHeight: { min: 0, step: 0.05, unit: 'units' },
  link: { runTime: true },
  turnSpeed: { min: 0, step: 0.1, unit: 'rad/s' },
  knockback: { unit: 'units/s', runTime: true },
  velocity: { unit: 'units/s', runTime: true },
  arrived: { runTime: true },
  reachable: { runTime: true },
  passingSince: { runTime: true },
  remainingDistance: { unit: 'units', runTime: true },
}

export type AgentSchema = typeof schema
export type AgentColumns = Columns<AgentSchema>

const Navigation: Service<WorldNavigation> = /* @__PURE__ */ defineService('playset/Navigation', {
  create: (world) => new WorldNavigation(world, NavAgent),
  save: (navigation) => navigation.save(),
  restore: (navigation, saved) => navigation.restore(saved as SavedSearch[] | undefined),
  dispose: (navigation) => navigation.dispose(),
})

/** It is apart from `Navigation`, because it has state to save. */
export const Navigation3D: Service<Loader3D> = /* @__PURE__ */ defineService('playset/Navigation3D', {
  create: (world) => new Loader3D(world, NavAgent),
  save: (loader) => loader.save(),
  hash: (loader) => loader.hash(),
  restore: (loader, saved) => loader.restore(saved as SavedNavigation | undefined),
  dispose: (loader) => loader.dispose(),
})

function isIdle(world: World): boolean {
  return world.tryService(Navigation3D)?.isAtRest ?? world.tryService(Navigation)?.isAtRest ?? true
}

function moveAgents({ world, dt }: Tick): void {
  if (world.resource(Freeze).active) return
  if (!world.service(Navigation3D).step(dt)) world.service(Navigation).step(dt)
}

function noteAgent({ world, entity }: EntityContext): void {
  world.service(Navigation).note(entity)
  world.service(Navigation3D).note(entity)
}

/**
 * Walks to a target or a point, round 2D or 3D colliders and other agents. A simulated agent takes no notice of
 * presentation-only colliders and agents, while a presentation-only one goes round both kinds. One that `<Each>` puts
 * on a simulated entity does nothing.
 */
export const NavAgent: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/NavAgent',
  schema,
  {
    systems: [[moveAgents, { name: 'playset/navigation', phase: 'physics', before: 'playset/physics', idle: isIdle }]],
    services: [Navigation, Navigation3D],
    hints,
    onAdd: noteAgent,
    onRemove: noteAgent,
  },
)
