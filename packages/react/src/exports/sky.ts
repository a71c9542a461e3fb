export { Fog, Skybox } from '../sky/tags.js'
