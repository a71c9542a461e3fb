// The lights and cameras of a glTF file, on request. `ModelNodes` lists them as the props of Playset's own lights and
// cameras, and each goes on a `Part`, which follows its node. So this feature has no state and no drawer of its own.

export { ModelCamera, type ModelCameraProps } from './model-camera.js'
export { ModelLights, type ModelLightsProps } from './model-lights.js'
