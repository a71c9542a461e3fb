// The `playset/extend` entry: the drawing half of what features are built on. The other half is in `playset/core`.

'use client'

export * from './engine.js'
export { modelAsset, type ModelSource, type PosedModels } from './features/meshes/index.js'
