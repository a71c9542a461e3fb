import { defineComponent, oneOf, vec3, type Component, type NoFields } from '../../engine.js'

const schema = {
  /**
   * How an agent crosses. A `jump` is an arc. On a `ladder` it goes straight up or down at the lower end, and level at
   * the upper one. Default `jump`.
   */
  type: /* @__PURE__ */ oneOf('jump', 'ladder'),
  /** Where it ends, in the entity's own space. It starts at the entity's origin. */
  to: /* @__PURE__ */ vec3(),
  /** Whether agents cross it only from its start to its end, as for a drop. Default false. */
  oneWay: false,
}

/**
 * Joins two places among 3D colliders that no walk joins. Agents take it where it makes their path shorter, at their
 * own `speed`, and have it in their `link` meanwhile. One that has set out finishes, also if the link goes.
 *
 * Each end holds on to the nearest place where the agent can stand, within its height. While an end has no such place,
 * that agent does without the link. Nothing checks that the way between the ends is free. Among 2D colliders, and on a
 * presentation-only entity, it does nothing.
 */
export const NavLink: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent('playset/NavLink', schema, {
  hints: { to: { step: 0.1, unit: 'units' } },
})
