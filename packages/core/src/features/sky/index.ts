export { Fog, Skybox } from './sky.js'
