'use client'

// The inspector. Its panel is a React root of its own that reads the world a few times a second. `edit` has the scene
// editor, `import` adds dropped files, `export` writes a scene as JSX, and `timeline` scrubs and records.

export type { CollisionDrawing } from './devtools/collision-overlay.js'
export { Inspector } from './devtools/inspector.js'
export type { InspectorProps } from './devtools/inspector.js'
export { useDebugControls } from './devtools/use-debug-controls.js'
export type { DebugSchema, DebugValues } from './devtools/use-debug-controls.js'
