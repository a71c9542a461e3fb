'use client'

export type { CollisionDrawing } from './devtools/collision-overlay.js'
export { Inspector } from './devtools/inspector.js'
export type { InspectorProps } from './devtools/inspector.js'
export { useDebugControls } from './devtools/use-debug-controls.js'
export type { DebugSchema, DebugValues } from './devtools/use-debug-controls.js'
