export { Fog, Skybox } from '../sky/sky.js'
