// Loaded only to edit or to copy a scene, since it brings every feature along.

import type { Component } from '#core'
import * as playset from '../index.js'

/** The built-in components, each with its drawing. */
export function builtInComponents(): Component[] {
  return Object.values<unknown>(playset).filter(
    (value): value is Component => (value as Component).kind === 'component',
  )
}
