import { defineComponent, defineEvent } from '../../kernel/ecs/definitions.js'
import { entityRef } from '../../kernel/ecs/entity-fields.js'
import { vec3 } from '../../kernel/ecs/fields.js'

const schema = {
  /** The entity that is told. */
  entity: /* @__PURE__ */ entityRef(),
  /** The simulated entity that is drawn under the pointer: `entity`, or a descendant of it. */
  target: /* @__PURE__ */ entityRef(),
  /** Where the pointer met it, in world space. */
  point: /* @__PURE__ */ vec3(),
  /** The name of the model's object or node there, or `''`. */
  part: '',
}

/**
 * One for each click or tap on an entity. `entity` is the nearest `Clickable` from `target` up, or else `target`. There
 * are none until the game uses `Clickable` or a pointer handler; `<Game uses={[Clickable]}>` is enough.
 */
export const Click = /* @__PURE__ */ defineEvent('playset/Click', schema)

/**
 * The mouse came over an entity or its descendants. There is one for each entity entered, parents before children. Like
 * `Click`, it comes only once the game uses `Clickable` or a pointer handler.
 */
export const PointerEnter = /* @__PURE__ */ defineEvent('playset/PointerEnter', schema)

/**
 * The mouse left an entity and its descendants, or they are gone. Each `PointerEnter` has one, and children are told
 * before parents.
 */
export const PointerLeave = /* @__PURE__ */ defineEvent('playset/PointerLeave', schema)

/** Marks an entity whose clicks a system reads. Its descendants' clicks count for it. */
export const Clickable = /* @__PURE__ */ defineComponent('playset/Clickable')
