import { defineComponent, type EventType } from '../ecs/definitions.js'
import { EventLog, type BringsLog } from '../ecs/events.js'
import { entityRef, vec3 } from '../ecs/fields.js'
import { fieldsOf } from '../ecs/schema.js'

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

type PointerEventType = EventType<typeof schema>

/** As `defineEvent`, whose use by lazily loaded code would make a bundler put the event log in every game's first file. */
function pointerEvent(name: string): PointerEventType {
  const bringsLog: BringsLog = { createLog: (world) => new EventLog(world) }
  return { kind: 'event', name, schema, fields: fieldsOf(name, schema) as PointerEventType['fields'], ...bringsLog }
}

/** One for each click or tap on an entity. `entity` is the nearest `Clickable` from `target` up, or else `target`. */
export const Click = /* @__PURE__ */ pointerEvent('playset/Click')

/** The mouse came over an entity or its descendants. Parents are told before children. */
export const PointerEnter = /* @__PURE__ */ pointerEvent('playset/PointerEnter')

/** It left them, or they are gone. Each enter has one leave, and children are told before parents. */
export const PointerLeave = /* @__PURE__ */ pointerEvent('playset/PointerLeave')

/** Marks an entity whose clicks a system reads. Its descendants' clicks count for it. */
export const Clickable = /* @__PURE__ */ defineComponent('playset/Clickable')
