// What the exporter knows of Playset's own components.

import { BUILT_IN_COMPONENTS } from '../built-in-components.js'

export const BUILT_IN_PREFIX = 'playset/'

/** The tags that `playset` exports. Its other components are bookkeeping, and are not written. */
export const PUBLIC_TAGS: readonly string[] = BUILT_IN_COMPONENTS.map(({ name }) => name.slice(BUILT_IN_PREFIX.length))

/** Fields that Playset writes as the game runs. Each is written only as its tag gave it, if it did. */
export const RUN_TIME_FIELDS: ReadonlyMap<string, readonly string[]> = /* @__PURE__ */ new Map([
  ['playset/Animator', ['time', 'duration', 'finished']],
  ['playset/Sound', ['finished', 'timed']],
  ['playset/NavAgent', ['knockback', 'velocity', 'arrived', 'reachable', 'remainingDistance']],
  ['playset/RigidBody', ['velocity', 'angularVelocity']],
  [
    'playset/CharacterBody',
    [
      'velocity',
      'dropThrough',
      'onFloor',
      'onWall',
      'onCeiling',
      'floor',
      'floorNormal',
      'wallNormal',
      'ceilingNormal',
    ],
  ],
])
