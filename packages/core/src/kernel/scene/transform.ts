import { defineComponent } from '../ecs/definitions.js'
import { quat, vec3 } from '../ecs/fields.js'
import type { LinksFields } from '../ecs/store.js'
import { linkRotation } from './rotation.js'

const angles: ReturnType<typeof vec3> = /* @__PURE__ */ Object.assign(/* @__PURE__ */ vec3(), {
  isRotation: true as const,
})

const plainTransform = /* @__PURE__ */ defineComponent('playset/Transform', {
  position: /* @__PURE__ */ vec3(),
  /**
   * XYZ Euler angles in radians, as in three.js. One number is a turn about z, counterclockwise in a 2D game. Read from a quaternion, they have as little x and z as can be, so a
   * heading is all in y, from -π to π.
   */
  rotation: angles,
  quaternion: /* @__PURE__ */ quat(),
  scale: /* @__PURE__ */ vec3(1),
})

const links: LinksFields = { linkFields: linkRotation }

/**
 * Where an entity is, relative to its parent. Every entity has one. `rotation` and `quaternion` are two forms of one
 * value, and the last written wins. Y is up, models face +Z and cameras look down -Z. Through columns, write only one
 * of the two forms in one system.
 */
export const Transform: typeof plainTransform = /* @__PURE__ */ Object.assign(plainTransform, links)

/** In `Changes.take().flags`, a row of Transform of which only `position` was written, so that less has to be redone. */
export const ONLY_POSITION = 1
